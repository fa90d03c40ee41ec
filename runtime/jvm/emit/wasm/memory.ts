// The one WebAssembly memory of this thread. It holds a copy of some Java objects while compiled code runs on
// them, and nothing in between. A reference is the address of an object's header, and null is 0.
import { PAGE_BYTES } from '#wasm/binary-format';

/** The words of an object's header. Its fields or elements follow. */
export enum Header {
  ID = 0,
  /** The id of its class's `family`. Only an object of a field's own family has room for that field. */
  FAMILY = 4,
  /** One bit for each class that the code tests for, which is set if the object is an instance of it. */
  TESTS = 8,
  LENGTH = 12,
  BYTES = 16,
}

export enum Address {
  FUEL = 16,
  /** How many bytes of the Java heap the code may still claim. */
  HEAP_ROOM = 20,
  /** What was taken from that because this memory is full, so that the next claim leaves. */
  WITHHELD = 24,
  /** Holds the address of the next new object. */
  TOP = 28,
  /** Holds the address past which the code leaves to make an object. */
  LIMIT = 32,
  /** Holds the address of the next exit record. */
  RECORDS_END = 36,
  /** The arguments, the result and the static fields, in slots. */
  SLOTS = 64,
  /** Each function that is left early adds a record: its number, the exit's, its room, and slots of values. */
  RECORDS = 0x10000,
  OBJECTS = 0x90000,
  END = 0x1000000,
}

export const SLOT_BYTES = 8;
export const RECORD_HEADER_BYTES = 16;
export const PAGES = Address.END / PAGE_BYTES;

export class LinearMemory {
  readonly memory = new WebAssembly.Memory({ initial: PAGES, maximum: PAGES });
  readonly ints = new Int32Array(this.memory.buffer);
  readonly floats = new Float32Array(this.memory.buffer);
  readonly doubles = new Float64Array(this.memory.buffer);
  readonly bytes = new Int8Array(this.memory.buffer);
  readonly shorts = new Int16Array(this.memory.buffer);
}

let shared: LinearMemory | null | undefined;

/** Null if the host refuses the gigabytes of address space that an engine reserves for a memory. */
export function linearMemory(): LinearMemory | null {
  try {
    return shared === undefined ? (shared = new LinearMemory()) : shared;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return (shared = null);
  }
}
