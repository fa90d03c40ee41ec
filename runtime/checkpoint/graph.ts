// The form of a copied object graph. It is flat, so it can be posted to another thread or stored as it is.

/** A node is its kind, and then its values. */
export enum Kind {
  /** A name from the program. */
  NAMED,
  /** A name from whoever restores the graph. */
  EXTERNAL,
  /** The number of values, a function, and its arguments. */
  REBUILT,
  /** A shape, the private fields, and the properties. */
  OBJECT,
  /** The Java class or undefined, the length, and the elements. */
  ARRAY,
  /** The number of values, and a `Probe`. */
  CLOSURE,
  /** A constructor, a buffer's index, the offset in bytes, and the length. */
  VIEW,
  /** A constructor or a prototype, the number of properties, and each one's key and `Property`. */
  SHAPE,
}

/** What a word holds. */
export enum Tag {
  INTEGER,
  NODE,
  /** An index in `CONSTANTS`. */
  CONSTANT,
  /** An index in `strings`. */
  STRING,
  /** An index in `strings`. */
  BIGINT,
  /** An index in `doubles`. */
  DOUBLE,
}

export enum Property {
  PLAIN,
  /** It is not enumerable. */
  HIDDEN,
  /** It takes two values, a getter and a setter. */
  ACCESSOR,
}

export const CONSTANTS = [null, undefined, false, true];

/** Node 0 is the root. After the nodes come the entries of weak collections: a collection, a key and a value. */
export interface Graph {
  /** Where each node starts among the words, and then where the weak entries do. */
  readonly starts: Int32Array;
  readonly tags: Uint8Array;
  readonly words: Int32Array;
  readonly doubles: Float64Array;
  /** A JSON array, which keeps halves of surrogate pairs intact. */
  readonly strings: string;
  /** The buffers under `SMALL_BUFFER_BYTES`, end to end. */
  readonly small: Uint8Array;
  /** The larger ones. Graphs of one run share those that did not change between them, so never write to one. */
  readonly large: readonly Uint8Array[];
  /** For each buffer: its index in `large` or else the complement of its start in `small`, its size, and where it was cut. */
  readonly buffers: Int32Array;
}

export const SMALL_BUFFER_BYTES = 2048;

/** The arrays that hold a graph's data, for counting its memory. */
export function partsOf({ starts, tags, words, doubles, small, large, buffers }: Graph): ArrayBufferView[] {
  return [starts, tags, words, doubles, small, buffers, ...large];
}
