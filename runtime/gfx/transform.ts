import { COPY, transfer } from './loops/images';

const { imul } = Math;

/** MIDP's eight transforms are these bits. The flips apply to the source, and then the axes swap. */
export const FLIP_Y = 1;
export const FLIP_X = 2;
export const SWAP_AXES = 4;

export function isTransform(transform: number): boolean {
  return transform >>> 3 === 0;
}

/** The width of a region after a transform. With the sizes exchanged, its height. */
export function transformedWidth(transform: number, width: number, height: number): number {
  return transform & SWAP_AXES ? height : width;
}

/** Where the left edge of a part of a `width` by `height` region goes. A pixel is a part of size 1. */
export function transformedX(
  transform: number,
  width: number,
  height: number,
  x: number,
  y: number,
  partWidth: number,
  partHeight: number,
): number {
  if (transform & SWAP_AXES) return transform & FLIP_Y ? height - y - partHeight : y;
  return transform & FLIP_X ? width - x - partWidth : x;
}

/** Where its top edge goes. */
export function transformedY(
  transform: number,
  width: number,
  height: number,
  x: number,
  y: number,
  partWidth: number,
  partHeight: number,
): number {
  return transformedX(transform ^ SWAP_AXES, width, height, x, y, partWidth, partHeight);
}

/** The transform that does `first` and then `second`. */
export function combine(first: number, second: number): number {
  const exchanged = (second & SWAP_AXES) | ((second & FLIP_Y) << 1) | ((second & FLIP_X) >> 1);
  return first ^ (first & SWAP_AXES ? exchanged : second);
}

/** A transformed region of an array: its pixel (x, y) is at `start + x * stepX + y * stepY`. */
export class StridedView {
  start = 0;
  stepX = 1;
  stepY = 0;

  /** `offset` is the index of the region's top left pixel before the transform. */
  set(offset: number, stride: number, width: number, height: number, transform: number): this {
    const alongRow = transform & FLIP_X ? -1 : 1;
    const alongColumn = transform & FLIP_Y ? 0 - stride : stride;
    this.start =
      offset + (transform & FLIP_X ? width - 1 : 0) + (transform & FLIP_Y ? (height - 1) * stride : 0);
    this.stepX = transform & SWAP_AXES ? alongColumn : alongRow;
    this.stepY = transform & SWAP_AXES ? alongRow : alongColumn;
    return this;
  }

  indexOf(x: number, y: number): number {
    return (this.start + imul(x, this.stepX) + imul(y, this.stepY)) | 0;
  }

  /** Copies `width` by `height` pixels, as they are after the transform, to rows that are `stride` apart. */
  gather(
    source: Int32Array,
    width: number,
    height: number,
    target: Int32Array,
    offset: number,
    stride: number,
  ): void {
    const { start, stepX, stepY } = this;
    transfer(COPY, source, start, stepX, stepY, target, offset, stride, width, height);
  }
}
