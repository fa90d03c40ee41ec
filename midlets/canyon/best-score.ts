import { RecordStore, RecordStoreException } from 'softkey/midp';

const STORE = 'canyon';
const RECORD = 1;
const FORMAT = 1;

/** The best score is one record: the format, and then an int. With a full or broken store the game still plays. */
export class BestScore {
  value = 0;
  private store: RecordStore | null = null;

  constructor() {
    tolerantly(() => {
      this.store = RecordStore.openRecordStore(STORE, true);
      const record = this.store.getNumRecords() > 0 ? this.store.getRecord(RECORD) : null;
      if (record?.[0] === FORMAT)
        this.value = record.subarray(1).reduce((sum, byte) => (sum << 8) | (byte & 255), 0);
    });
  }

  keep(score: number): void {
    if (score <= this.value) return;
    const record = Int8Array.of(FORMAT, score >> 24, score >> 16, score >> 8, score);
    this.value = score;
    tolerantly(() => {
      if (this.store?.getNumRecords()) this.store.setRecord(RECORD, record, 0, record.length);
      else this.store?.addRecord(record, 0, record.length);
    });
  }
}

function tolerantly(use: () => void): void {
  try {
    use();
  } catch (error) {
    if (!(error instanceof RecordStoreException)) throw error;
  }
}
