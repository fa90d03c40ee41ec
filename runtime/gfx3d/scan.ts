import type { Program } from './program';
import type { RenderState } from './render-state';
import { SPANS } from './spans';
import type { Target } from './target';
import { Field, VERTICES } from './vertices';

const { abs, ceil, max, min } = Math;

/** Most triangles are small, and wrongly predicted branches are much of their cost. So corners are sorted by place. */
const CORNERS = new Int32Array(3);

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

  const top = max(0, ceil(ay) | 0);
  const middle = ceil(by) | 0;
  const bottom = min(target.bottom, ceil(cy) | 0);
  const spans = SPANS;
  const ifLongIsRight = 0 - +(area < 0);
  const longSlope = (cx - ax) / (cy - ay);
  let shortX = ax;
  let shortY = ay;
  let shortSlope = (bx - ax) / (by - ay);
  let turn = middle;
  let length = 0;
  for (let y = max(top, target.top); y < bottom; y = (y + 1) | 0) {
    if (y >= turn) {
      shortX = bx;
      shortY = by;
      shortSlope = (cx - bx) / (cy - by);
      turn = bottom;
    }
    const long = ceil(ax + (y - ay) * longSlope) | 0;
    const short = ceil(shortX + (y - shortY) * shortSlope) | 0;
    const swap = (long ^ short) & ifLongIsRight;
    spans[length] = y;
    spans[(length + 1) | 0] = long ^ swap;
    spans[(length + 2) | 0] = short ^ swap;
    // An empty span is written over by the next.
    length = (length + ((((long ^ swap) - (short ^ swap)) >> 31) & 3)) | 0;
  }
  if (length === 0) return 0;

  const breadth = (abs(ax - bx) + abs(bx - cx) + abs(cx - ax)) / 2;
  const height = cy - ay;
  const size = ((breadth + height + abs(breadth - height)) / 2 + 1) | 0;
  const { setUp, drawSpans } = program.codeFor(state, a, b, c, coloured, size);
  setUp(state, target, a, b, c, coloured, max(0, min(ceil(ax) | 0, target.width)), top);
  return drawSpans(length);
}
