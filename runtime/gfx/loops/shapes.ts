// The loops that paint pixels in one opaque colour.
// They are also compiled to WebAssembly: see `tools/dev/wasm/compile.ts` for what they may use.
import { max, min } from '../integers';

const { imul } = Math;

/** A number that need not be an integer. */
type Double = number;

/** Rounds to the nearest pixel, and settles an exact tie the same way whatever the rounding error. */
export const HALF = 0.5 + 1e-7;
/** `dots` paints this many entries at a time. */
export const DOT_BATCH = 8;
/** A line's position across its longer axis has this many bits of fraction. */
export const LINE_FRACTION = 21;

/** Copying is faster than filling, so a long row is filled this far and then doubled. */
const LONGEST_FILL = 512;
/** The most pixels to copy at once, so that their source stays in the processor's first cache. */
const LONGEST_COPY = 2048;

export function fill(
  pixels: Int32Array,
  to: number,
  stride: number,
  width: number,
  rows: number,
  colour: number,
): void {
  const end = to + rows * stride;
  if (width === stride) fillLong(pixels, to, end - to, colour);
  else if (width === 1) for (let at = to; at < end; at += stride) pixels[at] = colour;
  else for (let at = to; at < end; at += stride) pixels.fill(colour, at, at + width);
}

function fillLong(pixels: Int32Array, to: number, length: number, colour: number): void {
  let done = length < 2 * LONGEST_FILL ? length : LONGEST_FILL;
  pixels.fill(colour, to, to + done);
  while (done < length) {
    const more = min(min(done, LONGEST_COPY), length - done);
    pixels.copyWithin(to + done, to, to + more);
    done += more;
  }
}

/** Paints a list of runs. Each is the distances of its start and its end from `origin`. */
export function runs(
  list: Int32Array,
  first: number,
  end: number,
  pixels: Int32Array,
  origin: number,
  colour: number,
): void {
  for (let i = first; i < end; i += 2) pixels.fill(colour, origin + list[i], origin + list[i + 1]);
}

/** Paints a list of pairs of pixels and then one of single pixels. An entry is a distance from `corner`. */
export function dots(
  list: Uint16Array,
  pairs: number,
  singles: number,
  end: number,
  pixels: Int32Array,
  corner: number,
  colour: number,
): void {
  for (let i = pairs; i < singles; i += DOT_BATCH) {
    for (let k = 0; k < DOT_BATCH; k++) pixels.fill(colour, corner + list[i + k], corner + list[i + k] + 2);
  }
  for (let i = singles; i < end; i += DOT_BATCH) {
    for (let k = 0; k < DOT_BATCH; k++) pixels[corner + list[i + k]] = colour;
  }
}

/** Each pixel is a step `along` from the last, and `position` steps `across`. */
export function line(
  pixels: Int32Array,
  at: number,
  along: number,
  across: number,
  position: number,
  slope: number,
  count: number,
  colour: number,
): void {
  for (let left = count; left > 0; left -= 1) {
    pixels[at + imul(position >> LINE_FRACTION, across)] = colour;
    at += along;
    position = (position + slope) | 0;
  }
}

/** An edge is this many numbers: its start and its end in row 0, its slope, and its least and greatest columns. */
export const EDGE_SIZE = 5;

function clamp(value: Double, least: Double, most: Double): Double {
  return value < least ? least : value > most ? most : value;
}

/** Stores the edge that has the pixels of a line, with its columns brought between `left` and `right`. */
export function setEdge(
  edges: Float64Array,
  at: number,
  x1: Double,
  y1: Double,
  x2: Double,
  y2: Double,
  left: number,
  right: number,
): void {
  const run = y1 === y2 ? 0 : (x2 - x1) / (y2 - y1);
  const base = x1 - run * y1;
  edges[at + 2] = run;
  edges[at + 3] = clamp(min(x1, x2), left, right);
  edges[at + 4] = clamp(max(x1, x2) + 1, left, right);
  if (y1 === y2) {
    edges[at] = edges[at + 3];
    edges[at + 1] = edges[at + 4];
  } else if (run >= -1 && run <= 1) {
    edges[at] = base + HALF;
    edges[at + 1] = base + HALF + 1;
  } else {
    edges[at] = base + 1 + run * ((run > 0 ? 0 : 1) - HALF);
    edges[at + 1] = edges[at] + (run > 0 ? run : 0 - run);
  }
}

/** The first pixel of an edge in a row, before it is rounded down. */
export function edgeStart(edges: Float64Array, at: number, y: number): Double {
  return clamp(edges[at] + edges[at + 2] * y, edges[at + 3], edges[at + 4]);
}

/** The pixel after its last. */
export function edgeEnd(edges: Float64Array, at: number, y: number): Double {
  return clamp(edges[at + 1] + edges[at + 2] * y, edges[at + 3], edges[at + 4]);
}

/** Lists the runs that two edges and all between them have in the rows from `top` to `end`. */
function trapezoid(
  edges: Float64Array,
  one: number,
  other: number,
  top: number,
  end: number,
  stride: number,
  list: Int32Array,
  to: number,
): void {
  for (let y = top; y < end; y++) {
    const start = edgeStart(edges, one, y);
    const otherStart = edgeStart(edges, other, y);
    const stop = edgeEnd(edges, one, y);
    const otherStop = edgeEnd(edges, other, y);
    list[to] = y * stride + ((start < otherStart ? start : otherStart) | 0);
    list[to + 1] = y * stride + ((stop > otherStop ? stop : otherStop) | 0);
    to += 2;
  }
}

/**
 * Lists a triangle's run in each row from `top` to `end`, for `runs`. Its corners are in order from the top, and it
 * has all those rows. `edges` has room for three at `at`.
 */
export function triangle(
  edges: Float64Array,
  at: number,
  x1: Double,
  y1: Double,
  x2: Double,
  y2: Double,
  x3: Double,
  y3: Double,
  left: number,
  top: number,
  right: number,
  end: number,
  stride: number,
  list: Int32Array,
  to: number,
): void {
  const upper = at + EDGE_SIZE;
  const lower = upper + EDGE_SIZE;
  setEdge(edges, at, x1, y1, x3, y3, left, right);
  setEdge(edges, upper, x1, y1, x2, y2, left, right);
  setEdge(edges, lower, x2, y2, x3, y3, left, right);
  const middle = clamp(y2, top, end) | 0;
  const below = to + 2 * (middle - top);
  trapezoid(edges, at, upper, top, middle, stride, list, to);
  trapezoid(edges, at, lower, middle, end, stride, list, below);
  // The row of the second corner has all three edges.
  if (middle === y2 && middle < end) {
    list[below] = min(list[below], middle * stride + (edgeStart(edges, upper, middle) | 0));
    list[below + 1] = max(list[below + 1], middle * stride + (edgeEnd(edges, upper, middle) | 0));
  }
}
