import type { Surface } from '#gfx/surface';
import { StridedView, transformedWidth } from '#gfx/transform';
import { currentPhone } from '#kernel';

const { max, min } = Math;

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
    left = max(left, this.#x, other.#x);
    top = max(top, this.#y, other.#y);
    right = min(right, this.#x + this.#width, other.#x + other.#width);
    bottom = min(bottom, this.#y + this.#height, other.#y + other.#height);
    if (left >= right || top >= bottom) return false;
    currentPhone().cpu.draw('collidesWith', (right - left) * (bottom - top));
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) if (this.#solidAt(x, y) && other.#solidAt(x, y)) return true;
    }
    return false;
  }

  #solidAt(x: number, y: number): boolean {
    const { start, stepX, stepY } = this.#view;
    const { opaque, pixels } = this.#surface;
    return opaque || pixels[start + (x - this.#x) * stepX + (y - this.#y) * stepY] >>> 24 === 0xff;
  }
}
