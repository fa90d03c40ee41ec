/** Orders the records of an enumeration. */
export interface RecordComparator {
  /** PRECEDES if `first` comes before `second`, FOLLOWS if after, and otherwise EQUIVALENT. */
  compare(first: Int8Array, second: Int8Array): number;
}

export const RecordComparator = Object.freeze({ PRECEDES: -1, EQUIVALENT: 0, FOLLOWS: 1 });
