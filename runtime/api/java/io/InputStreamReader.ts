import { type Blocking, andThen, charge, isBlocked, traceWith } from '#kernel';
import { checkRange, notNull } from '../lang/checks';
import { copyUnits } from '../lang/text';
import { bytesOf, countInPlace, takeForArrayRead, takeInPlace } from './ByteArrayInputStream';
import { defaultEncoding, encodingNamed } from './encodings';
import { IOException } from './exceptions';
import type { InputStream } from './InputStream';
import { areBytesPlain, widen } from './plain-text';
import { Reader } from './Reader';
import { ResumableDecoder } from './resumable-decoder';
import { type Timed, type Timing, timed } from './timing';

const { min } = Math;

const LONGEST_READ = 8192;

function decodingCycles(bytes: number): number {
  return 20 + bytes * 8;
}

/** A view of a small array would make V8 move it off its heap, which costs more than reading a character. */
function unsignedCopy(bytes: Int8Array, count: number): Uint8Array {
  const copy = new Uint8Array(min(count, bytes.length));
  for (let at = 0; at < copy.length; at++) copy[at] = bytes[at];
  return copy;
}

/** Decodes a stream's bytes. Like a handset's it never reads ahead, so the stream can be used after it. */
export class InputStreamReader<When extends Timing = 'instant'> extends Reader<When> {
  #input: InputStream<Timing> | null;
  readonly #decoder: ResumableDecoder;
  /** Decoded but not yet read, such as the second half of a surrogate pair. */
  #waiting = '';
  #waitingAtMark = '';

  static {
    traceWith(this, (reader, visit) => (visit(reader.#input), 0));
  }

  /** Without `encoding`, the handset's is used. */
  constructor(input: InputStream<When>, encoding?: string) {
    super();
    this.#input = notNull(input);
    this.#decoder = new ResumableDecoder(
      encoding === undefined ? defaultEncoding() : encodingNamed(encoding),
    );
  }

  override read(buffer?: Uint16Array, offset?: number, length?: number): Timed<number, When> {
    if (buffer === undefined) return timed(this.#readOne());
    if (offset === undefined) return this.read(buffer, 0, notNull(buffer).length);
    checkRange(buffer, offset | 0, length! | 0);
    return timed(this.#readMany(buffer, offset | 0, length! | 0));
  }

  override ready(): boolean {
    const ready = andThen(this.#open().available(), (count) => count > 0 || this.#waiting !== '');
    return ready as boolean;
  }

  override markSupported(): boolean {
    return this.#input?.markSupported() ?? false;
  }

  override mark(readLimit: number): void {
    if (!this.#open().markSupported()) throw new IOException('mark() not supported');
    this.#waitingAtMark = this.#waiting;
    return this.#open().mark(readLimit);
  }

  override reset(): void {
    this.#waiting = this.#waitingAtMark;
    return this.#open().reset();
  }

  override close(): Timed<void, When> {
    const input = this.#input;
    this.#input = null;
    return timed<void, When>(input?.close());
  }

  #open(): InputStream<Timing> {
    if (this.#input === null) throw new IOException('Stream closed');
    return this.#input;
  }

  /** Parsers read by the character, so a byte that lies in memory is taken with no array, and often with no decoder. */
  #readOne(): Blocking<number> {
    const input = this.#open();
    const at = this.#waiting === '' ? takeForArrayRead(input) : -1;
    if (at >= 0) {
      const byte = bytesOf(input)[at] & 0xff;
      charge(decodingCycles(1));
      if (byte < this.#decoder.plainBelow) return byte;
      this.#waiting = this.#decoder.write(Uint8Array.of(byte));
    }
    return this.#decodeOne();
  }

  #decodeOne(): Blocking<number> {
    return andThen(this.#decode(1), () => this.#take(1).codePointAt(0) ?? -1);
  }

  #readMany(buffer: Uint16Array, offset: number, wanted: number): Blocking<number> {
    const input = this.#open();
    const count = this.#waiting === '' ? min(wanted, countInPlace(input)) : 0;
    if (count === 0 || count > LONGEST_READ) return this.#decodeMany(buffer, offset, wanted);
    const bytes = bytesOf(input);
    if (!areBytesPlain(bytes, takeInPlace(input, 0), count, this.#decoder.plainBelow))
      return this.#decodeMany(buffer, offset, wanted);
    widen(bytes, takeForArrayRead(input, count), count, buffer, offset);
    charge(decodingCycles(count));
    return count;
  }

  #decodeMany(buffer: Uint16Array, offset: number, wanted: number): Blocking<number> {
    return andThen(this.#decode(wanted), () => {
      const text = this.#take(wanted);
      copyUnits(text, 0, text.length, buffer, offset);
      return text === '' && wanted > 0 ? -1 : text.length;
    });
  }

  #take(count: number): string {
    const text = this.#waiting.slice(0, count);
    this.#waiting = this.#waiting.slice(count);
    return text;
  }

  /** Reads until `wanted` characters wait, or some do and the stream has no more at hand. */
  #decode(wanted: number): Blocking<void> {
    const input = this.#open();
    while (this.#waiting.length < wanted) {
      const bytes = new Int8Array(min(wanted - this.#waiting.length, LONGEST_READ));
      const goOn = andThen(input.read(bytes, 0, bytes.length), (count) => {
        charge(decodingCycles(count));
        this.#waiting +=
          count < 0 ? (this.#decoder.end() ?? '') : this.#decoder.write(unsignedCopy(bytes, count));
        return count > 0 && (this.#waiting === '' || andThen(input.available(), (more) => more > 0));
      });
      if (isBlocked(goOn)) return goOn.then((more) => (more ? this.#decode(wanted) : undefined));
      if (!goOn) return;
    }
  }
}
