import { max, min } from './integers';
import type { Pen } from './pen';
import { HALF, LINE_FRACTION, line } from './loops/shapes';
import { OUTSIDE, loops } from './pixel-memory';

const { abs, imul } = Math;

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
  if (pen.replaces && !pen.dotted && count > 0 && abs(u2 - u1) < SHORT_LINE) {
    const address = pen.locate(count);
    const at = (first * uStep + v1 * vStep) | 0;
    const step = (slope * (1 << LINE_FRACTION)) | 0;
    const position = (imul(first - u1, step) + FIXED_HALF) | 0;
    if (address === OUTSIDE) line(pen.pixels, at, uStep, vStep, position, step, count, pen.colour);
    else loops.line(address + at, uStep, vStep, position, step, count, pen.colour);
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
