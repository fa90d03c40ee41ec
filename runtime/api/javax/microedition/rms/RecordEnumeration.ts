/** Walks a store's records in either direction. At first, next is the first and previous is the last. */
export interface RecordEnumeration {
  numRecords(): number;
  hasNextElement(): boolean;
  hasPreviousElement(): boolean;
  /** A copy of the record, or null if it is empty. */
  nextRecord(): Int8Array | null;
  nextRecordId(): number;
  previousRecord(): Int8Array | null;
  previousRecordId(): number;
  reset(): void;
  rebuild(): void;
  keepUpdated(keepUpdated: boolean): void;
  isKeptUpdated(): boolean;
  destroy(): void;
}
