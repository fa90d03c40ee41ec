import { charge } from '#kernel';
import { declareFacts } from '#api/member-facts';
import { checkRange, notNull } from '../lang/checks';
import { IllegalArgumentException } from '../lang/exceptions';
import { hasMonitor, synchronizedInJava } from '../lang/locks';
import { claimMemory } from '../lang/memory';
import { moveBytes } from './byte-copies';
import { defaultEncoding } from './encodings';
import { OutputStream } from './OutputStream';
import type { Timing } from './timing';

const { max } = Math;

/** Adds `count` bytes and gives their index in `bufferOf(output)`, or -1 if they must go through `write`. */
export let addInPlace: (output: OutputStream<Timing>, count: number) => number;
/** The index that `addInPlace` would give, if `count` bytes fit in the array as it is, or -1. */
export let roomInPlace: (output: OutputStream<Timing>, count: number) => number;
export let bufferOf: (output: OutputStream<Timing>) => Int8Array;

/** Collects bytes in an array that grows. */
export class ByteArrayOutputStream extends OutputStream {
  protected buf: Int8Array;
  protected count = 0;

  static {
    const ownWrite = this.prototype.write;
    addInPlace = (output, count) =>
      #add in output && output.write === ownWrite && !hasMonitor(output) ? output.#add(count) : -1;
    roomInPlace = (output, count) =>
      #add in output &&
      output.write === ownWrite &&
      !hasMonitor(output) &&
      output.count + count <= output.buf.length
        ? output.count
        : -1;
    bufferOf = (output) => (output as ByteArrayOutputStream).buf;
  }

  constructor(size = 32) {
    super();
    if ((size | 0) < 0) throw new IllegalArgumentException(`Negative initial size: ${size}`);
    claimMemory(size | 0);
    this.buf = new Int8Array(size | 0);
  }

  override write(data: number | Int8Array, offset?: number, length?: number): void {
    return hasMonitor(this) ? this.#writeLocked(data, offset, length) : this.#write(data, offset, length);
  }

  /** For the streams and writers that wrap this one, which wait for its result as for any stream's. */
  #writeLocked(data: number | Int8Array, offset?: number, length?: number): void {
    return synchronizedInJava(this, () => this.#write(data, offset, length)) as void;
  }

  #write(data: number | Int8Array, offset?: number, length?: number): void {
    if (typeof data === 'number') {
      charge(10);
      const at = this.#add(1);
      this.buf[at] = data;
      return;
    }
    if (offset === undefined) return this.write(data, 0, notNull(data).length);
    const from = offset | 0;
    const count = length! | 0;
    checkRange(data, from, count);
    charge(20 + (count >> 3));
    const at = this.#add(count);
    moveBytes(data, from, count, this.buf, at);
  }

  reset(): void {
    this.count = 0;
  }

  size(): number {
    return this.count;
  }

  toByteArray(): Int8Array {
    charge(20 + (this.count >> 3));
    claimMemory(this.count);
    return this.buf.slice(0, this.count);
  }

  /** The bytes as text in the handset's encoding. */
  override toString(): string {
    return defaultEncoding().decode(this.buf.subarray(0, this.count));
  }

  #add(count: number): number {
    const at = this.count;
    if (at + count > this.buf.length) this.#grow(at + count);
    this.count = at + count;
    return at;
  }

  #grow(needed: number): void {
    const size = max(needed, this.buf.length * 2);
    claimMemory(size);
    const larger = new Int8Array(size);
    larger.set(this.buf);
    this.buf = larger;
  }
}

declareFacts(ByteArrayOutputStream, { synchronized: { except: ['size', 'toString'] } });
