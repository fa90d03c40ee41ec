// Siemens's bitmaps: rows from the top, each filling whole bytes, with the leftmost pixel in the highest bits.
import { claimImage } from '#api/drawing/images';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { reduceColour } from '#gfx/depth';
import { Surface } from '#gfx/surface';
import { currentPhone } from '#kernel';

export const WHITE = -1;
export const BLACK = 0xff000000 | 0;
export const CLEAR = 0;

/** The colours of the values of a pixel, by its number of bits. */
export const PALETTES = { 1: [WHITE, BLACK], 2: [CLEAR, WHITE, BLACK, BLACK] } as const;

export function isBlack(argb: number): boolean {
  return (reduceColour(argb | BLACK, 1) & 0xffffff) === 0;
}

/** A pixel that lies past the end of the data is 0. */
export function bitmapValue(data: Int8Array, bits: 1 | 2, width: number, x: number, y: number): number {
  const byte = data[y * ((width * bits + 7) >> 3) + ((x * bits) >> 3)];
  return (byte >> (8 - bits - ((x * bits) & 7))) & ((1 << bits) - 1);
}

/** The sealed surface of a new image, which counts against the heap. */
export function surfaceFrom(
  width: number,
  height: number,
  colourAt: (x: number, y: number) => number,
): Surface {
  claimImage('createImage', width, height, false);
  const pixels = new Int32Array(width * height);
  for (let y = 0, at = 0; y < height; y++) for (let x = 0; x < width; x++) pixels[at++] = colourAt(x, y);
  return new Surface(width, height, currentPhone().profile.screen.bits, pixels).seal(true);
}

export function bitmapSurface(data: Int8Array, bits: 1 | 2, width: number, height: number): Surface {
  notNull(data);
  return surfaceFrom(width, height, (x, y) => PALETTES[bits][bitmapValue(data, bits, width, x, y)]);
}

/** A picture that shows only where its mask is black. */
export function masked(picture: Surface, mask: Surface | null): Surface {
  if (!picture.opaque || mask?.opaque === false)
    throw new IllegalArgumentException('The image is transparent');
  if (mask !== null && (mask.width !== picture.width || mask.height !== picture.height))
    throw new IllegalArgumentException('The image and its mask differ in size');
  return surfaceFrom(picture.width, picture.height, (x, y) =>
    mask === null || isBlack(mask.colourAt(x, y)) ? picture.colourAt(x, y) : CLEAR,
  );
}

export function checkWholeBytes(width: number): void {
  if (width % 8 !== 0) throw new IllegalArgumentException(`${width} is not a multiple of 8`);
}
