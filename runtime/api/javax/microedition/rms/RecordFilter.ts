/** Chooses the records of an enumeration. */
export interface RecordFilter {
  matches(candidate: Int8Array): boolean;
}
