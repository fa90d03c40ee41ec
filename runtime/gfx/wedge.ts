import type { Pen } from './pen';

const { abs, ceil, floor, max, min, round, PI } = Math;

/** Keeps a pixel whose centre is on a radius within the wedge, whatever the rounding error. */
const SLACK = 1e-6;

const sines: number[] = [];

/** By its series, because `Math.sin` differs between engines. Exact at multiples of 90 degrees. */
function sine(degrees: number): number {
  for (let angle = sines.length; angle < 360; angle++) {
    const x = (min(angle % 180, 180 - (angle % 180)) * PI) / 180;
    let sum = 0;
    for (let term = x, n = 2; n < 22; term *= (-x * x) / (n * (n + 1)), n += 2) sum += term;
    sines.push(round((angle < 180 ? sum : -sum) * 2 ** 30) / 2 ** 30);
  }
  return sines[((degrees % 360) + 360) % 360];
}

/** The pixels on one side of a line through a wedge's centre. */
class HalfPlane {
  /** The side's pixels in the row that `cut` was last given, within the clip. */
  from = 0;
  to = 0;
  #dx = 0.5;
  #dy = 0.5;
  #run = 0.5;

  /** Takes the side that is counter-clockwise of a direction, with y pointing up. */
  aim(dx: number, dy: number): void {
    this.#dx = dx;
    this.#dy = dy;
    this.#run = dy === 0 ? 0 : dx / dy;
  }

  cut({ left, right }: Pen, centreX: number, above: number): void {
    const x = centreX + this.#run * above;
    this.from = left;
    this.to = right;
    if (this.#dy > 0) this.to = max(left, min(right, floor(x + SLACK) + 1)) | 0;
    else if (this.#dy < 0) this.from = min(right, max(left, ceil(x - SLACK))) | 0;
    else if (this.#dx * above < 0) this.to = left;
  }
}

/** The part of an ellipse between two radii. Angles are skewed, so that 45 degrees meets the box's corner. */
export class Wedge {
  readonly #start = new HalfPlane();
  readonly #end = new HalfPlane();
  #reflex = false;
  #centreX = 0.5;
  #centreY = 0.5;

  /** The box is in whole pixels. `sweep` is less than a full turn either way. */
  set(x: number, y: number, width: number, height: number, start: number, sweep: number): this {
    const first = min(start, start + sweep);
    const last = first + abs(sweep);
    this.#start.aim(width * sine(first + 90), height * sine(first));
    this.#end.aim(-width * sine(last + 90), -height * sine(last));
    this.#reflex = abs(sweep) > 180;
    this.#centreX = x + (width - 1) / 2;
    this.#centreY = y + (height - 1) / 2;
    return this;
  }

  /** Paints what is within the wedge of a span, as part of an outline or of a fill. */
  paint(pen: Pen, y: number, from: number, to: number, outline: boolean): void {
    const a = this.#start;
    const b = this.#end;
    a.cut(pen, this.#centreX, this.#centreY - y);
    b.cut(pen, this.#centreX, this.#centreY - y);
    const sharedFrom = max(a.from, b.from);
    const sharedTo = min(a.to, b.to);
    if (!this.#reflex) {
      paintSpan(pen, y, max(from, sharedFrom), min(to, sharedTo), outline);
    } else if (sharedFrom <= sharedTo) {
      paintSpan(pen, y, max(from, min(a.from, b.from)), min(to, max(a.to, b.to)), outline);
    } else {
      paintSpan(pen, y, max(from, a.from), min(to, a.to), outline);
      paintSpan(pen, y, max(from, b.from), min(to, b.to), outline);
    }
  }
}

function paintSpan(pen: Pen, y: number, from: number, to: number, outline: boolean): void {
  if (outline) pen.stroke(y, from, to);
  else pen.span(y, from, to);
}
