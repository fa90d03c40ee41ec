import type { Program } from './program';
import type { RenderState } from './render-state';
import type { Target } from './target';
import { Field, VERTICES } from './vertices';

const { abs, ceil, imul, max, min } = Math;

// Most triangles are small, and wrongly predicted branches are much of their cost. So corners are sorted, and edges
// chosen, by their places in these scratch arrays.
const CORNERS = new Int32Array(3);
/** The left and then the right edge of the upper half, and the same for the lower half. */
const EDGES = new Float64Array(12);
/** An edge is the x and y of its upper end, and its slope. */
const EDGE = 3;
const HALF = 2 * EDGE;

/**
 * Draws a triangle, and returns how many pixels it covers. It covers a pixel whose centre is inside it, or on its top
 * or left edge. An edge is always followed from its upper end, so two triangles that share it agree on every pixel.
 * @param coloured The vertex whose colour a flat triangle has.
 */
export function scan(
  program: Program,
  { state, target }: { readonly state: RenderState; readonly target: Target },
  p: number,
  q: number,
  r: number,
  coloured: number,
): number {
  const corners = CORNERS;
  const edges = EDGES;
  const V = VERTICES;
  const isQAboveP = +(V[q + Field.ScreenY] < V[p + Field.ScreenY]);
  const isRAboveP = +(V[r + Field.ScreenY] < V[p + Field.ScreenY]);
  const isRAboveQ = +(V[r + Field.ScreenY] < V[q + Field.ScreenY]);
  corners[isQAboveP + isRAboveP] = p;
  corners[1 - isQAboveP + isRAboveQ] = q;
  corners[2 - isRAboveP - isRAboveQ] = r;
  const a = corners[0];
  const b = corners[1];
  const c = corners[2];
  const ax = V[a + Field.ScreenX];
  const ay = V[a + Field.ScreenY];
  const bx = V[b + Field.ScreenX];
  const by = V[b + Field.ScreenY];
  const cx = V[c + Field.ScreenX];
  const cy = V[c + Field.ScreenY];
  const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
  if (area === 0) return 0;
  const short = EDGE * +(area > 0);
  const long = EDGE - short;
  edges[long] = edges[HALF + long] = edges[short] = ax;
  edges[long + 1] = edges[HALF + long + 1] = edges[short + 1] = ay;
  edges[long + 2] = edges[HALF + long + 2] = (cx - ax) / (cy - ay);
  edges[short + 2] = (bx - ax) / (by - ay);
  edges[HALF + short] = bx;
  edges[HALF + short + 1] = by;
  edges[HALF + short + 2] = (cx - bx) / (cy - by);

  const breadth = (abs(ax - bx) + abs(bx - cx) + abs(cx - ax)) / 2;
  const height = cy - ay;
  const size = ((breadth + height + abs(breadth - height)) / 2 + 1) | 0;
  const top = max(0, ceil(ay) | 0);
  const { setUp, drawSpan } = program.codeFor(state, a, b, c, coloured, size);
  setUp(state, a, b, c, coloured, max(0, min(ceil(ax) | 0, target.width)), top);

  const middle = ceil(by) | 0;
  const bottom = min(target.bottom, ceil(cy) | 0);
  let covered = 0;
  for (let y = max(top, target.top); y < bottom; y = (y + 1) | 0) {
    const edge = ((middle - y - 1) >> 31) & HALF;
    const first = max(0, ceil(edges[edge] + (y - edges[edge + 1]) * edges[edge + 2]) | 0);
    const after = min(target.width, ceil(edges[edge + 3] + (y - edges[edge + 4]) * edges[edge + 5]) | 0);
    const x = max(first, target.left);
    const end = min(after, target.right);
    if (x >= end) continue;
    covered = (covered + end - x) | 0;
    drawSpan((target.origin + imul(y, target.stride)) | 0, y, x, end, first, after);
  }
  return covered;
}
