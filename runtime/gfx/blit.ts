import { blend, compose } from './blend';
import type { Pen } from './pen';
import { WIDE_ROW, copyRow } from './row';
import { Surface } from './surface';
import { Walk, turnedWidth, turnedX, turnedY } from './transform';

const { max, min } = Math;

/** What the top byte of a source pixel means. */
export type Alpha = 'ignored' | 'blended' | 'on-or-off';

const walk = new Walk();

/** Draws a transformed region of a surface with its top left corner at (x, y). The region must exist. */
export function blit(
  pen: Pen,
  source: Surface,
  sourceX: number,
  sourceY: number,
  width: number,
  height: number,
  transform: number,
  x: number,
  y: number,
): number {
  const target = pen.surface;
  const left = max(x, pen.left);
  const top = max(y, pen.top);
  const columns = min(x + turnedWidth(transform, width, height), pen.right) - left;
  const rows = min(y + turnedWidth(transform, height, width), pen.bottom) - top;
  if (columns <= 0 || rows <= 0) return 0;
  if (source === target) {
    return blit(pen, cut(source, sourceX, sourceY, width, height, 0), 0, 0, width, height, transform, x, y);
  }
  // Where the corner of the whole transformed source falls.
  const cornerX = x - turnedX(transform, source.width, source.height, sourceX, sourceY, width, height);
  const cornerY = y - turnedY(transform, source.width, source.height, sourceX, sourceY, width, height);
  const { stamps, opaque } = source;
  const suitsStamp =
    stamps !== null && target.opaque && (pen.stride & 1) === 0 && !(opaque && columns >= 2 * WIDE_ROW);
  const stamp = suitsStamp ? stamps.find(transform, cornerX & 1, columns * rows) : null;
  if (stamp !== null) {
    stamp.press(
      pen,
      (left - cornerX) | 0,
      (top - cornerY) | 0,
      columns | 0,
      rows | 0,
      (top * pen.stride + left) | 0,
    );
  } else {
    walk.set(0, source.width, source.width, source.height, transform);
    transfer(pen, source.pixels, cornerX, cornerY, left, top, columns, rows, opaque ? 'ignored' : 'blended');
  }
  if (opaque) target.strings.cover(left, top, left + columns, top + rows);
  if (source.strings.count !== 0) {
    // A mutable image that fills most of the target is a back buffer.
    if (stamps === null && 2 * columns * rows > target.pixels.length) source.strings.endFrame();
    target.strings.carry(source.strings, transform, cornerX, cornerY, left, top, left + columns, top + rows);
  }
  return columns * rows;
}

/** Draws a transformed rectangle of ARGB values, whose indexes must all exist. */
export function drawPixels(
  pen: Pen,
  pixels: Int32Array,
  offset: number,
  stride: number,
  width: number,
  height: number,
  transform: number,
  x: number,
  y: number,
  alpha: Alpha,
): number {
  const left = max(x, pen.left);
  const top = max(y, pen.top);
  const columns = min(x + turnedWidth(transform, width, height), pen.right) - left;
  const rows = min(y + turnedWidth(transform, height, width), pen.bottom) - top;
  if (columns <= 0 || rows <= 0) return 0;
  walk.set(offset, stride, width, height, transform);
  transfer(pen, pixels, x, y, left, top, columns, rows, alpha);
  if (alpha === 'ignored') pen.surface.strings.cover(left, top, left + columns, top + rows);
  return columns * rows;
}

/** A new surface that holds a transformed region of another, with its alpha and its strings. */
export function cut(
  source: Surface,
  x: number,
  y: number,
  width: number,
  height: number,
  transform: number,
): Surface {
  const columns = turnedWidth(transform, width, height);
  const rows = turnedWidth(transform, height, width);
  walk.set(y * source.width + x, source.width, width, height, transform);
  const copy = new Surface(columns, rows, source.bits, new Int32Array(columns * rows));
  walk.gather(source.pixels, columns, rows, copy.pixels, 0, columns);
  copy.opaque = source.opaque;
  const cornerX = 0 - turnedX(transform, source.width, source.height, x, y, width, height);
  const cornerY = 0 - turnedY(transform, source.width, source.height, x, y, width, height);
  copy.strings.carry(source.strings, transform, cornerX, cornerY, 0, 0, columns, rows);
  return copy;
}

/** Draws a clipped part of what `walk` describes, whose first pixel falls at the corner. */
function transfer(
  { pixels, stride, surface }: Pen,
  source: Int32Array,
  cornerX: number,
  cornerY: number,
  left: number,
  top: number,
  columns: number,
  rows: number,
  alpha: Alpha,
): void {
  const { stepX, stepY } = walk;
  let from = (walk.start + (left - cornerX) * stepX + (top - cornerY) * stepY) | 0;
  let to = (top * stride + left) | 0;
  const copies = alpha === 'ignored' && surface.opaque;
  if (copies && stepX === 1 && stepY === stride && columns === stride) {
    return pixels.set(source.subarray(from, from + columns * rows), to);
  }
  for (let row = 0; row < rows; row++, from = (from + stepY) | 0, to = (to + stride) | 0) {
    if (copies) copyRow(source, from, stepX, pixels, to, columns);
    else mixRow(source, from, stepX, pixels, to, to + columns, alpha, surface.opaque);
  }
}

function mixRow(
  source: Int32Array,
  from: number,
  step: number,
  target: Int32Array,
  to: number,
  end: number,
  alpha: Alpha,
  opaqueTarget: boolean,
): void {
  const forced = alpha === 'ignored' ? 0xff << 24 : 0;
  const blends = alpha === 'blended';
  for (; to < end; to++, from = (from + step) | 0) {
    const pixel = source[from] | forced;
    if (pixel >> 24 === -1) target[to] = pixel;
    else if (pixel >> 24 === 0 || !blends) continue;
    else target[to] = opaqueTarget ? blend(pixel, target[to]) : compose(pixel, target[to]);
  }
}
