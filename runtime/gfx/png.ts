import { inflatePrefix } from '#deflate/inflate';
import { type PngLayout, loadBuffer, loadPngStages } from './codecs.cjs';
import { type ImageFormat, type ImageSize, argbFromRgba, viewOf } from './image-format';

const { ceil, max } = Math;

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const IHDR = 0x49484452;
const PLTE = 0x504c5445;
const TRNS = 0x74524e53;
const IDAT = 0x49444154;
const IEND = 0x49454e44;
const PALETTE_COLOUR = 3;
const HAS_ALPHA = 4;
const ZLIB_HEADER = 2;
const DEPTHS = [1, 2, 4, 8, 16];
const SAMPLES_BY_COLOUR_TYPE = [1, 0, 3, 1, 2, 0, 4];
/** The first column and row of each pass of an interlaced image, and the steps between its pixels. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

type Chunk = readonly [type: number, data: Uint8Array];

/** The later stages of pngjs get exactly the right pixel data. Checksums are ignored. */
export const PNG: ImageFormat = {
  name: 'PNG',
  magic: SIGNATURE,

  size(file) {
    if (file.getUint32(12) !== IHDR) throw new Error('no header');
    return { width: file.getUint32(16), height: file.getUint32(20) };
  },

  decode(bytes, size) {
    const chunks = chunksOf(bytes);
    const all = (wanted: number): Uint8Array[] =>
      chunks.filter(([type]) => type === wanted).map(([, data]) => data);
    const layout = layoutOf(size, all(IHDR)[0], all(TRNS).at(0));
    const stream = loadBuffer().Buffer.concat(all(IDAT).map(asBuffer));
    const length = filteredLength(layout);
    const rows = inflatePrefix(stream.subarray(ZLIB_HEADER), length);
    if (rows.length < length) throw new Error('the pixel data ends early');
    const { unfilter, toSamples, toRgba } = loadPngStages();
    const unfiltered = unfilter(asBuffer(rows), layout);
    if (layout.colorType !== PALETTE_COLOUR)
      return argbFromRgba(toRgba(toSamples(unfiltered, layout), layout));
    return paletteImage(unfiltered, layout, paletteOf(all(PLTE)[0], all(TRNS).at(0)));
  },
};

/** Nearly all of a game's images have a palette, which pngjs applies in three passes over four bytes a pixel. */
function paletteImage(rows: Uint8Array, layout: PngLayout, palette: Int32Array): Int32Array {
  const { width, height, depth } = layout;
  const pixels = new Int32Array(width * height);
  const mask = (1 << depth) - 1;
  let at = 0;
  for (const [left, top, stepX, stepY] of passesOf(layout)) {
    for (let y = top; y < height; y += stepY) {
      let bit = 0;
      for (let to = y * width + left, end = (y + 1) * width; to < end; to += stepX, bit += depth)
        pixels[to] = palette[(rows[at + (bit >> 3)] >> (8 - depth - (bit & 7))) & mask];
      at += (bit + 7) >> 3;
    }
  }
  return pixels;
}

const passesOf = ({ interlace }: PngLayout): number[][] => (interlace ? ADAM7 : [[0, 0, 1, 1]]);

/** The red, green and blue of each entry, as a view into the file. Null unless it is a PNG with a palette. */
export function pngPalette(bytes: Uint8Array): Uint8Array | null {
  const chunks = SIGNATURE.every((byte, at) => bytes[at] === byte) ? chunksOf(bytes) : [];
  const first = (wanted: number): Uint8Array | undefined => chunks.find(([type]) => type === wanted)?.[1];
  return first(IHDR)?.[9] === PALETTE_COLOUR ? (first(PLTE) ?? null) : null;
}

function asBuffer(bytes: Uint8Array): Buffer {
  return loadBuffer().Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

function chunksOf(bytes: Uint8Array): Chunk[] {
  const view = viewOf(bytes);
  const chunks: Chunk[] = [];
  for (let at = SIGNATURE.length; at + 8 <= bytes.length && view.getUint32(at + 4) !== IEND;) {
    const end = at + 8 + view.getUint32(at);
    chunks.push([view.getUint32(at + 4), bytes.subarray(at + 8, end)]);
    at = end + 4;
  }
  return chunks;
}

function layoutOf(size: ImageSize, header: Uint8Array, clear?: Uint8Array): PngLayout {
  const [depth, colorType, compression, filter, interlace] = header.subarray(8);
  const bpp = SAMPLES_BY_COLOUR_TYPE[colorType];
  if (!DEPTHS.includes(depth) || !bpp || compression !== 0 || filter !== 0 || interlace > 1)
    throw new Error('no such kind of image');
  if (colorType === PALETTE_COLOUR && depth === 16) throw new Error('no such kind of image');
  const layout = { ...size, depth, colorType, bpp, interlace: interlace === 1 };
  if (clear === undefined || clear.length < 2 * bpp || colorType & HAS_ALPHA || colorType === PALETTE_COLOUR)
    return layout;
  return { ...layout, transColor: Array.from({ length: bpp }, (_, i) => viewOf(clear).getUint16(2 * i)) };
}

/** ARGB for every index. One past the end of the file's palette is black. */
function paletteOf(colours: Uint8Array, alphas: Uint8Array | undefined): Int32Array {
  const palette = new Int32Array(256).fill(0xff000000);
  for (let i = 0, at = 0; i < 256 && at < colours.length; i++, at += 3)
    palette[i] |= (colours[at] << 16) | (colours[at + 1] << 8) | colours[at + 2];
  alphas?.forEach((alpha, i) => (palette[i] = (palette[i] & 0xffffff) | (alpha << 24)));
  return palette;
}

/** The bytes of all rows, each with its filter type in front. */
function filteredLength(layout: PngLayout): number {
  const { width, height, depth, bpp } = layout;
  const bitsPerPixel = depth * bpp;
  return passesOf(layout).reduce((length, [x, y, stepX, stepY]) => {
    const columns = ceil((width - x) / stepX);
    const rows = max(0, ceil((height - y) / stepY));
    return columns > 0 ? length + rows * (1 + ceil((columns * bitsPerPixel) / 8)) : length;
  }, 0);
}
