import { max, min } from './integers';
import { drawLine } from './line';
import { EDGE_SIZE, edgeEnd, edgeStart, setEdge } from './loops/shapes';
import type { Pen } from './pen';
import { RunList, paintRuns } from './run-list';

/** A polygon with more sides than this gets arrays of its own, and is sorted by the host, which is slow to start. */
const FEW = 32;
/** Runs are painted once their list has this many numbers. */
const BATCH = 768;

/** The sides of a polygon, each with the pixels of `drawLine`. */
class Sides {
  readonly #edges: Float64Array;
  /** The first and the last row of each. */
  readonly #rows: Int32Array;
  /** The sides that the present row meets, from the left, and the first pixel of each side in that row. */
  readonly #met: Int32Array;
  readonly #starts: Int32Array;
  #metCount = 0;
  #count = 0;

  constructor(capacity: number) {
    this.#edges = new Float64Array(capacity * EDGE_SIZE);
    this.#rows = new Int32Array(2 * capacity);
    this.#met = new Int32Array(capacity);
    this.#starts = new Int32Array(capacity);
  }

  /** Returns the work: the pixels, and each side once for each row. */
  draw(pen: Pen, corners: readonly number[], filled: boolean): number {
    const count = (this.#count = corners.length >> 1);
    let top = pen.bottom;
    let bottom = pen.top;
    for (let side = 0, last = corners.length - 2; side < count; last = 2 * side++) {
      const y1 = corners[last + 1];
      const y2 = corners[2 * side + 1];
      setEdge(this.#edges, side * EDGE_SIZE, corners[last], y1, corners[2 * side], y2, pen.left, pen.right);
      // A row just outside the clip stands for all those beyond it.
      const first = (this.#rows[2 * side] = max(pen.top - 1, min(min(y1, y2), pen.bottom)) | 0);
      const final = (this.#rows[2 * side + 1] = max(pen.top - 1, min(max(y1, y2), pen.bottom)) | 0);
      top = min(top, max(first, pen.top));
      bottom = max(bottom, min(final + 1, pen.bottom));
    }
    let work = count * max(0, bottom - top);
    for (let y = top; y < bottom;) {
      const end = this.#meet(y, bottom);
      if (this.#metCount === 2) work += this.#addBand(y, end, filled);
      else for (let row = y; row < end; row++) work += this.#addRow(pen, row, filled);
      y = end;
    }
    flush(pen);
    return work;
  }

  /** Finds the sides that a row meets. Returns the next row that meets others, or `end` if that is sooner. */
  #meet(y: number, end: number): number {
    const rows = this.#rows;
    let met = 0;
    for (let side = 0; side < this.#count; side++) {
      const first = rows[2 * side];
      const final = rows[2 * side + 1];
      if (final < y) continue;
      if (first <= y) this.#met[met++] = side;
      end = min(end, first > y ? first : final + 1);
    }
    this.#metCount = met;
    return end;
  }

  /** Most rows meet two sides, which need no sorting. Returns the number of pixels. */
  #addBand(top: number, end: number, filled: boolean): number {
    const edges = this.#edges;
    const one = this.#met[0] * EDGE_SIZE;
    const other = this.#met[1] * EDGE_SIZE;
    let pixels = 0;
    for (let y = top; y < end; y++) {
      const start = edgeStart(edges, one, y) | 0;
      const otherStart = edgeStart(edges, other, y) | 0;
      const stop = edgeEnd(edges, one, y) | 0;
      const otherStop = edgeEnd(edges, other, y) | 0;
      let from = min(start, otherStart);
      const to = max(stop, otherStop);
      pixels += to - from;
      if (!filled && min(stop, otherStop) < max(start, otherStart)) {
        draft.add(y, from, min(stop, otherStop));
        from = max(start, otherStart);
        pixels -= from - min(stop, otherStop);
      }
      draft.add(y, from, to);
    }
    return pixels;
  }

  #sort(y: number): void {
    const met = this.#met;
    const starts = this.#starts;
    const count = this.#metCount;
    for (let i = 0; i < count; i++) starts[met[i]] = edgeStart(this.#edges, met[i] * EDGE_SIZE, y);
    if (count > FEW) return sortBy(met.subarray(0, count), starts);
    for (let i = 1; i < count; i++) {
      const side = met[i];
      let at = i;
      for (; at > 0 && starts[met[at - 1]] > starts[side]; at--) met[at] = met[at - 1];
      met[at] = side;
    }
  }

  /** Returns the number of pixels. */
  #addRow(pen: Pen, y: number, filled: boolean): number {
    if (draft.length >= BATCH) flush(pen);
    this.#sort(y);
    let pixels = 0;
    let from = 0;
    let to = 0;
    let inside = false;
    for (let i = 0; i < this.#metCount; i++) {
      const side = this.#met[i];
      const start = this.#starts[side];
      if (!inside && start > to) {
        draft.add(y, from, to);
        pixels += to - from;
        from = to = start;
      }
      to = max(to, edgeEnd(this.#edges, side * EDGE_SIZE, y) | 0);
      if (filled && y < this.#rows[2 * side + 1]) inside = !inside;
    }
    draft.add(y, from, to);
    return pixels + to - from;
  }
}

const fewSides = new Sides(FEW);
const draft = new RunList();

function sortBy(sides: Int32Array, starts: Int32Array): void {
  sides.sort((a, b) => starts[a] - starts[b]);
}

function flush(pen: Pen): void {
  paintRuns(pen, draft.runs, draft.length, 0, 0, false);
  draft.clear();
}

/**
 * Draws a closed polygon's sides and, if `filled`, its inside by the even-odd rule. No pixel is hit twice.
 * `corners` has the x and the y of each.
 */
export function drawPolygon(pen: Pen, corners: readonly number[], filled: boolean): number {
  const { length } = corners;
  if (filled || !pen.dotted)
    return (length > 2 * FEW ? new Sides(length >> 1) : fewSides).draw(pen, corners, filled);
  let work = 0;
  for (let at = 0, last = length - 2; at < length; last = at, at += 2)
    work += drawLine(pen, corners[last], corners[last + 1], corners[at], corners[at + 1]);
  return work;
}
