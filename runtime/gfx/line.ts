import { max, min } from './integers';
import type { Pen } from './pen';
import { LINE_FRACTION } from './simd/colour-loops';
import { OUTSIDE, SCRATCH, loops, memory } from './simd/pixel-memory';

const { abs, imul } = Math;

/** Rounds to the nearest pixel, and settles an exact tie the same way whatever the rounding error. */
const HALF = 0.5 + 1e-7;
/**
 * A shorter line gets the same pixels in fixed point: the error stays under 2^-12, and a value that is not
 * a tie is at least 2^-10 from one.
 */
const SHORT_LINE = 512;
const FIXED_HALF = (1 << (LINE_FRACTION - 1)) + (1 << (LINE_FRACTION - 11));

/**
 * Draws a line with both its ends. Each pixel is a function of its place along the line alone, so the clip
 * moves none, and the work never exceeds the clip's size.
 */
export function drawLine(pen: Pen, x1: number, y1: number, x2: number, y2: number): number {
  if (!pen.dotted && (x1 === x2 || y1 === y2))
    return pen.fill(min(x1, x2), min(y1, y2), max(x1, x2) + 1, max(y1, y2) + 1);
  const { left, top, right, bottom, stride } = pen;
  return abs(x2 - x1) > abs(y2 - y1)
    ? trace(pen, x1, y1, x2, y2, left, right, top, bottom, 1, stride)
    : trace(pen, y1, x1, y2, x2, top, bottom, left, right, stride, 1);
}

/** Draws the four sides of a rectangle that is `width + 1` by `height + 1` pixels. No pixel is hit twice. */
export function drawRect(pen: Pen, x: number, y: number, width: number, height: number): number {
  if (width < 0 || height < 0) return 0;
  if (width === 0 || height === 0) return drawLine(pen, x, y, x + width, y + height);
  if (!pen.dotted && pen.contains(x, y, x + width + 1, y + height + 1)) {
    const corner = y * pen.stride + x;
    pen.block(corner, width + 1, 1);
    if (height > 1) {
      pen.block(corner + pen.stride, 1, height - 1);
      pen.block(corner + pen.stride + width, 1, height - 1);
    }
    pen.block(corner + height * pen.stride, width + 1, 1);
    return 2 * (width + height);
  }
  const across = drawLine(pen, x, y, x + width, y) + drawLine(pen, x, y + height, x + width, y + height);
  if (height === 1) return across;
  const last = y + height - 1;
  return across + drawLine(pen, x, y + 1, x, last) + drawLine(pen, x + width, y + 1, x + width, last);
}

/** `u` is the axis on which the line is longer, and `v` the other. */
function trace(
  pen: Pen,
  u1: number,
  v1: number,
  u2: number,
  v2: number,
  uMin: number,
  uEnd: number,
  vMin: number,
  vEnd: number,
  uStep: number,
  vStep: number,
): number {
  const from = max(min(u1, u2), uMin);
  const to = min(max(u1, u2), uEnd - 1);
  if (from > to) return 0;
  const slope = u1 === u2 ? 0 : (v2 - v1) / (u2 - u1);
  const base = v1 - slope * u1 + HALF;
  let first = from | 0;
  let last = to | 0;
  if (slope !== 0 && !(within(v1, vMin, vEnd) && within(v2, vMin, vEnd))) {
    // This skips to just outside the places where the line crosses the clip's edges.
    const entry = (vMin - base) / slope;
    const exit = (vEnd - base) / slope;
    first = Math.min(to + 1, Math.max(from, Math.min(entry, exit) - 1)) | 0;
    last = Math.max(first - 1, Math.min(to, Math.max(entry, exit) + 2)) | 0;
  }
  while (first <= last && !within(base + slope * first, vMin, vEnd)) first++;
  while (first < last && !within(base + slope * last, vMin, vEnd)) last--;
  const count = last - first + 1;
  const address = !pen.dotted && count > 0 && abs(u2 - u1) < SHORT_LINE ? pen.locate(count) : OUTSIDE;
  if (address !== OUTSIDE) {
    const step = (slope * (1 << LINE_FRACTION)) | 0;
    const position = (imul(first - u1, step) + FIXED_HALF) | 0;
    loops.line((address + first * uStep + v1 * vStep) | 0, uStep, vStep, position, step, count, pen.colour);
    return count;
  }
  for (let u = first; u <= last; u++) {
    if (!pen.dotted || (u & 1) === 0) pen.plot(u * uStep + imul(base + slope * u, vStep));
  }
  return count;
}

function within(value: number, start: number, end: number): boolean {
  return value >= start && value < end;
}

/** The pixels of `drawLine`, row by row, for shapes that include their edges. */
export class Edge {
  top = 0;
  bottom = 0;
  /** The columns that the edge spans, brought within the clip. */
  #left = 0;
  #right = 0;
  /** A row starts at `#start + #run * y` and ends at `#end + #run * y`, rounded down. */
  #start = 0.5;
  #end = 0.5;
  #run = 0.5;

  set(pen: Pen, x1: number, y1: number, x2: number, y2: number): this {
    this.top = min(y1, y2);
    this.bottom = max(y1, y2);
    this.#left = max(pen.left, min(pen.right, min(x1, x2))) | 0;
    this.#right = min(pen.right, max(pen.left, max(x1, x2) + 1)) | 0;
    const run = (this.#run = y1 === y2 ? 0 : (x2 - x1) / (y2 - y1));
    const base = x1 - run * y1;
    if (y1 === y2) {
      this.#start = this.#left;
      this.#end = this.#right;
    } else if (abs(run) <= 1) {
      this.#start = base + HALF;
      this.#end = base + HALF + 1;
    } else {
      this.#start = base + 1 + run * (run > 0 ? -HALF : 1 - HALF);
      this.#end = this.#start + abs(run);
    }
    return this;
  }

  /** The first pixel of a row from `top` to `bottom`. */
  start(y: number): number {
    return column(this.#start + this.#run * y, this.#left, this.#right);
  }

  /** The pixel after the row's last. */
  end(y: number): number {
    return column(this.#end + this.#run * y, this.#left, this.#right);
  }

  /** Paints this edge, another and all between them, in rows that both have and that the clip holds. */
  fillTo(pen: Pen, other: Edge, top: number, end: number): void {
    if (top >= end) return;
    const address = pen.locate(end - top);
    if (address !== OUTSIDE) {
      this.#store(SCRATCH / 2);
      other.#store(SCRATCH / 2 + 1);
      return loops.trapezoid(
        SCRATCH,
        top,
        end,
        (address + imul(top, pen.stride)) | 0,
        pen.stride,
        pen.colour,
      );
    }
    for (let y = top; y < end; y++)
      pen.span(y, min(this.start(y), other.start(y)), max(this.end(y), other.end(y)), false);
  }

  #store(at: number): void {
    const { doubles } = memory;
    doubles[at] = this.#start;
    doubles[at + 2] = this.#end;
    doubles[at + 4] = this.#run;
    doubles[at + 6] = this.#left;
    doubles[at + 8] = this.#right;
  }
}

function column(x: number, left: number, right: number): number {
  return x < left ? left : x > right ? right : x | 0;
}
