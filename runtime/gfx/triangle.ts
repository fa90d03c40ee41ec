import { max, min } from './integers';
import { EDGE_SIZE, triangle } from './loops/shapes';
import type { Pen } from './pen';
import { OUTSIDE, SCRATCH, loops } from './pixel-memory';

/** The runs are listed for this many rows at a time. */
const ROWS = 256;
const edges = new Float64Array(3 * EDGE_SIZE);
const runs = new Int32Array(2 * ROWS);
/** The same two lists in the pixel memory. The first counts doubles. */
const EDGES = SCRATCH / 2;
const RUNS = SCRATCH + 2 * edges.length;

/** Fills a triangle, with the lines between its corners. */
export function fillTriangle(
  pen: Pen,
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  x3: number,
  y3: number,
): number {
  if (y1 > y2) return fillTriangle(pen, x2, y2, x1, y1, x3, y3);
  if (y2 > y3) return fillTriangle(pen, x1, y1, x3, y3, x2, y2);
  const least = min(x1, min(x2, x3));
  const area = pen.area(least, y1, max(x1, max(x2, x3)) + 1 - least, y3 + 1 - y1);
  if (area === 0) return 0;
  const { left, right, stride } = pen;
  const bottom = min(y3 + 1, pen.bottom) | 0;
  for (let top = max(y1, pen.top) | 0; top < bottom; top += ROWS) {
    const end = min(top + ROWS, bottom);
    const length = 2 * (end - top);
    const address = pen.locate(length);
    if (address === OUTSIDE) {
      triangle(edges, 0, x1, y1, x2, y2, x3, y3, left, top, right, end, stride, runs, 0);
      for (let i = 0; i < length; i += 2)
        if (runs[i] < runs[i + 1]) pen.block(runs[i], runs[i + 1] - runs[i], 1);
    } else {
      loops.triangle(EDGES, x1, y1, x2, y2, x3, y3, left, top, right, end, stride, RUNS);
      loops.runs(RUNS, RUNS + length, address, pen.colour);
    }
  }
  return area >> 1;
}
