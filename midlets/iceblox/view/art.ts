import { DataInputStream, getResourceAsStream } from 'softkey/midp';
import { Bitmap } from 'softkey/palm';

export type Art = (name: string) => Bitmap;

/** Reads a file of bitmaps: their number, and for each its name, its bytes in a row, its rows and its bits. */
export function loadArt(file: string): Art {
  const input = new DataInputStream(getResourceAsStream(file)!);
  const bitmaps = new Map<string, Bitmap>();
  for (let count = input.readUnsignedByte(); count > 0; count--) {
    const name = input.readUTF();
    const width = input.readUnsignedByte();
    const bits = new Int8Array(width * input.readUnsignedByte());
    input.readFully(bits);
    bitmaps.set(name, new Bitmap(width, bits));
  }
  input.close();
  return (name) => bitmaps.get(name)!;
}
