import { GUARD, Outside, POLYGON, clipTriangle, cutEdge } from './clipping';
import { pinTarget } from './code/support';
import { type Program, programFor } from './program';
import { RenderState } from './render-state';
import { scan } from './scan';
import { DEPTH_SCALE, Target } from './target';
import { cacheTextures } from './texture-cache';
import { Field, RESERVED, STRIDE, VERTICES, copyVertex } from './vertices';

const { abs, ceil, floor } = Math;

/** Corners are snapped to this many steps in a pixel, which makes the area of a triangle exact. */
const SUBPIXELS = 256;

/** The program of the drawing call in progress. `prepare` sets it, so no result outlives a call through it. */
let program: Program;

/**
 * Draws triangles, rectangles and lines. A drawing call sets `target` and `state` and calls `prepare`, fills in
 * vertices (see `vertices.ts`) and calls `place` or `project` for each, and then draws.
 */
export class Rasteriser {
  readonly target = new Target();
  readonly state = new RenderState();
  /** The depths, from 0 to 1, of the near and far planes. */
  depthNear = 0;
  depthFar = 1;
  /** Counts the pixels that are covered, hidden or not. The caller resets it. */
  covered = 0;

  /** Must be called at the start of a drawing call, and after each change to `state` or to the target's pixels. */
  prepare(): void {
    program = programFor(this.state, this.target);
    cacheTextures(this.state.units);
    pinTarget(this.target);
  }

  /** Sets a vertex's position. By default x and y are plain pixels, with (0.5, 0.5) the centre of the first. */
  place(vertex: number, x: number, y: number, z = 0, w = 1): void {
    const V = VERTICES;
    V[vertex + Field.X] = x;
    V[vertex + Field.Y] = y;
    V[vertex + Field.Z] = z;
    V[vertex + Field.W] = w;
    this.project(vertex);
  }

  /** Works out where a vertex is on the screen, once its position has been written. */
  project(vertex: number): void {
    const V = VERTICES;
    const x = V[vertex + Field.X];
    const y = V[vertex + Field.Y];
    const z = V[vertex + Field.Z];
    const w = V[vertex + Field.W];
    let outside = 0;
    if (!(z >= 0 && w > 0)) outside |= Outside.Near;
    if (z > w) outside |= Outside.Far;
    if (!(x >= 0)) outside |= x >= -GUARD * w ? Outside.Left : Outside.Left | Outside.FarLeft;
    if (!(y >= 0)) outside |= y >= -GUARD * w ? Outside.Above : Outside.Above | Outside.FarAbove;
    if (x > this.target.width * w)
      outside |= x > GUARD * w ? Outside.Right | Outside.FarRight : Outside.Right;
    if (y > this.target.height * w)
      outside |= y > GUARD * w ? Outside.Below | Outside.FarBelow : Outside.Below;
    V[vertex + Field.Outside] = outside;
    this.#divide(vertex);
  }

  /**
   * Gives 1 if the screen shows a triangle's corners clockwise, and -1 if counter-clockwise. It gives 0 if the triangle
   * is culled or cannot cover a pixel, and then the other fields of its vertices need not be worked out.
   */
  winding(a: number, b: number, c: number): number {
    const V = VERTICES;
    const first = V[a + Field.Outside] | 0;
    const second = V[b + Field.Outside] | 0;
    const third = V[c + Field.Outside] | 0;
    if ((first & second & third) !== 0) return 0;
    const isWhole = ((first | second | third) & Outside.Cut) === 0;
    const area = isWhole ? screenArea(a, b, c) : homogeneousArea(a, b, c);
    const winding = area > 0 ? 1 : area < 0 ? -1 : 0;
    if (winding === this.state.cull) return 0;
    return isWhole && (fallsBetween(a, b, c, Field.ScreenX) || fallsBetween(a, b, c, Field.ScreenY))
      ? 0
      : winding;
  }

  triangle(a: number, b: number, c: number): void {
    if (this.winding(a, b, c) !== 0) this.draw(a, b, c);
  }

  /** Draws a triangle whose `winding` is not 0. */
  draw(a: number, b: number, c: number): void {
    const V = VERTICES;
    const planes = (V[a + Field.Outside] | V[b + Field.Outside] | V[c + Field.Outside]) & Outside.Cut;
    if (planes === 0) this.covered += scan(program, this, a, b, c, c);
    else this.#drawClipped(a, b, c, planes);
  }

  /**
   * Draws the upright rectangle between two opposite corners, whose w must be 1. It takes U from the corner on the
   * same side, V from the corner at the same height, and all else from `from`. It is never culled.
   */
  rectangle(from: number, to: number): void {
    const V = VERTICES;
    for (let corner = 0; corner < 4; corner++) {
      const vertex = RESERVED + corner * STRIDE;
      const side = corner === 1 || corner === 2 ? to : from;
      const level = corner < 2 ? from : to;
      copyVertex(from, vertex);
      V[vertex + Field.X] = V[side + Field.X];
      V[vertex + Field.U0] = V[side + Field.U0];
      V[vertex + Field.Y] = V[level + Field.Y];
      V[vertex + Field.V0] = V[level + Field.V0];
      this.project(vertex);
    }
    this.#drawReservedQuad();
  }

  /** Draws the one pixel in which a vertex lies. */
  point(vertex: number): void {
    this.line(vertex, vertex);
  }

  /** Draws a line one pixel wide, with the pixels of both its ends. */
  line(from: number, to: number): void {
    const V = VERTICES;
    const start = RESERVED + 4 * STRIDE;
    const end = start + STRIDE;
    copyVertex(from, start);
    copyVertex(to, end);
    for (let plane = Outside.Near; plane < Outside.Cut; plane <<= 1) {
      const isStartOut = (V[start + Field.Outside] & plane) !== 0;
      const isEndOut = (V[end + Field.Outside] & plane) !== 0;
      if (isStartOut && isEndOut) return;
      if (!isStartOut && !isEndOut) continue;
      const [inner, outer] = isStartOut ? [end, start] : [start, end];
      cutEdge(inner, outer, plane, outer);
      this.project(outer);
      V[outer + Field.Outside] &= ~plane;
    }
    const [x0, y0, x1, y1] = [start, end].flatMap((vertex) =>
      [Field.ScreenX, Field.ScreenY].map((field) => floor(V[vertex + field] + 0.5) + 0.5),
    );
    const isSteep = abs(y1 - y0) > abs(x1 - x0);
    const length = isSteep ? abs(y1 - y0) : abs(x1 - x0);
    const halfX = length === 0 ? 0.5 : (x1 - x0) / length / 2;
    const halfY = length === 0 ? 0 : (y1 - y0) / length / 2;
    for (let corner = 0; corner < 4; corner++) {
      const isEnd = corner === 1 || corner === 2;
      const aside = corner < 2 ? -0.5 : 0.5;
      const vertex = RESERVED + corner * STRIDE;
      copyVertex(isEnd ? end : start, vertex);
      const x = (isEnd ? x1 + halfX : x0 - halfX) + (isSteep ? aside : 0);
      const y = (isEnd ? y1 + halfY : y0 - halfY) + (isSteep ? 0 : aside);
      this.place(vertex, x, y, Math.min(1, Math.max(0, V[vertex + Field.Z] * V[vertex + Field.InverseW])));
    }
    this.#drawReservedQuad();
  }

  #drawReservedQuad(): void {
    this.draw(RESERVED, RESERVED + STRIDE, RESERVED + 2 * STRIDE);
    this.draw(RESERVED, RESERVED + 2 * STRIDE, RESERVED + 3 * STRIDE);
  }

  /** Screen coordinates are kept half a pixel short, so that whole numbers are the centres of pixels. */
  #divide(vertex: number): void {
    const V = VERTICES;
    const inverse = 1 / V[vertex + Field.W];
    const depth = this.depthNear + V[vertex + Field.Z] * inverse * (this.depthFar - this.depthNear);
    V[vertex + Field.ScreenX] = floor(V[vertex + Field.X] * inverse * SUBPIXELS + 0.5) / SUBPIXELS - 0.5;
    V[vertex + Field.ScreenY] = floor(V[vertex + Field.Y] * inverse * SUBPIXELS + 0.5) / SUBPIXELS - 0.5;
    V[vertex + Field.Depth] = depth * DEPTH_SCALE;
    V[vertex + Field.InverseW] = inverse;
  }

  #drawClipped(a: number, b: number, c: number, planes: number): void {
    const V = VERTICES;
    // A cut at the near plane can land outside the guard band, though no corner was.
    const count = clipTriangle(a, b, c, (planes & Outside.Near) === 0 ? planes : Outside.Cut);
    for (let i = 0; i < count; i++) {
      const vertex = POLYGON[i];
      this.#divide(vertex);
      const reach = abs(V[vertex + Field.ScreenX]) + abs(V[vertex + Field.ScreenY]);
      if (!(V[vertex + Field.W] > 0 && reach < 4 * GUARD)) return;
    }
    for (let i = 2; i < count; i++) {
      const third = POLYGON[i];
      this.covered += scan(program, this, POLYGON[0], POLYGON[i - 1], third, this.state.isFlat ? c : third);
    }
  }
}

/** Twice the area, which is positive if the corners run clockwise. */
function screenArea(a: number, b: number, c: number): number {
  const V = VERTICES;
  const x = V[a + Field.ScreenX];
  const y = V[a + Field.ScreenY];
  return (
    (V[b + Field.ScreenX] - x) * (V[c + Field.ScreenY] - y) -
    (V[c + Field.ScreenX] - x) * (V[b + Field.ScreenY] - y)
  );
}

/** It has the sign of the area on the screen, even when a corner lies behind the camera. */
function homogeneousArea(a: number, b: number, c: number): number {
  const V = VERTICES;
  const minor = (p: number, q: number): number =>
    V[p + Field.X] * V[q + Field.Y] - V[q + Field.X] * V[p + Field.Y];
  return V[a + Field.W] * minor(b, c) + V[b + Field.W] * minor(c, a) + V[c + Field.W] * minor(a, b);
}

/** Whether a triangle lies between two columns, or two rows, of pixel centres. */
function fallsBetween(a: number, b: number, c: number, field: Field): boolean {
  const V = VERTICES;
  const next = ceil(V[a + field]);
  return next === ceil(V[b + field]) && next === ceil(V[c + field]);
}
