import { BMP } from '#gfx/bmp';
import { type ImageSize, viewOf } from '#gfx/image-format';
import { Texels } from '../engine/texels';
import { FormatError, check } from './bit-reader';

const LONGEST_SIDE = 256;
const SHORTEST_FILE = 32;
const OPAQUE = 0xff000000 | 0;

/** Offsets in a BMP file. The short header of OS/2 1.x has its depth earlier, and no count of colours. */
const enum At {
  PixelsOffset = 10,
  Header = 14,
  ShortDepth = 24,
  Depth = 28,
  ColourCount = 46,
}
const SHORT_HEADER = 12;

/** The first entry of the palette is the colour key on a model, and adds nothing in a sphere map. */
export function readTexture(bytes: Uint8Array, isForModel: boolean): Texels {
  check(
    bytes.length >= SHORTEST_FILE && BMP.magic.every((byte, at) => bytes[at] === byte),
    'it is not a BMP file',
  );
  const size = BMP.size(viewOf(bytes));
  const { width, height } = size;
  check(
    width > 0 && height > 0 && width <= LONGEST_SIDE && height <= LONGEST_SIDE,
    `it is ${width}x${height}, and a texture is at most ${LONGEST_SIDE}x${LONGEST_SIDE}`,
  );
  return new Texels(width, height, decode(bytes, size, isForModel), isForModel);
}

/** Games shipped files that give a wrong offset for their pixels, so the end of the palette is tried too. */
function decode(bytes: Uint8Array, size: ImageSize, isForModel: boolean): Int32Array {
  const copy = new Uint8Array(bytes);
  const file = viewOf(copy);
  const { colours, end } = takePalette(file);
  const stated = file.getUint32(At.PixelsOffset, true);
  colours[0] = isForModel ? colours[0] & ~OPAQUE : 0;
  for (const start of [Math.max(stated, end), end]) {
    file.setUint32(At.PixelsOffset, start, true);
    try {
      const pixels = BMP.decode(copy, size);
      for (let at = 0; at < pixels.length; at++)
        pixels[at] = colours.length > 1 ? colours[pixels[at] & 255] : pixels[at] | OPAQUE;
      return pixels;
    } catch {
      // The pixels do not fit from there.
    }
  }
  throw new FormatError('it is a damaged BMP file');
}

/** Reads a file's palette, and writes each entry's index in its place, so that decoding gives indices. */
function takePalette(file: DataView): { colours: Int32Array; end: number } {
  const headerLength = file.getUint32(At.Header, true);
  const start = At.Header + headerLength;
  const isShort = headerLength === SHORT_HEADER;
  check(start <= file.byteLength && (isShort || start >= At.ColourCount + 4), 'it is a damaged BMP file');
  const depth = file.getUint16(isShort ? At.ShortDepth : At.Depth, true);
  if (depth > 8) return { colours: new Int32Array(1), end: start };
  const entryLength = isShort ? 3 : 4;
  const stated = Math.min(1 << depth, (isShort ? 0 : file.getUint32(At.ColourCount, true)) || 256);
  // A palette that leaves no room for the pixels is really shorter, and ends where the file says that they start.
  const { width, height } = BMP.size(file);
  const hasRoom = start + stated * entryLength + ((width * depth + 31) >> 5) * 4 * height <= file.byteLength;
  const room = Math.min(file.byteLength, hasRoom ? Infinity : file.getUint32(At.PixelsOffset, true)) - start;
  const colours = new Int32Array(256).fill(OPAQUE);
  let end = start;
  for (let index = 0; index < stated && end + entryLength <= start + room; index++, end += entryLength) {
    colours[index] |= file.getUint16(end, true) | (file.getUint8(end + 2) << 16);
    file.setUint8(end, index);
  }
  return { colours, end };
}
