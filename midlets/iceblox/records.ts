import {
  ByteArrayInputStream,
  ByteArrayOutputStream,
  DataInputStream,
  DataOutputStream,
  RecordStore,
} from 'softkey/midp';
import type { Campaign } from './rules/campaign';
import { LEVELS } from './rules/levels';

const STORE = 'iceblox';
const RECORD = 1;

/** The best score and the furthest level, as two ints. A store that fails costs them, not the game. */
export class Records {
  score = 0;
  stage = 0;

  constructor() {
    withStore((store) => {
      if (store.getNumRecords() === 0) return;
      const input = new DataInputStream(new ByteArrayInputStream(store.getRecord(RECORD)!));
      this.score = input.readInt();
      this.stage = Math.max(0, Math.min(input.readInt(), LEVELS.length - 1));
    });
  }

  offer({ score, stage }: Campaign): void {
    this.score = Math.max(this.score, score);
    this.stage = Math.max(this.stage, Math.min(stage, LEVELS.length - 1));
    const bytes = new ByteArrayOutputStream();
    const output = new DataOutputStream(bytes);
    output.writeInt(this.score);
    output.writeInt(this.stage);
    const record = bytes.toByteArray();
    withStore((store) => {
      if (store.getNumRecords() > 0) store.setRecord(RECORD, record, 0, record.length);
      else store.addRecord(record, 0, record.length);
    });
  }
}

function withStore(use: (store: RecordStore) => void): void {
  try {
    const store = RecordStore.openRecordStore(STORE, true);
    try {
      use(store);
    } finally {
      store.closeRecordStore();
    }
  } catch (error) {
    console.error(`No records: ${String(error)}`);
  }
}
