import { max, min } from './integers';
import type { Pen } from './pen';
import { type RunList, paintRuns } from './run-list';
import { DOT_BATCH } from './loops/shapes';
import { OUTSIDE, copyRegion, loops } from './pixel-memory';

const { imul } = Math;

/** A shape whose runs have fewer pixels than this on average is painted as dots, which take no decisions. */
const THIN_RUN = 6;
const FARTHEST_DOT = 0xffff;
/** A shape is laid out in the pixel memory when it has been painted this often without that. */
const USES_TO_LAY_OUT = 3;
/** It is laid out anew after this many uses in a row on surfaces of another width. */
const USES_TO_CHANGE = 64;

/** A small shape of one colour, such as a letter, a word or a circle, kept to be painted again. */
export class SpanMask {
  /** Triples of row, first column and end column. */
  readonly runs: Int32Array;
  /** A box that holds the runs and the origin. */
  #left = 0;
  #top = 0;
  #right = 0;
  #bottom = 0;
  /** The width of the surfaces that it is laid out for, or zero. */
  #stride = 0;
  /** Where its lists are: one of runs if `#singles` is OUTSIDE, and otherwise one of pairs and one of single pixels. */
  #first = 0;
  #singles = 0;
  #end = 0;
  #misses = 0;

  constructor({ runs, length }: RunList) {
    this.runs = runs.slice(0, length);
    for (let i = 0; i < length; i += 3) {
      this.#top = min(this.#top, runs[i]);
      this.#bottom = max(this.#bottom, runs[i] + 1);
      this.#left = min(this.#left, runs[i + 1]);
      this.#right = max(this.#right, runs[i + 2]);
    }
  }

  /** The fast way. It declines if the clip cuts the shape, or if the colour must be blended. */
  paintWhole(pen: Pen, x: number, y: number): boolean {
    const { stride } = pen;
    const { address } = pen.surface;
    const left = x + this.#left;
    const top = y + this.#top;
    if (address === OUTSIDE || !pen.replaces || !pen.contains(left, top, x + this.#right, y + this.#bottom))
      return false;
    if (stride !== this.#stride && !this.#layOut(stride)) return false;
    this.#misses = 0;
    const corner = (address + imul(top, stride) + left) | 0;
    if (this.#singles === OUTSIDE) loops.runs(this.#first, this.#end, corner, pen.colour);
    else loops.dots(this.#first << 1, this.#singles << 1, this.#end << 1, corner, pen.colour);
    return true;
  }

  /** Paints it under any clip, in any colour and stroke. */
  paintClipped(pen: Pen, x: number, y: number, dotted: boolean): void {
    if (x + this.#right <= pen.left || x + this.#left >= pen.right) return;
    if (y + this.#bottom <= pen.top || y + this.#top >= pen.bottom) return;
    paintRuns(pen, this.runs, this.runs.length, x, y, dotted);
  }

  evict(): void {
    this.#stride = 0;
  }

  #layOut(stride: number): boolean {
    if (++this.#misses < (this.#stride === 0 ? USES_TO_LAY_OUT : USES_TO_CHANGE)) return false;
    const { runs } = this;
    const edges: number[] = [];
    let pixels = 0;
    for (let i = 0; i < runs.length; i += 3) {
      const row = (runs[i] - this.#top) * stride - this.#left;
      edges.push(row + runs[i + 1], row + runs[i + 2]);
      pixels += runs[i + 2] - runs[i + 1];
    }
    const isThin =
      2 * pixels < THIN_RUN * edges.length && (this.#bottom - this.#top) * stride <= FARTHEST_DOT;
    const [pairs, singles] = isThin ? dotsOf(edges) : [[], []];
    const list = isThin ? new Int32Array(new Uint16Array(pairs.concat(singles)).buffer) : edges;
    const address = copyRegion.admit(this, list);
    if (address === OUTSIDE) return false;
    this.#first = address;
    this.#singles = isThin ? address + (pairs.length >> 1) : OUTSIDE;
    this.#end = address + list.length;
    this.#stride = stride;
    return true;
  }
}

/** Covers runs with pairs of pixels and single ones, in whole batches. Painting a pixel again does no harm. */
function dotsOf(edges: readonly number[]): [pairs: number[], singles: number[]] {
  const pairs: number[] = [];
  const singles: number[] = [];
  for (let i = 0; i < edges.length; i += 2) {
    const last = edges[i + 1] - 1;
    if (edges[i] === last) singles.push(last);
    else for (let at = edges[i]; at <= last; at += 2) pairs.push(min(at, last - 1));
  }
  for (const list of [pairs, singles]) while (list.length % DOT_BATCH !== 0) list.push(list[0]);
  return [pairs, singles];
}
