// The wire format of the Java Debug Wire Protocol. Numbers are big-endian, and every kind of ID has eight bytes here.

export const HEADER_BYTES = 11;
export const ID_BYTES = 8;
export const REPLY_FLAG = 0x80;

export enum ErrorCode {
  INVALID_THREAD = 10,
  THREAD_NOT_SUSPENDED = 13,
  INVALID_OBJECT = 20,
  INVALID_CLASS = 21,
  INVALID_METHODID = 23,
  INVALID_LOCATION = 24,
  INVALID_FIELDID = 25,
  INVALID_FRAMEID = 30,
  TYPE_MISMATCH = 34,
  INVALID_SLOT = 35,
  NOT_IMPLEMENTED = 99,
  ABSENT_INFORMATION = 101,
  ILLEGAL_ARGUMENT = 103,
  INTERNAL = 113,
  INVALID_INDEX = 503,
  INVALID_STRING = 506,
  INVALID_ARRAY = 508,
}

/** Ends a command with an error reply. */
export class JdwpError extends Error {
  constructor(readonly code: ErrorCode) {
    super(ErrorCode[code]);
  }
}

export function demand(holds: unknown, code: ErrorCode): asserts holds {
  if (!holds) throw new JdwpError(code);
}

export class PacketReader {
  #at = 0;

  constructor(private readonly packet: Uint8Array) {}

  /** The next `count` bytes. */
  take(count: number): DataView {
    demand(count >= 0 && this.#at + count <= this.packet.length, ErrorCode.ILLEGAL_ARGUMENT);
    this.#at += count;
    return new DataView(this.packet.buffer, this.packet.byteOffset + this.#at - count, count);
  }

  byte(): number {
    return this.take(1).getUint8(0);
  }

  int(): number {
    return this.take(4).getInt32(0);
  }

  /** Also reads an offset in a method, which is as wide. */
  id(): number {
    return Number(this.take(ID_BYTES).getBigInt64(0));
  }

  string(): string {
    return new TextDecoder().decode(this.take(this.int()));
  }

  /** Reads a count, and that many items. */
  list<T>(item: () => T): T[] {
    const items: T[] = [];
    for (let count = this.int(); count > 0; count--) items.push(item());
    return items;
  }
}

export class PacketWriter {
  #bytes = new Uint8Array(256);
  #length = HEADER_BYTES;

  /** Adds `count` bytes for the caller to fill. */
  add(count: number): DataView {
    if (this.#length + count > this.#bytes.length) {
      const larger = new Uint8Array(2 * (this.#length + count));
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    this.#length += count;
    return new DataView(this.#bytes.buffer, this.#length - count, count);
  }

  byte(value: number | boolean): this {
    this.add(1).setUint8(0, Number(value));
    return this;
  }

  int(value: number): this {
    this.add(4).setInt32(0, value);
    return this;
  }

  /** Also writes an offset in a method, which is as wide. */
  id(value: number): this {
    this.add(ID_BYTES).setBigInt64(0, BigInt(value));
    return this;
  }

  /** Writes the number of some bytes, and the bytes. */
  bytes(bytes: Uint8Array): this {
    const { byteOffset } = this.int(bytes.length).add(bytes.length);
    this.#bytes.set(bytes, byteOffset);
    return this;
  }

  string(text: string): this {
    return this.bytes(new TextEncoder().encode(text));
  }

  list<T>(items: Iterable<T>, write: (item: T) => unknown): this {
    const all = [...items];
    this.int(all.length);
    for (const item of all) write(item);
    return this;
  }

  /** The whole packet. `code` is the error of a reply, or the set and the number of a command. */
  finish(id: number, flags: number, code: number): Uint8Array<ArrayBuffer> {
    const header = new DataView(this.#bytes.buffer);
    header.setInt32(0, this.#length);
    header.setInt32(4, id);
    header.setUint8(8, flags);
    header.setUint16(9, code);
    return this.#bytes.slice(0, this.#length);
  }
}
