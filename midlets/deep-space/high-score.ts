import {
  ByteArrayInputStream,
  ByteArrayOutputStream,
  DataInputStream,
  DataOutputStream,
  RecordStore,
} from 'softkey/midp';

const STORE = 'deep-space';
const RECORD = 1;

/** The high score, as one int in a record store. A store that fails costs the score, not the game. */
export class HighScore {
  value = 0;

  constructor() {
    withStore((store) => {
      if (store.getNumRecords() > 0)
        this.value = new DataInputStream(new ByteArrayInputStream(store.getRecord(RECORD)!)).readInt();
    });
  }

  /** Stores a score if it is higher. */
  offer(score: number): void {
    if (score <= this.value) return;
    this.value = score;
    const bytes = new ByteArrayOutputStream();
    new DataOutputStream(bytes).writeInt(score);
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
    console.error(`No high score: ${String(error)}`);
  }
}
