import { compose } from './blend';
import { max, min } from './integers';
import type { Pen } from './pen';
import { BLEND, COPY, MASK, transfer } from './loops/images';
import { OUTSIDE, SCRATCH, SCRATCH_WORDS, loops, memory } from './pixel-memory';
import { Surface } from './surface';
import { StridedView, transformedWidth, transformedX, transformedY } from './transform';

const { abs, imul } = Math;

/** What the top byte of a source pixel means. */
export type Alpha = 'ignored' | 'blended' | 'on-or-off';

/** Pixels from outside the pixel memory go through it if at least this many are drawn, and a share of those between them. */
const FEWEST_STAGED = 32;
const STAGED_SHARE = 1 / 16;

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
  // Most calls are of one kind, for which this function is small enough for V8 to inline.
  const { cache } = source;
  const { address, strings, opaque } = pen.surface;
  if (
    transform !== 0 ||
    cache === null ||
    cache.address === OUTSIDE ||
    address === OUTSIDE ||
    !opaque ||
    source.strings.count !== 0
  )
    return blitAny(pen, source, sourceX, sourceY, width, height, transform, x, y);
  const left = max(x, pen.left);
  const top = max(y, pen.top);
  const columns = min(x + width, pen.right) - left;
  const rows = min(y + height, pen.bottom) - top;
  if (columns <= 0 || rows <= 0) return 0;
  const { operation } = cache;
  const from = (cache.address + imul(sourceY + top - y, source.width) + sourceX + left - x) | 0;
  loops.transfer(
    operation,
    from,
    1,
    source.width,
    (address + imul(top, pen.stride) + left) | 0,
    pen.stride,
    columns,
    rows,
  );
  if (operation === COPY) strings.cover(left, top, left + columns, top + rows);
  return imul(columns, rows);
}

function blitAny(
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
  if (source === target && !(transform === 0 && target.opaque && target.strings.count === 0)) {
    return blit(pen, cut(source, sourceX, sourceY, width, height, 0), 0, 0, width, height, transform, x, y);
  }
  const area = (columns * rows) | 0;
  const { cache, opaque } = source;
  const operation = cache !== null ? cache.operation : opaque ? COPY : BLEND;
  view.set(sourceY * source.width + sourceX, source.width, width, height, transform);
  const from = view.indexOf(left - x, top - y);
  const to = (top * pen.stride + left) | 0;
  if (source === target) {
    moveRows(target, from, to, columns, rows);
    return area;
  }
  const isResident = target.opaque && target.locate(area) !== OUTSIDE;
  const address = !isResident ? OUTSIDE : cache === null ? source.locate(area) : cache.locate(area);
  // Making room for the source may have evicted the target.
  if (address === OUTSIDE || target.address === OUTSIDE)
    drawArray(pen, operation, source.pixels, from, to, columns | 0, rows | 0);
  else
    loops.transfer(
      operation,
      address + from,
      view.stepX,
      view.stepY,
      target.address + to,
      pen.stride,
      columns | 0,
      rows | 0,
    );
  if (opaque) target.strings.cover(left, top, left + columns, top + rows);
  if (source.strings.count !== 0) {
    // A mutable image that fills most of the target is a back buffer.
    if (cache === null && 2 * area > target.pixels.length) source.strings.endFrame();
    // Where the corner of the whole transformed source falls.
    const cornerX = x - transformedX(transform, source.width, source.height, sourceX, sourceY, width, height);
    const cornerY = y - transformedY(transform, source.width, source.height, sourceX, sourceY, width, height);
    target.strings.carry(source.strings, transform, cornerX, cornerY, left, top, left + columns, top + rows);
  }
  return area;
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
  if (pen.surface.opaque) pen.surface.locate(columns * rows);
  const operation = alpha === 'ignored' ? COPY : alpha === 'blended' ? BLEND : MASK;
  drawArray(
    pen,
    operation,
    pixels,
    view.indexOf(left - x, top - y),
    (top * pen.stride + left) | 0,
    columns | 0,
    rows | 0,
  );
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

/** Draws a clipped part of what `view` describes, from an array that need not be in the pixel memory. */
function drawArray(
  { surface, stride }: Pen,
  operation: number,
  source: Int32Array,
  from: number,
  to: number,
  columns: number,
  rows: number,
): void {
  const { pixels, opaque, address } = surface;
  const { stepX, stepY } = view;
  const area = columns * rows;
  if (!opaque) return composeRows(operation, source, from, pixels, to, stride, columns, rows);
  const copiesAll = operation === COPY && stepX === 1 && stepY === columns && stride === columns;
  const length = abs((columns - 1) * stepX) + abs((rows - 1) * stepY) + 1;
  if (
    address !== OUTSIDE &&
    !copiesAll &&
    area >= max(FEWEST_STAGED, length * STAGED_SHARE) &&
    length <= SCRATCH_WORDS
  ) {
    const first = from + min(0, (columns - 1) * stepX) + min(0, (rows - 1) * stepY);
    memory.words.set(partOf(source, first, length), SCRATCH);
    return loops.transfer(
      operation,
      SCRATCH + from - first,
      stepX,
      stepY,
      address + to,
      stride,
      columns,
      rows,
    );
  }
  transfer(operation, source, from, stepX, stepY, pixels, to, stride, columns, rows);
}

/** As `subarray`, which a script's array could override to reach other surfaces in the pixel memory. */
function partOf(array: Int32Array, first: number, length: number): Int32Array {
  const buffer = Reflect.get(Int32Array.prototype, 'buffer', array);
  return new Int32Array(buffer, Reflect.get(Int32Array.prototype, 'byteOffset', array) + 4 * first, length);
}

/** Copies within a surface, in the order that lets the two rectangles overlap. */
function moveRows({ pixels, width }: Surface, from: number, to: number, columns: number, rows: number): void {
  for (let i = 0; i < rows; i++) {
    const offset = (to < from ? i : rows - 1 - i) * width;
    pixels.copyWithin(to + offset, from + offset, from + offset + columns);
  }
}

/** The same on a target that has an alpha of its own. */
function composeRows(
  operation: number,
  source: Int32Array,
  from: number,
  target: Int32Array,
  to: number,
  stride: number,
  columns: number,
  rows: number,
): void {
  const { stepX, stepY } = view;
  const forced = operation === COPY ? 0xff << 24 : 0;
  for (let y = 0; y < rows; y++) {
    for (let x = 0, at = to + y * stride; x < columns; x++, at++) {
      const pixel = source[from + y * stepY + x * stepX] | forced;
      if (pixel >> 24 === -1) target[at] = pixel;
      else if (operation === BLEND) target[at] = compose(pixel, target[at]);
    }
  }
}
