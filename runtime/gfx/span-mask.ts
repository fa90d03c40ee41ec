import type { Pen } from './pen';

const { imul, max, min } = Math;

/** `#offsets` is painted this many pixels at a time, since a turn of a loop costs as much as four of them. */
const BATCH = 16;
const LARGEST_OFFSET = 0xffff;

/** A small shape of one colour, such as a letter, a word or a circle's outline, kept to be painted again. */
export class SpanMask {
  /** Triples of row, first column and end column. */
  readonly runs: number[] = [];
  /** A box that holds the runs and the origin. */
  #left = 0;
  #top = 0;
  #right = 0;
  #bottom = 0;
  /** Each pixel's distance from the box's corner on a surface of `#stride`, two to an element. */
  #offsets = new Int32Array(0);
  #stride = 0;
  /** A surface of another width is laid out for only when it comes twice in a row. */
  #lastStride = 0;

  /** Adds a run, unless it is empty. One that meets the run before joins it. */
  add(y: number, from: number, to: number): void {
    if (from >= to) return;
    const { runs } = this;
    const last = runs.length - 3;
    if (last >= 0 && runs[last] === y && from >= runs[last + 1] && from <= runs[last + 2]) {
      runs[last + 2] = max(to, runs[last + 2]);
    } else {
      runs.push(y, from, to);
    }
    this.#left = min(this.#left, from);
    this.#top = min(this.#top, y);
    this.#right = max(this.#right, to);
    this.#bottom = max(this.#bottom, y + 1);
  }

  include({ runs }: SpanMask, x: number): void {
    for (let i = 0; i < runs.length; i += 3) this.add(runs[i], x + runs[i + 1], x + runs[i + 2]);
  }

  /** The fast way for a thin shape. It declines if the clip cuts the shape or the colour must be blended. */
  paintWhole(pen: Pen, x: number, y: number): boolean {
    const { stride } = pen;
    const left = x + this.#left;
    const top = y + this.#top;
    if (!pen.contains(left, top, x + this.#right, y + this.#bottom)) return false;
    if (!pen.replaces || (stride !== this.#stride && !this.#layOut(stride))) return false;
    this.#lastStride = stride;
    paintPixels(pen.pixels, this.#offsets, top * stride + left, pen.colour);
    return true;
  }

  /** Paints a solid shape, or any shape under any clip. */
  paintRuns(pen: Pen, x: number, y: number, dotted: boolean): void {
    if (x + this.#right <= pen.left || x + this.#left >= pen.right) return;
    const { runs } = this;
    const { top, bottom, stride } = pen;
    if (!dotted && pen.contains(x + this.#left, y + this.#top, x + this.#right, y + this.#bottom)) {
      const origin = y * stride + x;
      for (let i = 0; i < runs.length; i += 3) {
        const from = runs[i + 1];
        pen.run((origin + imul(runs[i], stride) + from) | 0, (runs[i + 2] - from) | 0);
      }
      return;
    }
    for (let i = 0; i < runs.length; i += 3) {
      const row = y + runs[i];
      if (row >= top && row < bottom) pen.span(row, x + runs[i + 1], x + runs[i + 2], dotted);
    }
  }

  #layOut(stride: number): boolean {
    const repeated = stride === this.#lastStride;
    this.#lastStride = stride;
    if (!repeated || (this.#bottom - this.#top) * stride > LARGEST_OFFSET) return false;
    const { runs } = this;
    const offsets: number[] = [];
    for (let i = 0; i < runs.length; i += 3) {
      for (let x = runs[i + 1]; x < runs[i + 2]; x++)
        offsets.push((runs[i] - this.#top) * stride + x - this.#left);
    }
    while (offsets.length % BATCH !== 0) offsets.push(offsets[0]);
    this.#offsets = new Int32Array(new Uint16Array(offsets).buffer);
    this.#stride = stride;
    return true;
  }
}

function paintPixels(pixels: Int32Array, offsets: Int32Array, corner: number, colour: number): void {
  // The mask changes nothing. It tells the compiler that the sums below cannot overflow.
  const at = corner & 0xfffffff;
  for (let i = 0; i < offsets.length; i += BATCH / 2) {
    const a = offsets[i],
      b = offsets[i + 1],
      c = offsets[i + 2],
      d = offsets[i + 3];
    pixels[at + (a & 0xffff)] =
      pixels[at + (a >>> 16)] =
      pixels[at + (b & 0xffff)] =
      pixels[at + (b >>> 16)] =
        colour;
    pixels[at + (c & 0xffff)] =
      pixels[at + (c >>> 16)] =
      pixels[at + (d & 0xffff)] =
      pixels[at + (d >>> 16)] =
        colour;
    const e = offsets[i + 4],
      f = offsets[i + 5],
      g = offsets[i + 6],
      h = offsets[i + 7];
    pixels[at + (e & 0xffff)] =
      pixels[at + (e >>> 16)] =
      pixels[at + (f & 0xffff)] =
      pixels[at + (f >>> 16)] =
        colour;
    pixels[at + (g & 0xffff)] =
      pixels[at + (g >>> 16)] =
      pixels[at + (h & 0xffff)] =
      pixels[at + (h >>> 16)] =
        colour;
  }
}
