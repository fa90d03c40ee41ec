import type { Timed, Timing } from './timing';
import { declareFacts } from '#api/member-facts';

/** Writes Java's primitive types, high byte first. */
export interface DataOutput<When extends Timing = 'instant'> {
  write(data: number | Int8Array, offset?: number, length?: number): Timed<void, When>;
  writeBoolean(value: boolean): Timed<void, When>;
  writeByte(value: number): Timed<void, When>;
  writeChar(value: number): Timed<void, When>;
  writeChars(text: string): Timed<void, When>;
  writeDouble(value: number): Timed<void, When>;
  writeFloat(value: number): Timed<void, When>;
  writeInt(value: number): Timed<void, When>;
  writeLong(value: bigint | number): Timed<void, When>;
  writeShort(value: number): Timed<void, When>;
  writeUTF(text: string): Timed<void, When>;
}

export const DataOutput = {};

declareFacts(DataOutput, { exactLongs: ['writeLong'] });
