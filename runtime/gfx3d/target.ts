import { Surface } from '#gfx/surface';

const { max, min } = Math;

/** A surface, whose pixels may move between two calls, or anything else that has pixels. */
export interface PixelOwner {
  readonly pixels: Int32Array;
}

/** What a depth of 1 is in the depth buffer. */
export const DEPTH_SCALE = 0x20000000;
/** What the depth buffer is cleared to. It leaves room for the rounding of a fragment on the far plane. */
export const FARTHEST = DEPTH_SCALE + 0x1000;

/**
 * The pixels that are drawn on, and a viewport on them. Triangles are given relative to the viewport, so that they
 * look the same wherever it is, and however it is clipped.
 */
export class Target {
  #owner: PixelOwner = { pixels: new Int32Array(0) };
  stride = 0;
  /** Without it, every pixel is written opaque. */
  hasAlpha = false;
  /** One for each pixel, or null. */
  depth: Int32Array | null = null;
  /** The index in `pixels` of the viewport's corner. */
  origin = 0;
  width = 0;
  height = 0;
  /** The edges of the viewport's visible part, relative to its corner. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;

  /** ARGB, in rows of `stride` pixels. */
  get pixels(): Int32Array {
    return this.#owner.pixels;
  }

  setPixels(owner: PixelOwner, stride: number, hasAlpha = false, depth: Int32Array | null = null): void {
    // Generated code is fastest on an array that stays the same, so a surface moves now rather than later.
    if (owner instanceof Surface) owner.locate(Infinity);
    this.#owner = owner;
    this.stride = stride;
    this.hasAlpha = hasAlpha;
    this.depth = depth;
  }

  /** Places the viewport, whose sides may be up to 4096 pixels. The clip must lie within the pixels. */
  setViewport(x: number, y: number, width: number, height: number, clip: Edges): void {
    const left = max(0, clip.left - x);
    const top = max(0, clip.top - y);
    const right = min(width, clip.right - x);
    const bottom = min(height, clip.bottom - y);
    const shows = left < right && top < bottom;
    this.width = width;
    this.height = height;
    this.origin = shows ? (y * this.stride + x) | 0 : 0;
    this.left = shows ? left | 0 : 0;
    this.top = shows ? top | 0 : 0;
    this.right = shows ? right | 0 : 0;
    this.bottom = shows ? bottom | 0 : 0;
  }

  /** The number of pixels in the viewport's visible part. */
  get area(): number {
    return (this.right - this.left) * (this.bottom - this.top);
  }

  /** Fills the viewport's visible part in `pixels` or `depth`. */
  fill(buffer: Int32Array, value: number): void {
    const { stride, origin, left, top, right, bottom } = this;
    if (right - left === stride) {
      buffer.fill(value, origin + top * stride + left, origin + bottom * stride + left);
      return;
    }
    for (let row = origin + top * stride, y = top; y < bottom; y++, row += stride)
      buffer.fill(value, row + left, row + right);
  }
}

/** A rectangle of pixels. The right and bottom edges lie outside it. */
export interface Edges {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}
