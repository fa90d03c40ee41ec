import { max, min } from './integers';
import type { Pen } from './pen';
import { OUTSIDE, SCRATCH, SCRATCH_WORDS, loops, memory } from './pixel-memory';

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

  #grow(): void {
    const { runs } = this;
    (this.runs = new Int32Array(2 * runs.length)).set(runs);
  }
}

/** Paints what the clip leaves of a shape's runs, with their origin at (x, y). */
export function paintRuns(
  pen: Pen,
  runs: Int32Array,
  length: number,
  x: number,
  y: number,
  dotted: boolean,
): void {
  const { left, top, right, bottom, stride } = pen;
  const address = dotted || length > SCRATCH_WORDS ? OUTSIDE : pen.locate(length);
  const { words } = memory;
  let end = SCRATCH;
  for (let i = 0; i < length; i += 3) {
    const row = y + runs[i];
    if (row < top || row >= bottom) continue;
    if (address === OUTSIDE) {
      pen.span(row, x + runs[i + 1], x + runs[i + 2], dotted);
      continue;
    }
    const from = max(x + runs[i + 1], left);
    const to = min(x + runs[i + 2], right);
    if (from >= to) continue;
    words[end++] = imul(row, stride) + from;
    words[end++] = imul(row, stride) + to;
  }
  if (end !== SCRATCH) loops.runs(SCRATCH, end, address, pen.colour);
}
