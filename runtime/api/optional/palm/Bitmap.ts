import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { charge, traceWith } from '#kernel';

/** Palm OS's header: width, rows, bytes in a row, flags and four reserved words. */
const HEADER_WORDS = 8;
const COMPRESSED = 0x8000;
const MAX_ROW_BYTES = 32;
const MAX_ROWS = 0x7fff;

/** Rows of 16-bit words from `start` on. The high bit is the leftmost pixel, and 1 is black. */
export interface Bits {
  readonly width: number;
  readonly height: number;
  readonly words: Int16Array;
  readonly start: number;
  readonly rowWords: number;
}

export let bitsOf: (bitmap: Bitmap) => Bits;

/** A black and white picture with no transparency. A set bit is black, and the high bit is on the left. */
export class Bitmap {
  readonly #bits: Bits;

  static {
    bitsOf = (bitmap) => notNull(bitmap).#bits;
    traceWith(Bitmap, (bitmap, visit) => (visit(bitmap.#bits.words), 0));
  }

  /** Palm OS's own form: width, rows, bytes in a row, five zeros, and the rows. The array is not copied. */
  constructor(data: Int16Array);
  /** `width` is in bytes, at most 32. */
  constructor(width: number, pixels: Int8Array);
  constructor(first: Int16Array | number, pixels?: Int8Array) {
    this.#bits = typeof first === 'number' ? pack(first | 0, notNull(pixels)) : adopt(notNull(first));
  }

  /** In pixels. */
  getWidth(): number {
    return this.#bits.width;
  }

  getRows(): number {
    return this.#bits.height;
  }
}

function adopt(data: Int16Array): Bits {
  const words = data instanceof Int16Array ? data : Int16Array.from(data);
  const [width, height, rowBytes, flags] = words;
  if (flags & COMPRESSED) throw new IllegalArgumentException('A Bitmap cannot be compressed');
  const rowWords = rowBytes / 2;
  const isRow = width >= 0 && width <= rowBytes * 8 && rowBytes % 2 === 0;
  if (!isRow || height < 0 || words.length < HEADER_WORDS + rowWords * height)
    throw new IllegalArgumentException(`The Bitmap's header does not match its ${words.length} shorts`);
  return { width, height, words, start: HEADER_WORDS, rowWords };
}

function pack(rowBytes: number, pixels: Int8Array): Bits {
  if (rowBytes < 1 || rowBytes > MAX_ROW_BYTES)
    throw new IllegalArgumentException(`A Bitmap is 1 to ${MAX_ROW_BYTES} bytes wide, not ${rowBytes}`);
  const height = (pixels.length / rowBytes) | 0;
  if (height > MAX_ROWS) throw new IllegalArgumentException(`A Bitmap has at most ${MAX_ROWS} rows`);
  const rowWords = (rowBytes + 1) >> 1;
  claimMemory(2 * rowWords * height);
  charge(rowWords * height);
  const words = new Int16Array(rowWords * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < rowBytes; x++)
      words[y * rowWords + (x >> 1)] |= (pixels[y * rowBytes + x] & 255) << (x & 1 ? 0 : 8);
  }
  return { width: rowBytes * 8, height, words, start: 0, rowWords };
}
