import { type ImageFormat, type ImageSize, viewOf } from './image-format';

const { abs, ceil, round } = Math;

const FILE_HEADER = 14;
/** The header of OS/2 1.x, with 16-bit sizes and three bytes to a palette entry. */
const CORE_HEADER = 12;
const INFO_HEADER = 40;
const [UNCOMPRESSED, RLE8, RLE4, BIT_FIELDS] = [0, 1, 2, 3];

export const BMP: ImageFormat = {
  name: 'BMP',
  magic: [0x42, 0x4d],

  size: (file) =>
    file.getUint32(FILE_HEADER, true) === CORE_HEADER
      ? { width: file.getUint16(18, true), height: file.getUint16(20, true) }
      : { width: file.getInt32(18, true), height: abs(file.getInt32(22, true)) },

  decode(bytes, size) {
    const file = viewOf(bytes);
    const { width, height } = size;
    const headerLength = file.getUint32(FILE_HEADER, true);
    const core = headerLength === CORE_HEADER;
    const bits = file.getUint16(core ? 24 : 28, true);
    const compression = core ? UNCOMPRESSED : file.getUint32(30, true);
    if (![1, 2, 4, 8, 16, 24, 32].includes(bits) || compression > BIT_FIELDS)
      throw new Error('unknown pixel format');

    // Some encoders leave the offset of the pixels at zero. They then follow the masks or the palette.
    const colours = (core ? 0 : file.getUint32(46, true)) || (bits <= 8 ? 1 << bits : 0);
    const masks = compression === BIT_FIELDS && headerLength === INFO_HEADER ? 12 : 0;
    const offset = file.getUint32(10, true) || FILE_HEADER + headerLength + masks + colours * (core ? 3 : 4);
    const data = viewOf(bytes.subarray(offset));
    const values =
      compression === RLE8 || compression === RLE4
        ? unpackRuns(data, size, bits)
        : unpackRows(data, size, bits);
    const colourOf =
      bits <= 8
        ? (index: number) =>
            threeBytes(file, FILE_HEADER + headerLength + index * (core ? 3 : 4)) | 0xff000000
        : maskedColour(masksOf(file, bits, compression, headerLength));
    const topDown = !core && file.getInt32(22, true) < 0;
    const pixels = new Int32Array(width * height);
    for (let y = 0; y < height; y++) {
      const row = (topDown ? y : height - 1 - y) * width;
      for (let x = 0; x < width; x++) pixels[y * width + x] = colourOf(values[row + x]);
    }
    return pixels;
  },
};

function threeBytes(data: DataView, at: number): number {
  return data.getUint16(at, true) | (data.getUint8(at + 2) << 16);
}

/** Pixel `x` of the row that starts at byte `row`. */
function valueAt(data: DataView, row: number, x: number, bits: number): number {
  const at = row + ((x * bits) >> 3);
  if (bits <= 8) return (data.getUint8(at) >> (8 - bits - ((x * bits) & 7))) & ((1 << bits) - 1);
  return bits === 16
    ? data.getUint16(at, true)
    : bits === 24
      ? threeBytes(data, at)
      : data.getInt32(at, true);
}

function unpackRows(data: DataView, { width, height }: ImageSize, bits: number): Int32Array {
  const rowLength = ceil((width * bits) / 32) * 4;
  return new Int32Array(width * height).map((_, i) =>
    valueAt(data, ((i / width) | 0) * rowLength, i % width, bits),
  );
}

function unpackRuns(data: DataView, { width, height }: ImageSize, bits: number): Int32Array {
  const values = new Int32Array(width * height);
  for (let at = 0, x = 0, y = 0; y < height && at < data.byteLength; at += 2) {
    const count = data.getUint8(at);
    const code = data.getUint8(at + 1);
    if (count > 0) {
      for (let i = 0; i < count && x < width; i++)
        values[y * width + x++] = valueAt(data, at + 1, i % (8 / bits), bits);
    } else if (code === 0) {
      x = 0;
      y++;
    } else if (code === 1) {
      break;
    } else if (code === 2) {
      at += 2;
      x += data.getUint8(at);
      y += data.getUint8(at + 1);
    } else {
      for (let i = 0; i < code && x < width; i++) values[y * width + x++] = valueAt(data, at + 2, i, bits);
      at += ceil((code * bits) / 16) * 2;
    }
  }
  return values;
}

/** The bits of red, green, blue and alpha. Only the longer headers have a mask for alpha. */
function masksOf(file: DataView, bits: number, compression: number, headerLength: number): number[] {
  if (compression !== BIT_FIELDS) return bits === 16 ? [0x7c00, 0x3e0, 0x1f, 0] : [0xff0000, 0xff00, 0xff, 0];
  return [54, 58, 62, 66].map((at) => (at < 66 || headerLength >= 56 ? file.getUint32(at, true) : 0));
}

function maskedColour([red, green, blue, alpha]: number[]): (value: number) => number {
  const level = (value: number, mask: number): number => round((((value & mask) >>> 0) * 255) / mask);
  return (value) =>
    ((alpha === 0 ? 255 : level(value, alpha)) << 24) |
    (level(value, red) << 16) |
    (level(value, green) << 8) |
    level(value, blue);
}
