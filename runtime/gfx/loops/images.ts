// The loops that bring one rectangle of pixels to another, which does not overlap it. One that is drawn on is opaque.
// They are also compiled to WebAssembly: see `tools/dev/wasm/compile.ts` for what they may use.
import { blend } from '../blend';

/** What becomes of source pixels: all are copied, those with an alpha of 255 are, or they are blended. */
export const COPY = 0;
export const MASK = 1;
export const BLEND = 2;

/** From this many pixels in a row on, the engine's own copy repays its call. */
const LONG_ROW = 128;

/** The source's pixel (x, y) is at `from + x * stepX + y * stepY`. */
export function transfer(
  operation: number,
  source: Int32Array,
  from: number,
  stepX: number,
  stepY: number,
  target: Int32Array,
  to: number,
  stride: number,
  columns: number,
  rows: number,
): void {
  if (operation === MASK) maskPixels(source, from, stepX, stepY, target, to, stride, columns, rows);
  else if (operation === BLEND) blendPixels(source, from, stepX, stepY, target, to, stride, columns, rows);
  else if (columns < LONG_ROW || stepX !== 1)
    copyPixels(source, from, stepX, stepY, target, to, stride, columns, rows);
  else if (columns === stride && stepY === stride)
    target.set(source.subarray(from, from + columns * rows), to);
  else {
    for (let y = 0; y < rows; y++)
      target.set(source.subarray(from + y * stepY, from + y * stepY + columns), to + y * stride);
  }
}

function copyPixels(
  source: Int32Array,
  from: number,
  stepX: number,
  stepY: number,
  target: Int32Array,
  to: number,
  stride: number,
  columns: number,
  rows: number,
): void {
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) target[to + y * stride + x] = source[from + y * stepY + x * stepX];
  }
}

function maskPixels(
  source: Int32Array,
  from: number,
  stepX: number,
  stepY: number,
  target: Int32Array,
  to: number,
  stride: number,
  columns: number,
  rows: number,
): void {
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      const pixel = source[from + y * stepY + x * stepX];
      target[to + y * stride + x] = pixel >> 24 === -1 ? pixel : target[to + y * stride + x];
    }
  }
}

function blendPixels(
  source: Int32Array,
  from: number,
  stepX: number,
  stepY: number,
  target: Int32Array,
  to: number,
  stride: number,
  columns: number,
  rows: number,
): void {
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      const pixel = source[from + y * stepY + x * stepX];
      const under = target[to + y * stride + x];
      target[to + y * stride + x] = pixel >>> 24 === 0 ? under : blend(pixel, under);
    }
  }
}

/** Drops the bits that a panel lacks, and repeats the high bits in their place so that white stays white. */
export function without(argb: number, four: number, five: number, six: number): number {
  const kept = argb & (-1 - (four | five | six));
  return kept | ((argb >> 4) & four) | ((argb >> 5) & five) | ((argb >> 6) & six);
}

/** Copies pixels `without` some bits, and with those of `alpha` set. */
export function reducePixels(
  source: Int32Array,
  from: number,
  stepY: number,
  target: Int32Array,
  to: number,
  stride: number,
  columns: number,
  rows: number,
  alpha: number,
  four: number,
  five: number,
  six: number,
): void {
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++)
      target[to + y * stride + x] = without(source[from + y * stepY + x], four, five, six) | alpha;
  }
}
