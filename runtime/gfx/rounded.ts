import { drawRect } from './line';
import type { Pen } from './pen';
import { Wedge } from './wedge';

const { abs, ceil, max, min, sqrt } = Math;

/**
 * A rectangle with elliptic corners. An ellipse is one whose corners meet. Its outline is the rim of the
 * fill grown by a pixel rightwards and downwards, so the two neither leave a gap nor cross, as MIDP demands.
 */
class RoundedBox {
  #x = 0;
  #y = 0;
  #width = 0;
  #height = 0;
  #radiusX = 0.5;
  #radiusY = 0.5;

  set(x: number, y: number, width: number, height: number, arcWidth: number, arcHeight: number): this {
    this.#x = x;
    this.#y = y;
    this.#width = width;
    this.#height = height;
    this.#radiusX = min(abs(arcWidth), width) / 2;
    this.#radiusY = min(abs(arcHeight), height) / 2;
    return this;
  }

  /** The pixels that the fill leaves out at each end of a row. A row that it lacks has too many. */
  #inset(row: number): number {
    const fromEdge = min(row, this.#height - 1 - row);
    if (fromEdge < 0) return this.#width + 1;
    const rise = (this.#radiusY - fromEdge - 0.5) / this.#radiusY;
    if (!(rise > 0)) return 0;
    return min(ceil(this.#radiusX * (1 - sqrt(1 - rise * rise)) - 0.5) | 0, (this.#width - 1) >> 1);
  }

  /** Whether the corners are too small to show. */
  get isSquare(): boolean {
    return this.#width === 0 || this.#height === 0 || this.#inset(0) === 0;
  }

  fill(pen: Pen, wedge: Wedge | null): number {
    const x = this.#x;
    const top = this.#y;
    const width = this.#width;
    const area = pen.area(x, top, width, this.#height);
    if (area === 0) return 0;
    for (let y = max(top, pen.top) | 0, end = min(top + this.#height, pen.bottom) | 0; y < end; y++) {
      const inset = this.#inset(y - top);
      if (wedge === null) pen.span(y, x + inset, x + width - inset);
      else wedge.paint(pen, y, x + inset, x + width - inset, false);
    }
    return area;
  }

  outline(pen: Pen, wedge: Wedge | null): number {
    const x = this.#x;
    const top = this.#y;
    const width = this.#width;
    if (pen.area(x, top, width + 1, this.#height + 1) === 0) return 0;
    const first = max(top, pen.top) | 0;
    const end = min(top + this.#height + 1, pen.bottom) | 0;
    let twoAbove = this.#inset(first - top - 2);
    let above = this.#inset(first - top - 1);
    let here = this.#inset(first - top);
    for (let y = first; y < end; y++) {
      const below = this.#inset(y - top + 1);
      const from = x + min(above, here);
      const to = x + width - min(above, here - 1);
      const holeFrom = min(to, max(from + 1, x + max(min(twoAbove, above), min(here, below))));
      const holeTo = max(
        holeFrom,
        min(to - 1, x + width - max(min(twoAbove, above - 1), min(here, below - 1))),
      );
      if (wedge === null) {
        pen.stroke(y, from, holeFrom);
        pen.stroke(y, holeTo, to);
      } else {
        wedge.paint(pen, y, from, holeFrom, true);
        wedge.paint(pen, y, holeTo, to, true);
      }
      twoAbove = above;
      above = here;
      here = below;
    }
    return 2 * (end - first + min(width, pen.right - pen.left));
  }
}

const box = new RoundedBox();
const wedge = new Wedge();

/** Draws or fills a rectangle with rounded corners. An outline is a pixel wider and taller than a fill. */
export function roundRect(
  pen: Pen,
  x: number,
  y: number,
  width: number,
  height: number,
  arcWidth: number,
  arcHeight: number,
  filled: boolean,
): number {
  if (width < 0 || height < 0) return 0;
  box.set(x, y, width, height, arcWidth, arcHeight);
  if (filled) return box.fill(pen, null);
  return box.isSquare ? drawRect(pen, x, y, width, height) : box.outline(pen, null);
}

/** Draws an arc or fills a pie wedge. Angles are degrees, counter-clockwise from three o'clock. */
export function arc(
  pen: Pen,
  x: number,
  y: number,
  width: number,
  height: number,
  start: number,
  sweep: number,
  filled: boolean,
): number {
  if (sweep === 0) return 0;
  if (abs(sweep) >= 360 || width <= 0 || height <= 0) {
    return roundRect(pen, x, y, width, height, width, height, filled);
  }
  box.set(x, y, width, height, width, height);
  return filled
    ? box.fill(pen, wedge.set(x, y, width, height, start, sweep))
    : box.outline(pen, wedge.set(x, y, width + 1, height + 1, start, sweep));
}
