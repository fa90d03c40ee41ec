import type { Bitmap } from './font-file';

const { max, min } = Math;

/** How a font file's bitmap becomes a glyph. */
export interface Styling {
  /** Rows from the top of the line to the baseline. */
  readonly baseline: number;
  readonly scale: number;
  /** Whether to thicken the strokes, for a font that has no bold of its own. */
  readonly smear: boolean;
  readonly italic: boolean;
}

/** A character, ready to draw. Its coordinates count from the pen position at the top of the line. */
export class Glyph {
  readonly advance: number;
  /** The ink as triples of row, first column and end column. */
  readonly runs: number[] = [];
  /** A box round the ink. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  #offsets = new Int32Array(0);
  #stride = 0;

  constructor(bitmap: Bitmap, { baseline, scale, smear, italic }: Styling) {
    const extra = smear ? 1 : 0;
    this.advance = bitmap.advance === 0 ? 0 : bitmap.advance * scale + extra;
    for (let row = 0; row < bitmap.height * scale; row++) {
      const y = baseline - bitmap.top * scale + row;
      // The slant leaves the middle of the small letters in place.
      const shift = bitmap.left * scale + (italic ? (baseline - y - (baseline >> 3)) >> 2 : 0);
      for (let x = 0; x < bitmap.width; x++) {
        if (bitmap.at(x, (row / scale) | 0)) this.#ink(y, shift + x * scale, shift + (x + 1) * scale + extra);
      }
    }
  }

  #ink(y: number, from: number, to: number): void {
    const { runs } = this;
    if (runs.length === 0) this.top = y;
    if (runs.at(-3) === y && runs.at(-1)! >= from) runs[runs.length - 1] = to;
    else runs.push(y, from, to);
    this.left = min(this.left, from);
    this.right = max(this.right, to);
    this.bottom = y + 1;
  }

  /** The index of each inked pixel on a surface of some width. The last repeats to make a multiple of four. */
  offsets(stride: number): Int32Array {
    if (stride !== this.#stride) this.#layOut(stride);
    return this.#offsets;
  }

  #layOut(stride: number): void {
    const { runs } = this;
    const offsets: number[] = [];
    for (let i = 0; i < runs.length; i += 3) {
      for (let x = runs[i + 1]; x < runs[i + 2]; x++) offsets.push(runs[i] * stride + x);
    }
    while (offsets.length % 4 !== 0) offsets.push(offsets.at(-1)!);
    if (this.#stride === 0) this.#offsets = new Int32Array(offsets.length);
    this.#offsets.set(offsets);
    this.#stride = stride;
  }
}
