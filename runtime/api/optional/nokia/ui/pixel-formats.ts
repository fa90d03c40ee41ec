import { brightness } from '#gfx/depth';
import { DirectGraphics } from './DirectGraphics';

const { round } = Math;

/** Converts the first `count` values of an array in place. */
type Conversion = (values: Int32Array, count: number) => void;

/** How one of Nokia's formats packs a colour. */
export interface PixelFormat {
  /** The bits that a pixel takes in its array. */
  readonly bits: number;
  /** To ARGB, and from it. */
  readonly unpack: Conversion;
  readonly pack: Conversion;
}

/** Stretches `bits` bits to eight. */
export function widen(value: number, bits: number): number {
  const most = (1 << bits) - 1;
  return round(((value & most) * 255) / most);
}

/** The table of every colour is made when it is first used. */
function byPalette(bits: number, toArgb: (value: number) => number): Conversion {
  let known: Int32Array | undefined;
  return (values, count) => {
    const palette = (known ??= new Int32Array(1 << bits).map((_, value) => toArgb(value)));
    const most = palette.length - 1;
    for (let at = 0; at < count; at++) values[at] = palette[values[at] & most];
  };
}

function colour(bits: number, alpha: number, red: number, green: number, blue: number): PixelFormat {
  return {
    bits,
    unpack: byPalette(
      bits,
      (value) =>
        ((alpha === 0 ? 255 : widen(value >> (red + green + blue), alpha)) << 24) |
        (widen(value >> (green + blue), red) << 16) |
        (widen(value >> blue, green) << 8) |
        widen(value, blue),
    ),
    pack: (values, count) => narrowAll(values, count, alpha, red, green, blue),
  };
}

/** The high `width` bits of the channel that starts at bit `from`. */
function narrow(argb: number, from: number, width: number): number {
  return ((argb >> from) & 255) >> (8 - width);
}

function narrowAll(
  values: Int32Array,
  count: number,
  alpha: number,
  red: number,
  green: number,
  blue: number,
): void {
  for (let at = 0; at < count; at++) {
    const argb = values[at];
    values[at] =
      (narrow(argb, 24, alpha) << (red + green + blue)) |
      (narrow(argb, 16, red) << (green + blue)) |
      (narrow(argb, 8, green) << blue) |
      narrow(argb, 0, blue);
  }
}

/** A pixel that is "on" is dark, as on a liquid-crystal panel. */
function grey(bits: number): PixelFormat {
  return {
    bits,
    unpack: byPalette(bits, (value) => ((255 - widen(value, bits)) * 0x010101) | 0xff000000),
    pack(values, count) {
      for (let at = 0; at < count; at++) values[at] = (255 - brightness(values[at])) >> (8 - bits);
    },
  };
}

const asItIs: Conversion = () => {};

const RGB_888: PixelFormat = {
  bits: 32,
  unpack(values, count) {
    for (let at = 0; at < count; at++) values[at] |= 0xff000000;
  },
  pack: (values, count) => narrowAll(values, count, 0, 8, 8, 8),
};

export const FORMATS: ReadonlyMap<number, PixelFormat> = new Map([
  [DirectGraphics.TYPE_BYTE_1_GRAY_VERTICAL, grey(1)],
  [DirectGraphics.TYPE_BYTE_1_GRAY, grey(1)],
  [DirectGraphics.TYPE_BYTE_2_GRAY, grey(2)],
  [DirectGraphics.TYPE_BYTE_4_GRAY, grey(4)],
  [DirectGraphics.TYPE_BYTE_8_GRAY, grey(8)],
  [DirectGraphics.TYPE_BYTE_332_RGB, colour(8, 0, 3, 3, 2)],
  [DirectGraphics.TYPE_USHORT_4444_ARGB, colour(16, 4, 4, 4, 4)],
  [DirectGraphics.TYPE_USHORT_444_RGB, colour(16, 0, 4, 4, 4)],
  [DirectGraphics.TYPE_USHORT_555_RGB, colour(16, 0, 5, 5, 5)],
  [DirectGraphics.TYPE_USHORT_1555_ARGB, colour(16, 1, 5, 5, 5)],
  [DirectGraphics.TYPE_USHORT_565_RGB, colour(16, 0, 5, 6, 5)],
  [DirectGraphics.TYPE_INT_888_RGB, RGB_888],
  [DirectGraphics.TYPE_INT_8888_ARGB, { bits: 32, unpack: asItIs, pack: asItIs }],
]);
