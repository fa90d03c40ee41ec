import {
  ByteArrayInputStream,
  ByteArrayOutputStream,
  DataInputStream,
  DataOutputStream,
  RecordStore,
  RecordStoreException,
} from 'softkey/midp';
import type { Mode } from './rules/game';

const STORE = 'pong';
const RECORD = 1;
const FORMAT = 1;

/** What is kept between launches: the settings, the last mode and the high scores. */
export class Settings {
  mode: Mode = 'classic';
  sound = true;
  frameSkipping = false;
  readonly best: Record<Mode, number> = { classic: 0, arcade: 0 };

  load(): void {
    withStore((store) => {
      if (store.getNumRecords() === 0) return;
      const data = new DataInputStream(new ByteArrayInputStream(store.getRecord(RECORD)!));
      if (data.readByte() !== FORMAT) return;
      this.mode = data.readBoolean() ? 'arcade' : 'classic';
      this.sound = data.readBoolean();
      this.frameSkipping = data.readBoolean();
      this.best.classic = data.readInt();
      this.best.arcade = data.readInt();
    });
  }

  save(): void {
    const bytes = new ByteArrayOutputStream();
    const data = new DataOutputStream(bytes);
    data.writeByte(FORMAT);
    data.writeBoolean(this.mode === 'arcade');
    data.writeBoolean(this.sound);
    data.writeBoolean(this.frameSkipping);
    data.writeInt(this.best.classic);
    data.writeInt(this.best.arcade);
    const record = bytes.toByteArray();
    withStore((store) => {
      if (store.getNumRecords() === 0) store.addRecord(record, 0, record.length);
      else store.setRecord(RECORD, record, 0, record.length);
    });
  }
}

/** A full or broken store costs the high scores, but not the game. */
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
