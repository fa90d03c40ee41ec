import { type Blocking, andThen, attempt, charge } from '#kernel';
import { bindJava, onJavaStrings } from '../../binding';
import { type JavaString, javaString } from '../lang/JavaString';
import { toLong } from '../lang/casts';
import { notNull } from '../lang/checks';
import { doubleToBits, floatToBits } from '../lang/float-bits';
import { writeSingly } from './byte-loops';
import { addInPlace, bufferOf, roomInPlace } from './ByteArrayOutputStream';
import type { DataOutput } from './DataOutput';
import { IOException, UTFDataFormatException } from './exceptions';
import { encodeModifiedUtf8, modifiedUtf8Length } from './modified-utf8';
import { OutputStream } from './OutputStream';
import { type Timed, type Timing, timed } from './timing';

type Encoder<T> = (value: T, bytes: Int8Array, at: number, size: number) => void;

const CYCLES_PER_BYTE = 12;

const integer: Encoder<number> = (value, bytes, at, size) => {
  if (size > 2) {
    bytes[at++] = value >> 24;
    bytes[at++] = value >> 16;
  }
  if (size > 1) bytes[at++] = value >> 8;
  bytes[at] = value | 0;
};
const int64: Encoder<bigint> = (value, bytes, at) => {
  integer(Number(value >> 32n), bytes, at, 4);
  integer(Number(value & 0xffffffffn), bytes, at + 4, 4);
};
const chars: Encoder<string> = (text, bytes, at) => {
  for (let index = 0; index < text.length; index++) integer(text.charCodeAt(index), bytes, at + index * 2, 2);
};
const utf: Encoder<JavaString> = (string, bytes, at, size) => {
  integer(size - 2, bytes, at, 2);
  encodeModifiedUtf8(string, bytes, at + 2);
};

let writeString: (stream: DataOutputStream<Timing>, string: JavaString) => Blocking<void>;

/** Writes Java's primitive types to a stream. Its calls are awaited if that stream's are. */
export class DataOutputStream<When extends Timing = 'instant'>
  extends OutputStream<When>
  implements DataOutput<When>
{
  static readonly interfaces = ['java/io/DataOutput'];
  protected out: OutputStream<When>;

  static {
    writeString = (stream, string) => stream.#string(string);
  }

  constructor(output: OutputStream<When>) {
    super();
    this.out = output;
  }

  override write(data: number | Int8Array, offset?: number, length?: number): Timed<void, When> {
    if (typeof data === 'number') return notNull(this.out).write(data);
    if (offset === undefined) return this.write(data, 0, notNull(data).length);
    return notNull(this.out).write(data, offset, length);
  }

  writeBoolean(value: boolean): Timed<void, When> {
    return timed(this.#integer(1, value ? 1 : 0));
  }

  writeByte(value: number): Timed<void, When> {
    return timed(this.#integer(1, value));
  }

  writeShort(value: number): Timed<void, When> {
    return timed(this.#integer(2, value));
  }

  writeChar(value: number): Timed<void, When> {
    return timed(this.#integer(2, value));
  }

  writeInt(value: number): Timed<void, When> {
    return timed(this.#integer(4, value));
  }

  writeLong(value: bigint | number): Timed<void, When> {
    return timed(this.#put(8, int64, toLong(value)));
  }

  writeFloat(value: number): Timed<void, When> {
    return timed(this.#integer(4, floatToBits(value)));
  }

  writeDouble(value: number): Timed<void, When> {
    return timed(this.#put(8, int64, doubleToBits(value)));
  }

  writeChars(text: string): Timed<void, When> {
    return timed(this.#put(notNull(text).length * 2, chars, text));
  }

  writeUTF(text: string): Timed<void, When> {
    return timed(this.#string(javaString(notNull(text))));
  }

  override flush(): Timed<void, When> {
    return notNull(this.out).flush();
  }

  /** Flushes, and closes the stream beneath even if that fails. */
  override close(): Timed<void, When> {
    const output: OutputStream<Timing> = notNull(this.out);
    const ignore = (error: unknown): void => {
      if (!(error instanceof IOException)) throw error;
    };
    return timed(
      andThen(
        attempt<void, void>(
          () => this.flush(),
          () => {},
          ignore,
        ),
        () => output.close(),
      ),
    );
  }

  #string(string: JavaString): Blocking<void> {
    // Where the longest form of a text has room, it need not be measured first.
    const most = string.count * 3;
    const at = most <= 0xffff && this.write === ownWrite ? roomInPlace(notNull(this.out), most + 2) : -1;
    if (at >= 0) {
      const bytes = bufferOf(this.out);
      const size = encodeModifiedUtf8(string, bytes, at + 2) - at;
      return integer(size - 2, bytes, this.#claim(size), 2);
    }
    const size = modifiedUtf8Length(string);
    if (size > 0xffff) throw new UTFDataFormatException(`encoded string too long: ${size} bytes`);
    return this.#put(size + 2, utf, string);
  }

  /** Charges for `size` bytes. Gives their index if they will lie in memory, and otherwise -1. */
  #claim(size: number): number {
    charge(size * CYCLES_PER_BYTE);
    const output = notNull(this.out);
    return this.write === ownWrite ? addInPlace(output, size) : -1;
  }

  /** Encodes a value: where it will lie if that is in memory, and otherwise into bytes that are then written. */
  #put<T>(size: number, encode: Encoder<T>, value: T): Blocking<void> {
    const at = this.#claim(size);
    return at >= 0 ? encode(value, bufferOf(this.out), at, size) : this.#send(size, encode, value);
  }

  /** `#put` for the commonest encoder, which V8 can then inline. */
  #integer(size: number, value: number): Blocking<void> {
    const at = this.#claim(size);
    return at >= 0 ? integer(value, bufferOf(this.out), at, size) : this.#send(size, integer, value);
  }

  #send<T>(size: number, encode: Encoder<T>, value: T): Blocking<void> {
    const bytes = new Int8Array(size);
    encode(value, bytes, 0, size);
    // As on a handset, a number goes by `write(int)` and text by the array, which a subclass can tell apart.
    return encode === utf ? this.write(bytes, 0, size) : writeSingly(this, bytes, 0, size);
  }
}

const ownWrite: unknown = DataOutputStream.prototype.write;

bindJava(
  DataOutputStream,
  onJavaStrings({
    'writeUTF(Ljava/lang/String;)V': (stream: DataOutputStream<Timing>, string: JavaString) =>
      writeString(stream, notNull(string)),
  }),
);
