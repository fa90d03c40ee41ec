// One-bit drawing on ordinary surfaces. A Palm's bit is 1 for black and a surface's pixel is 0 for black,
// so each operation here is the dual of its name.
import { blit, cut } from '#gfx/blit';
import { Pen } from '#gfx/pen';
import { Surface } from '#gfx/surface';
import type { Bits } from './Bitmap';

const { max, min } = Math;

export const BLACK = 0xff000000 | 0;
export const WHITE = -1;

/** Palm OS's `ScrOperation`. */
export const COPY = { OVERWRITE: 0, AND: 1, AND_NOT: 2, XOR: 3, OR: 4, NOT: 5 } as const;

export type Ink = 'black' | 'gray' | 'white' | 'invert';

/** Copies what the source and the pen's clip leave of a region. Like the others, it returns the pixels touched. */
export function copy(
  pen: Pen,
  source: Surface,
  x: number,
  y: number,
  width: number,
  height: number,
  toX: number,
  toY: number,
  mode: number,
): number {
  const left = max(toX, toX - x, pen.left);
  const top = max(toY, toY - y, pen.top);
  const columns = min(toX + width, toX - x + source.width, pen.right) - left;
  const rows = min(toY + height, toY - y + source.height, pen.bottom) - top;
  if (columns <= 0 || rows <= 0) return 0;
  const fromX = x + left - toX;
  const fromY = y + top - toY;
  if (mode === COPY.OVERWRITE) return blit(pen, source, fromX, fromY, columns, rows, 0, left, top);
  if (source === pen.surface) {
    const aside = cut(source, fromX, fromY, columns, rows, 0);
    return copy(pen, aside, 0, 0, columns, rows, left, top, mode);
  }
  for (let row = 0; row < rows; row++) {
    const from = (fromY + row) * source.width + fromX;
    combine(pen.pixels, (top + row) * pen.stride + left, source.pixels, from, columns, mode);
  }
  pen.surface.strings.carry(source.strings, 0, toX - x, toY - y, left, top, left + columns, top + rows);
  return columns * rows;
}

function combine(
  to: Int32Array,
  at: number,
  source: Int32Array,
  from: number,
  count: number,
  mode: number,
): void {
  const end = at + count;
  if (mode === COPY.AND) while (at < end) to[at++] |= source[from++];
  else if (mode === COPY.AND_NOT) while (at < end) to[at++] |= ~source[from++];
  else if (mode === COPY.XOR) while (at < end) to[at++] ^= ~source[from++];
  else if (mode === COPY.OR) while (at < end) to[at++] &= source[from++];
  else while (at < end) to[at++] = ~source[from++];
}

export function drawBits(pen: Pen, bits: Bits, x: number, y: number): number {
  const { words, start, rowWords, width, height } = bits;
  const { pixels, stride } = pen;
  const left = max(x, pen.left);
  const right = min(x + width, pen.right);
  const bottom = min(y + height, pen.bottom);
  for (let row = max(y, pen.top); row < bottom; row++) {
    const first = start + (row - y) * rowWords;
    for (let column = left; column < right; column++) {
      const bit = column - x;
      pixels[row * stride + column] = ((words[first + (bit >> 4)] >> (15 - (bit & 15))) & 1) - 1;
    }
  }
  return pen.area(x, y, width, height);
}

/** A white surface on which a shape is drawn in black, to be applied to a window in any ink. */
export class ShapeMask extends Pen {
  constructor({ width, height, bits }: Surface) {
    super(new Surface(width, height, bits));
  }

  /** Gets ready for a shape within a rectangle, as far as `target` may draw there. */
  over(target: Pen, x: number, y: number, width: number, height: number): this {
    this.left = min(max(x, target.left), target.right);
    this.top = min(max(y, target.top), target.bottom);
    this.right = max(this.left, min(x + width, target.right));
    this.bottom = max(this.top, min(y + height, target.bottom));
    this.setColour(BLACK);
    return this;
  }

  /** Inks the shape, and leaves the sheet white again. */
  apply({ pixels: target }: Pen, ink: Ink): number {
    const { pixels, stride, left, top, right, bottom } = this;
    const kept = ink === 'invert' ? -1 : 0;
    const flipped = ink === 'black' ? 0 : -1;
    const checks = ink === 'gray' ? 1 : 0;
    let count = 0;
    for (let y = top; y < bottom; y++) {
      for (let x = left, at = y * stride + left; x < right; x++, at++) {
        if (pixels[at] & 1) continue;
        pixels[at] = WHITE;
        target[at] = (target[at] & kept) ^ flipped ^ -(~(x + y) & checks);
        count++;
      }
    }
    return count;
  }
}
