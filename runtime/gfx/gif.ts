import { type ImageFormat, viewOf } from './image-format';

const { max, min } = Math;

const EXTENSION = 0x21;
const GRAPHIC_CONTROL = 0xf9;
const IMAGE = 0x2c;
const HAS_PALETTE = 0x80;
const INTERLACED = 0x40;
const MOST_CODES = 4096;
/** The first row of each pass of an interlaced image, and the step between its rows. */
const PASSES = [
  [0, 8],
  [4, 8],
  [2, 4],
  [1, 2],
];

/**
 * An animation gives its first frame. What that frame does not cover is transparent. It uses no library
 * because a damaged file makes omggif print to standard output, and gifuct-js loop until memory runs out.
 */
export const GIF: ImageFormat = {
  name: 'GIF',
  magic: [0x47, 0x49, 0x46, 0x38],

  /** Some encoders leave the screen's size at zero or too small, so it grows to hold the frame. */
  size(file) {
    const { left, top, columns, rows } = firstFrame(file);
    return {
      width: max(file.getUint16(6, true), left + columns),
      height: max(file.getUint16(8, true), top + rows),
    };
  },

  decode(bytes, { width, height }) {
    const file = viewOf(bytes);
    const { left, top, columns, rows, isInterlaced, palette, at } = firstFrame(file);
    const indexes = expand(file, at, columns * rows);
    const pixels = new Int32Array(width * height);
    let from = 0;
    for (const [first, step] of isInterlaced ? PASSES : [[0, 1]]) {
      for (let y = first; y < rows; y += step) {
        for (let x = 0; x < columns; x++) pixels[(top + y) * width + left + x] = palette[indexes[from++]];
      }
    }
    return pixels;
  },
};

/** The header of a frame. `at` is the offset of its pixel data. */
interface ImageDescriptor {
  readonly left: number;
  readonly top: number;
  readonly columns: number;
  readonly rows: number;
  readonly isInterlaced: boolean;
  readonly palette: Int32Array;
  readonly at: number;
}

function firstFrame(file: DataView): ImageDescriptor {
  const palette = new Int32Array(256).fill(0xff000000);
  let transparent: number | null = null;
  let at = readPalette(file, 13, file.getUint8(10), palette);
  // Stray bytes between blocks are skipped, as browsers skip them.
  for (; file.getUint8(at) !== IMAGE; at++) {
    if (file.getUint8(at) !== EXTENSION) continue;
    if (file.getUint8(at + 1) === GRAPHIC_CONTROL && file.getUint8(at + 3) & 1)
      transparent = file.getUint8(at + 6);
    for (at += 2; file.getUint8(at) !== 0;) at += 1 + file.getUint8(at);
  }
  const [left, top, columns, rows] = [1, 3, 5, 7].map((offset) => file.getUint16(at + offset, true));
  const flags = file.getUint8(at + 9);
  at = readPalette(file, at + 10, flags, palette);
  if (transparent !== null) palette[transparent] = 0;
  return { left, top, columns, rows, isInterlaced: (flags & INTERLACED) !== 0, palette, at };
}

/** Reads the palette that `flags` announce, if any. Returns the offset after it. */
function readPalette(file: DataView, at: number, flags: number, palette: Int32Array): number {
  const count = flags & HAS_PALETTE ? 2 << (flags & 7) : 0;
  for (let i = 0; i < count; i++, at += 3)
    palette[i] = (file.getUint16(at) << 8) | file.getUint8(at + 2) | 0xff000000;
  return at;
}

/** Undoes the LZW compression. Each code past the literals stands for a stretch of the output so far. */
function expand(file: DataView, at: number, length: number): Uint8Array {
  const literalBits = file.getUint8(at++);
  if (literalBits > 8) throw new Error('no such code size');
  const clear = 1 << literalBits;
  const output = new Uint8Array(length);
  /** Code `c` stands for the output from `starts[c]` to `starts[c + 1]`, both included. */
  const starts = new Int32Array(MOST_CODES + 1);
  let newest = clear + 1;
  let codeBits = literalBits + 1;
  for (let filled = 0, inBlock = 0, buffer = 0, buffered = 0; filled < length;) {
    for (; buffered < codeBits; buffered += 8, inBlock--) {
      if (inBlock === 0) inBlock = file.getUint8(at++);
      // The last block may come before the last pixel.
      if (inBlock === 0) return output;
      buffer |= file.getUint8(at++) << buffered;
    }
    const code = buffer & ((1 << codeBits) - 1);
    buffer >>= codeBits;
    buffered -= codeBits;
    if (code === clear) {
      newest = clear + 1;
      codeBits = literalBits + 1;
      continue;
    }
    if (code === clear + 1) break;
    if (code > newest) throw new Error('a code that is not yet defined');
    if (newest < MOST_CODES) starts[++newest] = filled;
    if (code < clear) output[filled++] = code;
    else
      for (let i = starts[code]; i <= starts[code + 1] && filled < length; i++) output[filled++] = output[i];
    if (newest >= 1 << codeBits) codeBits = min(12, codeBits + 1);
  }
  return output;
}
