import { Field, RESERVED, STRIDE, VERTICES as V } from './vertices';

/** The planes that a vertex can lie outside, as bits. */
export const enum Outside {
  Near = 1,
  Far = 2,
  /** Beyond the guard band, inside which the viewport needs no clipping of triangles. */
  FarLeft = 4,
  FarRight = 8,
  FarAbove = 16,
  FarBelow = 32,
  /** The bits of every plane that triangles are cut at. */
  Cut = 63,
  Left = 64,
  Right = 128,
  Above = 256,
  Below = 512,
}

/** The reach of the guard band from the viewport's corner, in pixels. */
export const GUARD = 8192;

/** The corners that `clipTriangle` leaves. */
export const POLYGON = new Int32Array(16);
const CORNERS = new Int32Array(POLYGON.length);
/** The vertices before this one are the corners of a rectangle or a line. */
const FIRST_MADE = RESERVED + 6 * STRIDE;

/** Positive on the inner side of a plane. */
export function distance(vertex: number, plane: Outside): number {
  const w = V[vertex + Field.W];
  if (plane === Outside.Near) return V[vertex + Field.Z];
  if (plane === Outside.Far) return w - V[vertex + Field.Z];
  const along = V[vertex + (plane <= Outside.FarRight ? Field.X : Field.Y)];
  return GUARD * w + (plane === Outside.FarLeft || plane === Outside.FarAbove ? along : -along);
}

/** Writes the point where an edge meets a plane. It starts from the inner end, so that neighbours agree on it. */
export function cutEdge(inner: number, outer: number, plane: Outside, to: number): void {
  const before = distance(inner, plane);
  const share = before / (before - distance(outer, plane));
  for (let field = 0; field < STRIDE; field++)
    V[to + field] = V[inner + field] + (V[outer + field] - V[inner + field]) * share;
}

/** Cuts a triangle at the given planes, and returns how many corners are left in `POLYGON`. */
export function clipTriangle(a: number, b: number, c: number, planes: number): number {
  POLYGON[0] = a;
  POLYGON[1] = b;
  POLYGON[2] = c;
  let count = 3;
  let made = FIRST_MADE;
  for (let plane = Outside.Near; plane < Outside.Cut && count >= 3; plane <<= 1) {
    if ((planes & plane) === 0) continue;
    const corners = count;
    for (let i = 0; i < corners; i++) CORNERS[i] = POLYGON[i];
    count = 0;
    let cuts = 0;
    let previous = CORNERS[corners - 1];
    let wasInside = distance(previous, plane) >= 0;
    for (let i = 0; i < corners; i++) {
      const vertex = CORNERS[i];
      const isInside = distance(vertex, plane) >= 0;
      if (isInside !== wasInside) {
        // A convex polygon meets a plane twice. More comes only from rounding, on one too thin to show.
        if (++cuts > 2) return 0;
        cutEdge(isInside ? vertex : previous, isInside ? previous : vertex, plane, made);
        POLYGON[count++] = made;
        made += STRIDE;
      }
      if (isInside) POLYGON[count++] = vertex;
      previous = vertex;
      wasInside = isInside;
    }
  }
  return count;
}
