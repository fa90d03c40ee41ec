import { max, min } from '#gfx/integers';
import type { Surface } from '#gfx/surface';
import { StridedView, transformedWidth } from '#gfx/transform';
import { currentPhone } from '#kernel';

/** A transformed region of an image at some place, and the rectangle in which it can be hit. */
export class CollisionShape {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  #surface!: Surface;
  readonly #view = new StridedView();
  #x = 0;
  #y = 0;
  #width = 0;
  #height = 0;

  /** The whole region can be hit, until `limit` says otherwise. */
  set(
    surface: Surface,
    sourceX: number,
    sourceY: number,
    width: number,
    height: number,
    transform: number,
    x: number,
    y: number,
  ): this {
    this.#surface = surface;
    this.#view.set(sourceY * surface.width + sourceX, surface.width, width, height, transform);
    this.#x = x;
    this.#y = y;
    this.#width = transformedWidth(transform, width, height);
    this.#height = transformedWidth(transform, height, width);
    return this.limit(0, 0, this.#width, this.#height);
  }

  /** The rectangle counts from the transformed region's corner, and may reach outside it. */
  limit(x: number, y: number, width: number, height: number): this {
    this.left = this.#x + x;
    this.top = this.#y + y;
    this.right = this.left + width;
    this.bottom = this.top + height;
    return this;
  }

  /** At pixel level, only wholly opaque pixels touch. */
  touches(other: CollisionShape, pixelLevel: boolean): boolean {
    const left = max(this.left, other.left);
    const top = max(this.top, other.top);
    const right = min(this.right, other.right);
    const bottom = min(this.bottom, other.bottom);
    if (left >= right || top >= bottom) return false;
    return !pixelLevel || this.#pixelsTouch(other, left, top, right, bottom);
  }

  #pixelsTouch(other: CollisionShape, left: number, top: number, right: number, bottom: number): boolean {
    left = max(left, max(this.#x, other.#x));
    top = max(top, max(this.#y, other.#y));
    right = min(right, min(this.#x + this.#width, other.#x + other.#width));
    bottom = min(bottom, min(this.#y + this.#height, other.#y + other.#height));
    if (left >= right || top >= bottom) return false;
    currentPhone().cpu.draw('collidesWith', (right - left) * (bottom - top));
    const own = this.#surface;
    const theirs = other.#surface;
    const ownPixels = own.pixels;
    const theirPixels = theirs.pixels;
    const ownStep = this.#view.stepX;
    const theirStep = other.#view.stepX;
    const ownAlpha = own.opaque ? -1 : 0;
    const theirAlpha = theirs.opaque ? -1 : 0;
    for (let y = top; y < bottom; y++) {
      let a = this.#view.indexOf(left - this.#x, y - this.#y);
      let b = other.#view.indexOf(left - other.#x, y - other.#y);
      for (let x = left; x < right; x++, a = (a + ownStep) | 0, b = (b + theirStep) | 0)
        if (((ownPixels[a] | ownAlpha) & (theirPixels[b] | theirAlpha)) >> 24 === -1) return true;
    }
    return false;
  }
}
