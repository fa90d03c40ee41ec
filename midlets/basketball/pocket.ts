import {
  ByteArrayInputStream,
  ByteArrayOutputStream,
  DataInputStream,
  DataOutputStream,
  RecordStore,
  RecordStoreException,
} from 'softkey/midp';
import { DEFAULT_LEVEL, type Match, PLANS, STATES, newMatch } from './rules/match';

const STORE = 'pocket';
const RECORD = 1;
const RECORD_BYTES = 31;
const FORMAT = 1;

/** What is kept between launches. It is all in one record, whose fields are in the order of `write`. */
export class Pocket {
  /** Of the next game. One in progress keeps its own. */
  level = DEFAULT_LEVEL;
  match: Match = { ...newMatch(DEFAULT_LEVEL), timeLeft: 0 };

  get unfinished(): boolean {
    return this.match.timeLeft > 0;
  }

  load(): void {
    withStore((store) => {
      const record = store.getNumRecords() === 0 ? null : store.getRecord(RECORD);
      if (record?.length === RECORD_BYTES) this.read(new DataInputStream(new ByteArrayInputStream(record)));
    });
  }

  save(): void {
    const bytes = new ByteArrayOutputStream(RECORD_BYTES);
    this.write(new DataOutputStream(bytes));
    const record = bytes.toByteArray();
    withStore((store) => {
      if (store.getNumRecords() === 0) store.addRecord(record, 0, record.length);
      else store.setRecord(RECORD, record, 0, record.length);
    });
  }

  private write(data: DataOutputStream): void {
    const { level, timeLeft, state, ticks, human, computer, ball } = this.match;
    data.writeByte(FORMAT);
    data.writeByte(this.level);
    data.writeByte(level);
    data.writeInt(timeLeft);
    data.writeByte(STATES.indexOf(state));
    data.writeShort(ticks);
    for (const { x, y, score } of [human, computer]) {
      data.writeShort(x);
      data.writeShort(y);
      data.writeShort(score);
    }
    data.writeByte(PLANS.indexOf(computer.plan));
    data.writeByte(computer.lane);
    data.writeShort(ball.x);
    data.writeShort(ball.y);
    data.writeByte(ball.height);
    data.writeBoolean(ball.rising);
    data.writeByte(ball.thrownFrom);
  }

  private read(data: DataInputStream): void {
    if (data.readByte() !== FORMAT) return;
    const readPlayer = (): Match['human'] => ({
      x: data.readShort(),
      y: data.readShort(),
      score: data.readShort(),
    });
    this.level = data.readByte();
    this.match = {
      level: data.readByte(),
      timeLeft: data.readInt(),
      state: STATES[data.readByte()],
      ticks: data.readShort(),
      human: readPlayer(),
      computer: { ...readPlayer(), plan: PLANS[data.readByte()], lane: data.readByte() },
      ball: {
        x: data.readShort(),
        y: data.readShort(),
        height: data.readByte(),
        rising: data.readBoolean(),
        thrownFrom: data.readByte(),
      },
    };
  }
}

/** With a full or broken store the game still plays, but it is lost at exit. */
function withStore(use: (store: RecordStore) => void): void {
  try {
    const store = RecordStore.openRecordStore(STORE, true);
    try {
      use(store);
    } finally {
      store.closeRecordStore();
    }
  } catch (error) {
    if (!(error instanceof RecordStoreException)) throw error;
  }
}
