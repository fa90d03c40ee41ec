import { IOException } from '#api/java/io/exceptions';

const { abs } = Math;

/** The format allows only normal floats and positive zero. */
const LEAST_NORMAL = 1.1754943508222875e-38;

/** Reads the little-endian types of the file format, and throws IOException at the end of the bytes. */
export class Reader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get position(): number {
    return this.#at;
  }

  get remaining(): number {
    return this.#bytes.length - this.#at;
  }

  /** Throws unless this many bytes are left. */
  require(length: number): void {
    if (length < 0 || length > this.remaining) throw new IOException('The data ends early');
  }

  byte(): number {
    return this.#bytes[this.#skip(1)];
  }

  boolean(): boolean {
    const value = this.byte();
    if (value > 1) throw new IOException(`${value} is no boolean`);
    return value === 1;
  }

  uint16(): number {
    return this.#view.getUint16(this.#skip(2), true);
  }

  int32(): number {
    return this.#view.getInt32(this.#skip(4), true);
  }

  uint32(): number {
    return this.#view.getUint32(this.#skip(4), true);
  }

  /** An unsigned integer of 1, 2 or 4 bytes. */
  unsigned(size: number): number {
    return size === 1 ? this.byte() : size === 2 ? this.uint16() : this.uint32();
  }

  float(): number {
    const value = this.#view.getFloat32(this.#skip(4), true);
    const isNormal = abs(value) >= LEAST_NORMAL && abs(value) < Infinity;
    if (!isNormal && !Object.is(value, 0))
      throw new IOException(`${value === 0 ? '-0' : value} is no valid float`);
    return value;
  }

  floats(count: number): number[] {
    return this.repeat(count, 4, () => this.float());
  }

  rgb(): number {
    return (this.byte() << 16) | (this.byte() << 8) | this.byte();
  }

  rgba(): number {
    return this.rgb() | (this.byte() << 24);
  }

  /** A view of the next bytes. */
  bytes(length: number): Uint8Array {
    const start = this.#skip(length);
    return this.#bytes.subarray(start, start + length);
  }

  string(): string {
    const text = this.bytes(this.#bytes.indexOf(0, this.#at) - this.#at);
    this.#skip(1);
    return new TextDecoder().decode(text);
  }

  /** Reads items that each take at least `size` bytes. */
  repeat<T>(count: number, size: number, item: () => T): T[] {
    this.require(count * size);
    return Array.from({ length: count }, item);
  }

  #skip(length: number): number {
    this.require(length);
    this.#at += length;
    return this.#at - length;
  }
}
