import type { Pen } from './pen';

const { max, min } = Math;

/** `#dots` is painted this many pixels at a time, since a turn of a loop costs as much as four of them. */
const BATCH = 16;
const FURTHEST_DOT = 0xffff;

/** A small shape of one colour, such as a letter, a word or a circle's outline, kept to be painted again. */
export class Stencil {
  /** Triples of row, first column and end column. */
  readonly runs: number[] = [];
  /** A box that holds the runs and the origin. */
  #left = 0;
  #top = 0;
  #right = 0;
  #bottom = 0;
  /** Each pixel's distance from the box's corner on a surface of `#stride`, two to an element. */
  #dots = new Int32Array(0);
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

  include({ runs }: Stencil, x: number): void {
    for (let i = 0; i < runs.length; i += 3) this.add(runs[i], x + runs[i + 1], x + runs[i + 2]);
  }

  /** The fast way for a thin shape. It declines if the clip cuts the shape or the colour must be blended. */
  paintWhole(pen: Pen, x: number, y: number): boolean {
    const { stride } = pen;
    const left = x + this.#left;
    const top = y + this.#top;
    if (left < pen.left || top < pen.top || x + this.#right > pen.right || y + this.#bottom > pen.bottom)
      return false;
    if (!pen.replaces || (stride !== this.#stride && !this.#layOut(stride))) return false;
    this.#lastStride = stride;
    paintDots(pen.pixels, this.#dots, top * stride + left, pen.colour);
    return true;
  }

  /** Paints a solid shape, or any shape under any clip. */
  paintRuns(pen: Pen, x: number, y: number, dotted: boolean): void {
    if (x + this.#right <= pen.left || x + this.#left >= pen.right) return;
    const { runs } = this;
    const { top, bottom } = pen;
    for (let i = 0; i < runs.length; i += 3) {
      const row = y + runs[i];
      if (row >= top && row < bottom) pen.span(row, x + runs[i + 1], x + runs[i + 2], dotted);
    }
  }

  #layOut(stride: number): boolean {
    const repeated = stride === this.#lastStride;
    this.#lastStride = stride;
    if (!repeated || (this.#bottom - this.#top) * stride > FURTHEST_DOT) return false;
    const { runs } = this;
    const dots: number[] = [];
    for (let i = 0; i < runs.length; i += 3) {
      for (let x = runs[i + 1]; x < runs[i + 2]; x++)
        dots.push((runs[i] - this.#top) * stride + x - this.#left);
    }
    while (dots.length % BATCH !== 0) dots.push(dots[0]);
    this.#dots = new Int32Array(new Uint16Array(dots).buffer);
    this.#stride = stride;
    return true;
  }
}

function paintDots(pixels: Int32Array, dots: Int32Array, corner: number, colour: number): void {
  // The mask changes nothing. It tells the compiler that the sums below cannot overflow.
  const at = corner & 0xfffffff;
  for (let i = 0; i < dots.length; i += BATCH / 2) {
    const a = dots[i],
      b = dots[i + 1],
      c = dots[i + 2],
      d = dots[i + 3];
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
    const e = dots[i + 4],
      f = dots[i + 5],
      g = dots[i + 6],
      h = dots[i + 7];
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
