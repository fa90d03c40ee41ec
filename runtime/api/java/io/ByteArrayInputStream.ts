import { charge, traceWith } from '#kernel';
import { declareFacts } from '#api/member-facts';
import { checkRange, notNull } from '../lang/checks';
import { hasMonitor, synchronizedInJava } from '../lang/locks';
import { moveBytes } from './byte-copies';
import { IOException } from './exceptions';
import { InputStream } from './InputStream';
import type { Timing } from './timing';

const { max, min, trunc } = Math;

/** A stream over a file of the JAR, which takes no heap and which the midlet must not change. */
export let openFileOfJar: (bytes: Uint8Array) => InputStream;
/** Passes `count` bytes and gives their index in `bytesOf(input)`, or -1 if they must be had by `read`. */
export let takeInPlace: (input: InputStream<Timing>, count: number) => number;
/** How many bytes `takeInPlace` can pass. */
export let countInPlace: (input: InputStream<Timing>) => number;
export let bytesOf: (input: InputStream<Timing>) => Int8Array;

function arrayReadCycles(count: number): number {
  return 20 + (count >> 3);
}

/** Takes bytes in place, and charges what reading them into an array would. */
export function takeForArrayRead(input: InputStream<Timing>, count = 1): number {
  const at = takeInPlace(input, count);
  if (at >= 0) charge(arrayReadCycles(count));
  return at;
}

/** Reads from an array, which it does not copy. */
export class ByteArrayInputStream extends InputStream {
  #bytes: Int8Array;
  #position = 0;
  #end = 0;
  #mark = 0;
  #origin: 'midlet' | 'jar' | 'closed' = 'midlet';

  static {
    const { read: ownRead, available: ownAvailable } = this.prototype;
    openFileOfJar = (bytes) => {
      const stream = new ByteArrayInputStream(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length));
      stream.#origin = 'jar';
      return stream;
    };
    takeInPlace = (input, count) => {
      if (!(#bytes in input) || input.read !== ownRead || hasMonitor(input)) return -1;
      const at = input.#position;
      if (at + count > input.#end) return -1;
      input.#position = at + count;
      return at;
    };
    countInPlace = (input) => (takeInPlace(input, 0) < 0 ? 0 : ownAvailable.call(input));
    bytesOf = (input) => (input as ByteArrayInputStream).#bytes;
    traceWith(this, (stream, visit) => {
      if (stream.#origin === 'midlet') visit(stream.#bytes);
      return 0;
    });
  }

  constructor(bytes: Int8Array, offset = 0, length?: number) {
    super();
    this.#bytes = notNull(bytes);
    this.#position = this.#mark = offset | 0;
    this.#end = length === undefined ? bytes.length : min((offset | 0) + (length | 0), bytes.length);
  }

  protected get buf(): Int8Array {
    return this.#origin === 'midlet' ? this.#bytes : this.#bytes.slice();
  }

  protected set buf(bytes: Int8Array) {
    this.#bytes = bytes;
  }

  protected get pos(): number {
    return this.#position;
  }

  protected set pos(position: number) {
    this.#position = position | 0;
  }

  protected get count(): number {
    return this.#end;
  }

  protected set count(end: number) {
    this.#end = end | 0;
  }

  /** Java's field `mark`, whose name the method has here. */
  protected get markPosition(): number {
    return this.#mark;
  }

  protected set markPosition(position: number) {
    this.#mark = position | 0;
  }

  override read(buffer?: Int8Array, offset?: number, length?: number): number {
    return hasMonitor(this) ? this.#readLocked(buffer, offset, length) : this.#read(buffer, offset, length);
  }

  /** For the streams and readers that wrap this one, which wait for its result as for any stream's. */
  #readLocked(buffer?: Int8Array, offset?: number, length?: number): number {
    return synchronizedInJava(this, () => this.#read(buffer, offset, length)) as number;
  }

  #read(buffer?: Int8Array, offset?: number, length?: number): number {
    if (buffer === undefined) {
      charge(6);
      return this.#position < this.#end ? this.#bytes[this.#position++] & 0xff : this.#atEnd();
    }
    if (offset === undefined) return this.read(buffer, 0, notNull(buffer).length);
    checkRange(buffer, offset | 0, length! | 0);
    const from = this.#position;
    // A resource's stream follows the rule of InputStream, by which an empty read is never at the end.
    if (length === 0 && this.#origin === 'jar') return 0;
    if (from >= this.#end) return this.#atEnd();
    const count = min(length! | 0, this.#end - from);
    charge(arrayReadCycles(count));
    moveBytes(this.#bytes, from, count, buffer, offset | 0);
    this.#position += count;
    return count;
  }

  override skip(count: number): number {
    return synchronizedInJava(this, () => {
      const skipped = max(0, min(trunc(count) || 0, this.#end - this.#position));
      this.#position += skipped;
      return skipped;
    }) as number;
  }

  override available(): number {
    return max(0, this.#end - this.#position);
  }

  override mark(_readLimit: number): void {
    this.#mark = this.#position;
  }

  override reset(): void {
    return synchronizedInJava(this, () => void (this.#position = this.#mark)) as void;
  }

  override markSupported(): boolean {
    return true;
  }

  override close(): void {
    if (this.#origin !== 'jar') return;
    this.#origin = 'closed';
    this.#end = 0;
  }

  #atEnd(): number {
    if (this.#origin === 'closed') throw new IOException('Stream closed');
    return -1;
  }
}

declareFacts(ByteArrayInputStream, {
  synchronized: { except: ['mark', 'markSupported'] },
  fieldNames: { mark: 'markPosition' },
});
