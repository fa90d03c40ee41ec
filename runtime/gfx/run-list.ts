import { max } from './integers';
import type { Pen } from './pen';
import { OUTSIDE, SCRATCH, SCRATCH_WORDS, loops, memory } from './simd/pixel-memory';

const { imul } = Math;

/** The runs of a shape while it is worked out. A list is used again and again, so that drawing allocates nothing. */
export class RunList {
  /** Triples of row, first column and end column. */
  runs = new Int32Array(3 * 256);
  /** How many numbers of `runs` are in use. */
  length = 0;

  clear(): this {
    this.length = 0;
    return this;
  }

  /** Adds a run, unless it is empty. */
  add(y: number, from: number, to: number): void {
    if (from >= to) return;
    const { length } = this;
    if (length === this.runs.length) this.#grow();
    const { runs } = this;
    runs[length] = y;
    runs[length + 1] = from;
    runs[length + 2] = to;
    this.length = length + 3;
  }

  /** The same, but a run that meets the one before joins it. */
  join(y: number, from: number, to: number): void {
    const { runs } = this;
    const last = this.length - 3;
    if (last >= 0 && runs[last] === y && from >= runs[last + 1] && from <= runs[last + 2])
      runs[last + 2] = max(to, runs[last + 2]);
    else this.add(y, from, to);
  }

  /** Paints what the clip leaves of the shape, with its origin at (x, y). */
  paint(pen: Pen, x: number, y: number, dotted: boolean): void {
    const { runs, length } = this;
    if (dotted || length > SCRATCH_WORDS || pen.locate(length) === OUTSIDE)
      return paintSpans(pen, runs, length, x, y, dotted);
    const { words } = memory;
    for (let i = 0; i < length; i += 3) {
      words[SCRATCH + i] = runs[i];
      words[SCRATCH + i + 1] = runs[i + 1];
      words[SCRATCH + i + 2] = runs[i + 2];
    }
    paintResidentRuns(pen, SCRATCH, length, x, y);
  }

  #grow(): void {
    const { runs } = this;
    (this.runs = new Int32Array(2 * runs.length)).set(runs);
  }
}

/** Paints runs one by one, in any colour and on any surface. */
export function paintSpans(
  pen: Pen,
  runs: ArrayLike<number>,
  length: number,
  x: number,
  y: number,
  dotted: boolean,
): void {
  const { top, bottom } = pen;
  for (let i = 0; i < length; i += 3) {
    const row = y + runs[i];
    if (row >= top && row < bottom) pen.span(row, x + runs[i + 1], x + runs[i + 2], dotted);
  }
}

/** Paints runs that are in the pixel memory, as the surface is, in a colour that replaces pixels. */
export function paintResidentRuns(pen: Pen, address: number, length: number, x: number, y: number): void {
  const { left, top, right, bottom, stride, colour } = pen;
  const origin = (pen.surface.address + imul(y, stride) + x) | 0;
  loops.runs(address, address + length, origin, stride, left - x, top - y, right - x, bottom - y, colour);
}
