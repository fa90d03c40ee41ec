import type { RecordStore } from './RecordStore';

/** Hears of each change to a store, on the thread that made it, once it is saved. */
export interface RecordListener {
  recordAdded(store: RecordStore, id: number): unknown;
  recordChanged(store: RecordStore, id: number): unknown;
  recordDeleted(store: RecordStore, id: number): unknown;
}
