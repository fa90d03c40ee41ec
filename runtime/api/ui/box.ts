const { max, min } = Math;

/** A rectangle in pixels. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export function contains(box: Box, x: number, y: number): boolean {
  return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

export function clamp(value: number, low: number, high: number): number {
  return max(low, min(value, high));
}

/** The smallest rectangle round all that must be painted again. */
export class Damage implements Box {
  x = 0;
  y = 0;
  width = 0;
  height = 0;

  get isEmpty(): boolean {
    return this.width === 0;
  }

  /** Adds the part of a rectangle that lies in an area of the size of `bounds`. */
  add(x: number, y: number, width: number, height: number, bounds: Box): void {
    let left = max(x, 0);
    let top = max(y, 0);
    let right = min(x + width, bounds.width);
    let bottom = min(y + height, bounds.height);
    if (right <= left || bottom <= top) return;
    if (!this.isEmpty) {
      left = min(left, this.x);
      top = min(top, this.y);
      right = max(right, this.x + this.width);
      bottom = max(bottom, this.y + this.height);
    }
    this.x = left;
    this.y = top;
    this.width = right - left;
    this.height = bottom - top;
  }

  clear(): void {
    this.width = this.height = 0;
  }
}
