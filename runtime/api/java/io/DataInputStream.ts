import { type Blocking, type Coroutine, andThen, charge, pending, sequence } from '#kernel';
import { bindJava, onJavaStrings } from '../../binding';
import { type JavaString, counted } from '../lang/JavaString';
import { checkRange, notNull } from '../lang/checks';
import { doubleFromBits, floatFromBits } from '../lang/float-bits';
import { readExactly, readSingly } from './byte-loops';
import { bytesOf, takeInPlace } from './ByteArrayInputStream';
import type { DataInput } from './DataInput';
import { EOFException } from './exceptions';
import { InputStream } from './InputStream';
import { decodeModifiedUtf8 } from './modified-utf8';
import { type Timed, type Timing, timed } from './timing';

type Decoder<T> = (bytes: Int8Array, at: number, size: number) => T;

/** Puts `bytes` in full from a stream, or throws EOFException. */
type Filler = (stream: InputStream<Timing>, bytes: Int8Array) => Blocking<void>;

const CYCLES_PER_BYTE = 12;

const boolean: Decoder<boolean> = (bytes, at) => bytes[at] !== 0;
const int8: Decoder<number> = (bytes, at) => bytes[at];
const uint8: Decoder<number> = (bytes, at) => bytes[at] & 0xff;
const int16: Decoder<number> = (bytes, at) => (bytes[at] << 8) | (bytes[at + 1] & 0xff);
const uint16: Decoder<number> = (bytes, at) => int16(bytes, at, 2) & 0xffff;
const int32: Decoder<number> = (bytes, at) =>
  (bytes[at] << 24) | ((bytes[at + 1] & 0xff) << 16) | ((bytes[at + 2] & 0xff) << 8) | (bytes[at + 3] & 0xff);
const int64: Decoder<bigint> = (bytes, at) =>
  (BigInt(int32(bytes, at, 4)) << 32n) | BigInt(int32(bytes, at + 4, 4) >>> 0);
const float32: Decoder<number> = (bytes, at) => floatFromBits(int32(bytes, at, 4));
const float64: Decoder<number> = (bytes, at) => doubleFromBits(int64(bytes, at, 8));

/** As on a handset, a number comes by `read()` and text by the array, which a subclass can tell apart. */
const byByte: Filler = (stream, bytes) =>
  andThen(readSingly(stream, bytes, 0, bytes.length), (end) => {
    if (end < bytes.length) throw new EOFException();
  });
const byArray: Filler = (stream, bytes) => readExactly(stream, bytes, 0, bytes.length);

function fillAndDecode<T>(
  stream: InputStream<Timing>,
  size: number,
  decode: Decoder<T>,
  fill: Filler,
): Blocking<T> {
  const bytes = new Int8Array(size);
  return andThen(fill(stream, bytes), () => decode(bytes, 0, size));
}

let readString: (stream: DataInputStream<Timing>) => Blocking<JavaString>;

/** Reads Java's primitive types from a stream. Its calls are awaited if that stream's are. */
export class DataInputStream<When extends Timing = 'instant'>
  extends InputStream<When>
  implements DataInput<When>
{
  static readonly interfaces = ['java/io/DataInput'];
  protected in: InputStream<When>;

  static {
    readString = (stream) => andThen(stream.#string(), counted);
  }

  constructor(input: InputStream<When>) {
    super();
    this.in = input;
  }

  static readUTF<When extends Timing = 'instant'>(input: DataInput<When>): Timed<string, When> {
    const source: DataInput<Timing> = notNull(input);
    return timed(
      andThen(source.readUnsignedShort(), (size) => {
        const bytes = new Int8Array(size & 0xffff);
        return andThen(
          source.readFully(bytes, 0, bytes.length),
          () => decodeModifiedUtf8(bytes, 0, bytes.length).text,
        );
      }),
    );
  }

  override read(buffer?: Int8Array, offset?: number, length?: number): Timed<number, When> {
    const input = notNull(this.in);
    if (buffer === undefined) return input.read();
    return offset === undefined
      ? input.read(buffer, 0, notNull(buffer).length)
      : input.read(buffer, offset, length);
  }

  readFully(buffer: Int8Array, offset = 0, length: number = notNull(buffer).length): Timed<void, When> {
    checkRange(buffer, offset | 0, length | 0);
    return timed(readExactly(this, buffer, offset | 0, (offset | 0) + (length | 0)));
  }

  readBoolean(): Timed<boolean, When> {
    return timed(this.#next(1, boolean, byByte));
  }

  readByte(): Timed<number, When> {
    return timed(this.#next(1, int8, byByte));
  }

  readUnsignedByte(): Timed<number, When> {
    return timed(this.#next(1, uint8, byByte));
  }

  readShort(): Timed<number, When> {
    return timed(this.#next(2, int16, byByte));
  }

  readUnsignedShort(): Timed<number, When> {
    return timed(this.#next(2, uint16, byByte));
  }

  readChar(): Timed<number, When> {
    return timed(this.#next(2, uint16, byByte));
  }

  readInt(): Timed<number, When> {
    return timed(this.#next(4, int32, byByte));
  }

  readLong(): Timed<bigint, When> {
    return timed(this.#next(8, int64, byByte));
  }

  readFloat(): Timed<number, When> {
    return timed(this.#next(4, float32, byByte));
  }

  readDouble(): Timed<number, When> {
    return timed(this.#next(8, float64, byByte));
  }

  readUTF(): Timed<string, When> {
    return timed(andThen(this.#string(), ({ text }) => text));
  }

  /** Gives the number of bytes that were skipped, which is less than `count` only at the end. */
  skipBytes(count: number): Timed<number, When> {
    return timed(sequence(this.#skipAll(count | 0)));
  }

  override skip(count: number): Timed<number, When> {
    return notNull(this.in).skip(count);
  }

  override available(): number {
    return notNull(this.in).available();
  }

  override close(): Timed<void, When> {
    return notNull(this.in).close();
  }

  override mark(readLimit: number): void {
    return notNull(this.in).mark(readLimit);
  }

  override reset(): void {
    return notNull(this.in).reset();
  }

  override markSupported(): boolean {
    return notNull(this.in).markSupported();
  }

  /** Charges for `size` bytes. Passes them and gives their index if they lie in memory, and otherwise -1. */
  #take(size: number): number {
    charge(size * CYCLES_PER_BYTE);
    const input = notNull(this.in);
    return this.read === ownRead ? takeInPlace(input, size) : -1;
  }

  /**
   * Decodes the next `size` bytes: where they lie if that is in memory, and otherwise once they are read.
   * It is short, so that V8 inlines it and knows `decode`.
   */
  #next<T>(size: number, decode: Decoder<T>, fill: Filler): Blocking<T> {
    const at = this.#take(size);
    return at >= 0 ? decode(bytesOf(this.in), at, size) : fillAndDecode(this, size, decode, fill);
  }

  #string(): Blocking<JavaString> {
    const size = this.#next(2, uint16, byByte);
    return typeof size === 'number' ? this.#text(size) : this.#textLater(size);
  }

  /** Apart from `#string`, so that only a read which blocks pays for the closure. */
  #textLater(size: Blocking<number>): Blocking<JavaString> {
    return andThen(size, (known) => this.#text(known));
  }

  #text(size: number): Blocking<JavaString> {
    return this.#next(size, decodeModifiedUtf8, byArray);
  }

  *#skipAll(count: number): Coroutine<number> {
    let total = 0;
    while (total < count) {
      const skipped = Number(yield* pending<number>(this.skip(count - total)));
      if (!(skipped > 0)) break;
      total += skipped;
    }
    return total;
  }
}

const ownRead: unknown = DataInputStream.prototype.read;

bindJava(DataInputStream, onJavaStrings({ 'readUTF()Ljava/lang/String;': readString! }));
