import { checkArrayRange, checkRows } from '#api/drawing/arguments';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Box } from '#api/ui/box';
import { DirectGraphics } from './DirectGraphics';
import { FORMATS, type PixelFormat, widen } from './pixel-formats';

const { floor } = Math;

export type RawPixels = Int8Array | Int16Array | Int32Array;

/** As large as most handsets' screens. A larger part gets an array of its own. */
const KEPT_PIXELS = 320 * 240;
const kept: Int32Array[] = [];

/** An array for the values of a part, which holds them until the next call with the same `slot`. It may be longer. */
export function roomFor({ width, height }: Box, slot: 0 | 1 = 0): Int32Array {
  return width * height > KEPT_PIXELS
    ? new Int32Array(width * height)
    : (kept[slot] ??= new Int32Array(KEPT_PIXELS));
}

/** A rectangle of pixels in a midlet's array. Making one checks that the array holds all of it. */
export class PixelArray {
  readonly #array: RawPixels;
  readonly #format: PixelFormat;
  readonly #offset: number;
  readonly #scanlength: number;
  /** Whether a byte holds a column of eight pixels, the top one in its low bit. */
  readonly #vertical: boolean;

  constructor(
    array: RawPixels,
    type: number,
    offset: number,
    scanlength: number,
    width: number,
    height: number,
  ) {
    const elementBits = notNull(array).BYTES_PER_ELEMENT * 8;
    const format = FORMATS.get(type);
    if (format === undefined || Math.max(format.bits, 8) !== elementBits) {
      throw new IllegalArgumentException(`No format ${type} for this kind of array`);
    }
    if (width < 0 || height < 0) throw new IllegalArgumentException(`A region cannot be ${width}x${height}`);
    this.#array = array;
    this.#format = format;
    this.#offset = offset;
    this.#scanlength = scanlength;
    this.#vertical = type === DirectGraphics.TYPE_BYTE_1_GRAY_VERTICAL;
    checkRows({ length: (array.length * elementBits) / format.bits }, offset, scanlength, width, height);
    if (this.#vertical && width > 0 && height > 0) {
      if (scanlength <= 0) throw new IllegalArgumentException(`A scanlength cannot be ${scanlength}`);
      checkArrayRange(array, floor(this.#bit(width - 1, height - 1) / 8), 1);
    }
  }

  /** The colours of a part of the rectangle, row by row. */
  coloursOf(part: Box): Int32Array {
    const values = this.#read(part, roomFor(part));
    this.#format.unpack(values, part.width * part.height);
    return values;
  }

  /** It spoils `argb`. */
  setColours(argb: Int32Array, part: Box): void {
    this.#format.pack(argb, part.width * part.height);
    this.#write(part, argb);
  }

  /** Reads the array as a transparency mask, for the colours of the same part. */
  maskColours(argb: Int32Array, part: Box): void {
    const values = this.#read(part, roomFor(part, 1));
    for (let at = 0; at < part.width * part.height; at++)
      argb[at] = (argb[at] & 0xffffff) | (widen(values[at], this.#format.bits) << 24);
  }

  /** Writes the array as a transparency mask. */
  setAlphas(argb: Int32Array, part: Box): void {
    const values = roomFor(part, 1);
    for (let at = 0; at < part.width * part.height; at++) values[at] = argb[at] >>> (32 - this.#format.bits);
    this.#write(part, values);
  }

  /** Where a pixel of less than a byte starts, counted from the high bit of the first byte. */
  #bit(x: number, y: number): number {
    const scanlength = this.#scanlength;
    if (!this.#vertical) return (this.#offset + x + y * scanlength) * this.#format.bits;
    const row = floor(this.#offset / scanlength) + y;
    return ((row >> 3) * scanlength + (this.#offset % scanlength) + x) * 8 + 7 - (row & 7);
  }

  #read({ x, y, width, height }: Box, values: Int32Array): Int32Array {
    const array = this.#array;
    const { bits } = this.#format;
    for (let row = y, at = 0; row < y + height; row++) {
      if (bits >= 8) {
        const first = this.#offset + x + row * this.#scanlength;
        for (let column = 0; column < width; column++) values[at++] = array[first + column];
        continue;
      }
      for (let column = x; column < x + width; column++) {
        const bit = this.#bit(column, row);
        values[at++] = array[bit >> 3] >> (8 - bits - (bit & 7));
      }
    }
    return values;
  }

  #write({ x, y, width, height }: Box, values: Int32Array): void {
    const array = this.#array;
    const { bits } = this.#format;
    for (let row = y, at = 0; row < y + height; row++) {
      if (bits >= 8) {
        const first = this.#offset + x + row * this.#scanlength;
        for (let column = 0; column < width; column++) array[first + column] = values[at++];
        continue;
      }
      for (let column = x; column < x + width; column++) {
        const bit = this.#bit(column, row);
        const shift = 8 - bits - (bit & 7);
        array[bit >> 3] = (array[bit >> 3] & ~(((1 << bits) - 1) << shift)) | (values[at++] << shift);
      }
    }
  }
}
