import { blend, compose } from './blend';
import type { Pen } from './pen';
import { WIDE_ROW, copyRow } from './row';
import { Surface } from './surface';
import { StridedView, transformedWidth, transformedX, transformedY } from './transform';

const { max, min } = Math;

/** What the top byte of a source pixel means. */
export type Alpha = 'ignored' | 'blended' | 'on-or-off';

const view = new StridedView();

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
  const columns = min(x + transformedWidth(transform, width, height), pen.right) - left;
  const rows = min(y + transformedWidth(transform, height, width), pen.bottom) - top;
  if (columns <= 0 || rows <= 0) return 0;
  if (source === target) {
    return blit(pen, cut(source, sourceX, sourceY, width, height, 0), 0, 0, width, height, transform, x, y);
  }
  // Where the corner of the whole transformed source falls.
  const cornerX = x - transformedX(transform, source.width, source.height, sourceX, sourceY, width, height);
  const cornerY = y - transformedY(transform, source.width, source.height, sourceX, sourceY, width, height);
  const { cache, opaque } = source;
  const canPrepare =
    cache !== null && target.opaque && (pen.stride & 1) === 0 && !(opaque && columns >= 2 * WIDE_ROW);
  const prepared = canPrepare ? cache.find(transform, cornerX & 1, columns * rows) : null;
  if (prepared !== null) {
    prepared.draw(
      pen,
      (left - cornerX) | 0,
      (top - cornerY) | 0,
      columns | 0,
      rows | 0,
      (top * pen.stride + left) | 0,
    );
  } else {
    view.set(0, source.width, source.width, source.height, transform);
    transfer(pen, source.pixels, cornerX, cornerY, left, top, columns, rows, opaque ? 'ignored' : 'blended');
  }
  if (opaque) target.strings.cover(left, top, left + columns, top + rows);
  if (source.strings.count !== 0) {
    // A mutable image that fills most of the target is a back buffer.
    if (cache === null && 2 * columns * rows > target.pixels.length) source.strings.endFrame();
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
  const columns = min(x + transformedWidth(transform, width, height), pen.right) - left;
  const rows = min(y + transformedWidth(transform, height, width), pen.bottom) - top;
  if (columns <= 0 || rows <= 0) return 0;
  view.set(offset, stride, width, height, transform);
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
  const columns = transformedWidth(transform, width, height);
  const rows = transformedWidth(transform, height, width);
  view.set(y * source.width + x, source.width, width, height, transform);
  const copy = new Surface(columns, rows, source.bits, new Int32Array(columns * rows));
  view.gather(source.pixels, columns, rows, copy.pixels, 0, columns);
  copy.opaque = source.opaque;
  const cornerX = 0 - transformedX(transform, source.width, source.height, x, y, width, height);
  const cornerY = 0 - transformedY(transform, source.width, source.height, x, y, width, height);
  copy.strings.carry(source.strings, transform, cornerX, cornerY, 0, 0, columns, rows);
  return copy;
}

/** Draws a clipped part of what `view` describes, whose first pixel falls at the corner. */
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
  const { stepX, stepY } = view;
  let from = (view.start + (left - cornerX) * stepX + (top - cornerY) * stepY) | 0;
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
