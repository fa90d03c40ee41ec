import { brightness } from '#gfx/depth';
import { checkArrayRange, checkRows } from '#api/drawing/arguments';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Box } from '#api/ui/box';
import { DirectGraphics } from './DirectGraphics';

const { floor, round } = Math;

export type RawPixels = Int8Array | Int16Array | Int32Array;

/** How one of Nokia's formats packs a colour. */
interface Format {
  /** The bits that a pixel takes in its array. */
  readonly bits: number;
  toArgb(value: number): number;
  fromArgb(argb: number): number;
}

/** Stretches `bits` bits to eight. */
function widen(value: number, bits: number): number {
  const most = (1 << bits) - 1;
  return round(((value & most) * 255) / most);
}

/** The high `width` bits of the channel that starts at bit `from`. */
function narrow(argb: number, from: number, width: number): number {
  return ((argb >> from) & 255) >> (8 - width);
}

function colour(bits: number, alpha: number, red: number, green: number, blue: number): Format {
  return {
    bits,
    toArgb: (value) =>
      ((alpha === 0 ? 255 : widen(value >> (red + green + blue), alpha)) << 24) |
      (widen(value >> (green + blue), red) << 16) |
      (widen(value >> blue, green) << 8) |
      widen(value, blue),
    fromArgb: (argb) =>
      (narrow(argb, 24, alpha) << (red + green + blue)) |
      (narrow(argb, 16, red) << (green + blue)) |
      (narrow(argb, 8, green) << blue) |
      narrow(argb, 0, blue),
  };
}

/** A pixel that is "on" is dark, as on a liquid-crystal panel. */
function grey(bits: number): Format {
  return {
    bits,
    toArgb: (value) => ((255 - widen(value, bits)) * 0x010101) | 0xff000000,
    fromArgb: (argb) => (255 - brightness(argb)) >> (8 - bits),
  };
}

function formatOf(type: number): Format | null {
  switch (type) {
    case DirectGraphics.TYPE_BYTE_1_GRAY_VERTICAL:
      return grey(1);
    case DirectGraphics.TYPE_BYTE_1_GRAY:
    case DirectGraphics.TYPE_BYTE_2_GRAY:
    case DirectGraphics.TYPE_BYTE_4_GRAY:
    case DirectGraphics.TYPE_BYTE_8_GRAY:
      return grey(type);
    case DirectGraphics.TYPE_BYTE_332_RGB:
      return colour(8, 0, 3, 3, 2);
    case DirectGraphics.TYPE_USHORT_4444_ARGB:
      return colour(16, 4, 4, 4, 4);
    case DirectGraphics.TYPE_USHORT_444_RGB:
      return colour(16, 0, 4, 4, 4);
    case DirectGraphics.TYPE_USHORT_555_RGB:
      return colour(16, 0, 5, 5, 5);
    case DirectGraphics.TYPE_USHORT_1555_ARGB:
      return colour(16, 1, 5, 5, 5);
    case DirectGraphics.TYPE_USHORT_565_RGB:
      return colour(16, 0, 5, 6, 5);
    case DirectGraphics.TYPE_INT_888_RGB:
      return colour(32, 0, 8, 8, 8);
    case DirectGraphics.TYPE_INT_8888_ARGB:
      return colour(32, 8, 8, 8, 8);
    default:
      return null;
  }
}

/** Every colour of each format of up to 16 bits that has been drawn, by its type. */
const palettes = new Map<number, Int32Array>();

function paletteOf(type: number, format: Format): Int32Array {
  let palette = palettes.get(type);
  if (palette === undefined) {
    palette = new Int32Array(1 << format.bits);
    for (let value = 0; value < palette.length; value++) palette[value] = format.toArgb(value);
    palettes.set(type, palette);
  }
  return palette;
}

/** A rectangle of pixels in a midlet's array. Making one checks that the array holds all of it. */
export class PixelArray {
  readonly #array: RawPixels;
  readonly #type: number;
  readonly #format: Format;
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
    const format = formatOf(type);
    if (format === null || Math.max(format.bits, 8) !== elementBits) {
      throw new IllegalArgumentException(`No format ${type} for this kind of array`);
    }
    if (width < 0 || height < 0) throw new IllegalArgumentException(`A region cannot be ${width}x${height}`);
    this.#array = array;
    this.#type = type;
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
    const values = this.#valuesOf(part);
    const type = this.#type;
    if (type === DirectGraphics.TYPE_INT_888_RGB) {
      for (let at = 0; at < values.length; at++) values[at] |= 0xff000000;
    } else if (type !== DirectGraphics.TYPE_INT_8888_ARGB) {
      const palette = paletteOf(type, this.#format);
      const most = palette.length - 1;
      for (let at = 0; at < values.length; at++) values[at] = palette[values[at] & most];
    }
    return values;
  }

  setColour(x: number, y: number, argb: number): void {
    this.#set(x, y, this.#format.fromArgb(argb));
  }

  /** Reads the array as a transparency mask, for the colours of the same part. */
  maskColours(argb: Int32Array, part: Box): void {
    const values = this.#valuesOf(part);
    for (let at = 0; at < argb.length; at++)
      argb[at] = (argb[at] & 0xffffff) | (widen(values[at], this.#format.bits) << 24);
  }

  setAlpha(x: number, y: number, alpha: number): void {
    this.#set(x, y, alpha >> (8 - this.#format.bits));
  }

  /** Where a pixel of less than a byte starts, counted from the high bit of the first byte. */
  #bit(x: number, y: number): number {
    const scanlength = this.#scanlength;
    if (!this.#vertical) return (this.#offset + x + y * scanlength) * this.#format.bits;
    const row = floor(this.#offset / scanlength) + y;
    return ((row >> 3) * scanlength + (this.#offset % scanlength) + x) * 8 + 7 - (row & 7);
  }

  #valuesOf({ x, y, width, height }: Box): Int32Array {
    const values = new Int32Array(width * height);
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

  #set(x: number, y: number, value: number): void {
    const { bits } = this.#format;
    if (bits >= 8) {
      this.#array[this.#offset + x + y * this.#scanlength] = value;
      return;
    }
    const bit = this.#bit(x, y);
    const shift = 8 - bits - (bit & 7);
    this.#array[bit >> 3] = (this.#array[bit >> 3] & ~(((1 << bits) - 1) << shift)) | (value << shift);
  }
}
