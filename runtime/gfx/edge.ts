import { max, min } from './integers';
import { HALF } from './line';
import { EDGE_SIZE, edgeEnd, edgeStart, trapezoid } from './loops/shapes';
import type { Pen } from './pen';
import { OUTSIDE, SCRATCH, loops, memory } from './pixel-memory';

const { abs } = Math;

/** The runs between two edges are listed for this many rows at a time. */
const ROWS = 256;
const twoEdges = new Float64Array(2 * EDGE_SIZE);
const runs = new Int32Array(2 * ROWS);
/** The same two lists in the pixel memory. The first counts doubles. */
const TWO_EDGES = SCRATCH / 2;
const RUNS = SCRATCH + 4 * EDGE_SIZE;

/** The pixels of `drawLine`, row by row, for shapes that include their edges. */
export class Edge {
  top = 0;
  bottom = 0;
  /** As `EDGE_SIZE` describes them. The columns are brought within the clip. */
  readonly #numbers = new Float64Array(EDGE_SIZE);

  set(pen: Pen, x1: number, y1: number, x2: number, y2: number): this {
    const numbers = this.#numbers;
    this.top = min(y1, y2);
    this.bottom = max(y1, y2);
    const run = (numbers[2] = y1 === y2 ? 0 : (x2 - x1) / (y2 - y1));
    const left = (numbers[3] = max(pen.left, min(pen.right, min(x1, x2))));
    const right = (numbers[4] = min(pen.right, max(pen.left, max(x1, x2) + 1)));
    const base = x1 - run * y1;
    if (y1 === y2) {
      numbers[0] = left;
      numbers[1] = right;
    } else if (abs(run) <= 1) {
      numbers[0] = base + HALF;
      numbers[1] = base + HALF + 1;
    } else {
      numbers[0] = base + 1 + run * (run > 0 ? -HALF : 1 - HALF);
      numbers[1] = numbers[0] + abs(run);
    }
    return this;
  }

  /** The first pixel of a row from `top` to `bottom`. */
  start(y: number): number {
    return edgeStart(this.#numbers, 0, y) | 0;
  }

  /** The pixel after the row's last. */
  end(y: number): number {
    return edgeEnd(this.#numbers, 0, y) | 0;
  }

  /** Paints this edge, another and all between them, in rows that both have and that the clip holds. */
  fillTo(pen: Pen, other: Edge, top: number, end: number): void {
    for (let first = top; first < end; first += ROWS) {
      const last = min(first + ROWS, end);
      const length = 2 * (last - first);
      const address = pen.locate(length);
      if (address === OUTSIDE) {
        this.#store(other, twoEdges, 0);
        trapezoid(twoEdges, 0, first, last, pen.stride, runs, 0);
        for (let i = 0; i < length; i += 2)
          if (runs[i] < runs[i + 1]) pen.block(runs[i], runs[i + 1] - runs[i], 1);
      } else {
        this.#store(other, memory.doubles, TWO_EDGES);
        loops.trapezoid(TWO_EDGES, first, last, pen.stride, RUNS);
        loops.runs(RUNS, RUNS + length, address, pen.colour);
      }
    }
  }

  #store(other: Edge, edges: Float64Array, at: number): void {
    for (let i = 0; i < EDGE_SIZE; i++) {
      edges[at + i] = this.#numbers[i];
      edges[at + EDGE_SIZE + i] = other.#numbers[i];
    }
  }
}
