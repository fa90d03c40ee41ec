import { Graphics } from 'softkey/palm';

const LEFT = 153;
const WIDTH = 7;
const ARROW = 6;
const ARROW_STEP = 16;
/** The bar is thin, so the pen may miss it by this much. */
const SLACK = 3;

/** A bar at the right edge, for a view of `height` pixels on to `total`. */
export class Scrollbar {
  offset = 0;
  readonly #top: number;
  readonly #height: number;
  readonly #range: number;
  readonly #thumb: number;
  readonly #travel: number;
  /** Where on the thumb the pen holds it. */
  #grip: number | null = null;

  constructor(top: number, height: number, total: number) {
    const track = height - 2 * ARROW;
    this.#top = top;
    this.#height = height;
    this.#range = total - height;
    this.#thumb = ((track * height) / total) | 0;
    this.#travel = track - this.#thumb;
  }

  get #thumbTop(): number {
    return this.#top + ARROW + (((this.offset * this.#travel) / this.#range) | 0);
  }

  scrollTo(offset: number): void {
    this.offset = Math.max(0, Math.min(offset | 0, this.#range));
  }

  /** Returns whether the pen is on the bar. */
  penDown(x: number, y: number): boolean {
    if (x < LEFT - SLACK || y < this.#top) return false;
    const along = y - this.#thumbTop;
    if (y < this.#top + ARROW) this.scrollTo(this.offset - ARROW_STEP);
    else if (y >= this.#top + this.#height - ARROW) this.scrollTo(this.offset + ARROW_STEP);
    else if (along < 0) this.scrollTo(this.offset - this.#height);
    else if (along >= this.#thumb) this.scrollTo(this.offset + this.#height);
    else this.#grip = along;
    return true;
  }

  /** Returns whether the pen holds the thumb. */
  penMove(y: number): boolean {
    if (this.#grip === null) return false;
    this.scrollTo(((y - this.#grip - this.#top - ARROW) * this.#range) / this.#travel);
    return true;
  }

  penUp(): void {
    this.#grip = null;
  }

  draw(): void {
    const top = this.#top;
    const bottom = top + this.#height - 1;
    const middle = LEFT + (WIDTH >> 1);
    Graphics.drawRectangle(LEFT, top, WIDTH, this.#height, Graphics.ERASE, 0);
    Graphics.drawRectangle(middle - 1, top + ARROW, 3, this.#height - 2 * ARROW, Graphics.GRAY, 0);
    Graphics.drawRectangle(middle - 1, this.#thumbTop, 3, this.#thumb, Graphics.PLAIN, 0);
    for (let i = 0; i < 4; i++) {
      Graphics.drawLine(middle - i, top + 1 + i, middle + i, top + 1 + i, Graphics.PLAIN);
      Graphics.drawLine(middle - i, bottom - 1 - i, middle + i, bottom - 1 - i, Graphics.PLAIN);
    }
  }
}
