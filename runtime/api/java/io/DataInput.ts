import type { Timed, Timing } from './timing';

/** Reads Java's primitive types, high byte first. Each method throws EOFException if the bytes run out. */
export interface DataInput<When extends Timing = 'instant'> {
  readBoolean(): Timed<boolean, When>;
  readByte(): Timed<number, When>;
  readChar(): Timed<number, When>;
  readDouble(): Timed<number, When>;
  readFloat(): Timed<number, When>;
  readFully(buffer: Int8Array, offset?: number, length?: number): Timed<void, When>;
  readInt(): Timed<number, When>;
  readLong(): Timed<bigint, When>;
  readShort(): Timed<number, When>;
  readUTF(): Timed<string, When>;
  readUnsignedByte(): Timed<number, When>;
  readUnsignedShort(): Timed<number, When>;
  skipBytes(count: number): Timed<number, When>;
}
