import { max, min } from './integers';
import type { Pen } from './pen';
import { type RunList, paintResidentRuns, paintSpans } from './run-list';
import { DOT_BATCH } from './simd/colour-loops';
import { OUTSIDE, copyRegion, loops } from './simd/pixel-memory';

const { imul } = Math;

const LARGEST_DOT = 0xffff;
/** A shape is copied to the pixel memory when it has been painted this often. */
const USES_TO_COPY = 3;
/** Its pixels are listed anew after this many uses in a row on surfaces of another width. */
const MISSES_TO_CHANGE = 64;

/** A small shape of one colour, such as a letter, a word or a circle's outline, kept to be painted again. */
export class SpanMask {
  /** Triples of row, first column and end column. */
  readonly runs: number[] = [];
  /** A box that holds the runs and the origin. */
  #left = 0;
  #top = 0;
  #right = 0;
  #bottom = 0;
  /** The copy of `runs` in the pixel memory. */
  #runsAddress = OUTSIDE;
  #uses = 0;
  /** Where the pixel memory lists each pixel's distance from the box's corner, on a surface of `#stride`. */
  #pairs = 0;
  #singles = 0;
  #end = 0;
  #stride = 0;
  /** How often in a row it has been painted on surfaces of another width. */
  #misses = 0;

  constructor({ runs, length }: RunList) {
    for (let i = 0; i < length; i += 3) {
      this.runs.push(runs[i], runs[i + 1], runs[i + 2]);
      this.#top = min(this.#top, runs[i]);
      this.#bottom = max(this.#bottom, runs[i] + 1);
      this.#left = min(this.#left, runs[i + 1]);
      this.#right = max(this.#right, runs[i + 2]);
    }
  }

  /** The fast way for a thin shape. It declines if the clip cuts the shape or the colour must be blended. */
  paintWhole(pen: Pen, x: number, y: number): boolean {
    const { stride } = pen;
    const { address } = pen.surface;
    if (address === OUTSIDE || !pen.replaces) return false;
    const left = x + this.#left;
    const top = y + this.#top;
    if (!pen.contains(left, top, x + this.#right, y + this.#bottom)) return false;
    if (stride !== this.#stride && !this.#layOut(stride)) return false;
    this.#misses = 0;
    loops.dots(this.#pairs, this.#singles, this.#end, (address + imul(top, stride) + left) | 0, pen.colour);
    return true;
  }

  /** Paints a solid shape, or any shape under any clip. */
  paintRuns(pen: Pen, x: number, y: number, dotted: boolean): void {
    if (x + this.#right <= pen.left || x + this.#left >= pen.right) return;
    if (y + this.#bottom <= pen.top || y + this.#top >= pen.bottom) return;
    const { runs } = this;
    const isPlain = !dotted && pen.replaces && pen.surface.address !== OUTSIDE;
    if (isPlain && (this.#runsAddress !== OUTSIDE || this.#copy()))
      paintResidentRuns(pen, this.#runsAddress, runs.length, x, y);
    else paintSpans(pen, runs, runs.length, x, y, dotted);
  }

  evict(): void {
    this.#runsAddress = OUTSIDE;
    this.#uses = this.#stride = 0;
  }

  #copy(): boolean {
    if (++this.#uses >= USES_TO_COPY) this.#runsAddress = copyRegion.admit(this, this.runs);
    return this.#runsAddress !== OUTSIDE;
  }

  #layOut(stride: number): boolean {
    if (++this.#misses < (this.#stride === 0 ? USES_TO_COPY : MISSES_TO_CHANGE)) return false;
    if ((this.#bottom - this.#top) * stride > LARGEST_DOT) return false;
    const { runs } = this;
    const pairs: number[] = [];
    const singles: number[] = [];
    for (let i = 0; i < runs.length; i += 3) {
      const start = (runs[i] - this.#top) * stride + runs[i + 1] - this.#left;
      const length = runs[i + 2] - runs[i + 1];
      if (length === 1) singles.push(start);
      else for (let x = 0; x < length; x += 2) pairs.push(start + min(x, length - 2));
    }
    // Painting a pixel again does no harm.
    for (const list of [pairs, singles]) while (list.length % DOT_BATCH !== 0) list.push(list[0]);
    const address = copyRegion.admit(this, new Int32Array(new Uint16Array(pairs.concat(singles)).buffer));
    if (address === OUTSIDE) return false;
    this.#pairs = address;
    this.#singles = address + (pairs.length >> 1);
    this.#end = this.#singles + (singles.length >> 1);
    this.#stride = stride;
    return true;
  }
}
