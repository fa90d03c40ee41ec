/** One character as a font file holds it. `top` is the number of its rows above the baseline. */
export interface Bitmap {
  readonly advance: number;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** Whether a pixel is inked. */
  at(x: number, y: number): boolean;
}

const HEADER = 4;
const INDEX_ENTRY = 6;
const METRICS = 5;

/**
 * A file of `assets/fonts`, read in place. Little-endian: ascent and descent (8 bits each) and a count (16);
 * an index by rising code (16) with an offset (32) each; and at each offset five bytes of metrics, in the
 * order of `Bitmap`, and then its pixels as one stream of bits, high bit first.
 */
export class FontFile {
  readonly ascent: number;
  readonly descent: number;
  readonly #view: DataView;

  constructor(bytes: Uint8Array) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.ascent = bytes[0];
    this.descent = bytes[1];
  }

  find(code: number): Bitmap | undefined {
    const view = this.#view;
    for (let low = 0, high = view.getUint16(2, true); low < high;) {
      const middle = (low + high) >> 1;
      const entry = HEADER + middle * INDEX_ENTRY;
      const found = view.getUint16(entry, true);
      if (found === code) return this.#bitmapAt(view.getUint32(entry + 2, true));
      if (found < code) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  #bitmapAt(offset: number): Bitmap {
    const view = this.#view;
    const width = view.getInt8(offset + 3);
    return {
      advance: view.getInt8(offset),
      left: view.getInt8(offset + 1),
      top: view.getInt8(offset + 2),
      width,
      height: view.getInt8(offset + 4),
      at(x, y) {
        const bit = y * width + x;
        return (view.getUint8(offset + METRICS + (bit >> 3)) & (0x80 >> (bit & 7))) !== 0;
      },
    };
  }
}
