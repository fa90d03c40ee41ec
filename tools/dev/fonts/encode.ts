import type { Character } from './bdf';

/** Writes the format that `runtime/gfx/font-file.ts` describes and reads. */
export function encodeFont(characters: readonly Character[], ascent: number, descent: number): Buffer {
  const sorted = characters.toSorted((a, b) => a.code - b.code);
  const index = Buffer.alloc(4 + sorted.length * 6);
  index.set([ascent, descent]);
  index.writeUInt16LE(sorted.length, 2);
  let offset = index.length;
  const bitmaps = sorted.map(({ code, advance, left, top, rows }, i) => {
    const bits = rows.flat();
    const bitmap = Buffer.alloc(5 + Math.ceil(bits.length / 8));
    bitmap.set([advance, left, top, rows[0]?.length ?? 0, rows.length]);
    bits.forEach((ink, bit) => (bitmap[5 + (bit >> 3)] |= ink ? 0x80 >> (bit & 7) : 0));
    index.writeUInt16LE(code, 4 + i * 6);
    index.writeUInt32LE(offset, 6 + i * 6);
    offset += bitmap.length;
    return bitmap;
  });
  return Buffer.concat([index, ...bitmaps]);
}
