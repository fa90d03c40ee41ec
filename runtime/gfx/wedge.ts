import { max, min } from './integers';
import type { RunList } from './run-list';

const { abs, round, PI } = Math;

/** Keeps a pixel whose centre is on a radius within the wedge, whatever the rounding error. */
const SLACK = 1e-6;

const FAR = 2 ** 40;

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

/** The pixels on one side of a line through a wedge's centre: in each row, those before or after a column. */
class HalfPlane {
  before = false;
  #base = 0.5;
  #run = 0.5;

  /** Takes the side that is counter-clockwise of the direction (dx, dy), in which y points up. */
  aim(centreX: number, centreY: number, dx: number, dy: number): void {
    this.before = dy >= 0;
    // A level line is one that slants too little to leave its row.
    this.#run = dy === 0 ? (dx > 0 ? -FAR : FAR) : -dx / dy;
    const throughY = dy === 0 ? centreY + (dx > 0 ? 0.25 : -0.25) : centreY;
    this.#base = centreX - this.#run * throughY + 1 + (this.before ? SLACK : -SLACK);
  }

  /** Where the line cuts a span. */
  column(y: number, from: number, to: number): number {
    const x = this.#base + this.#run * y;
    return x < from ? from : x > to ? to : x | 0;
  }
}

/** The part of an ellipse between two radii. Angles are skewed, so that 45 degrees meets the box's corner. */
export class Wedge {
  readonly #start = new HalfPlane();
  readonly #end = new HalfPlane();
  readonly #reflex: boolean;

  /** The box is in whole pixels, with its corner at the origin. `sweep` is less than a full turn either way. */
  constructor(width: number, height: number, start: number, sweep: number) {
    const first = min(start, start + sweep);
    const last = first + abs(sweep);
    const centreX = (width - 1) / 2;
    const centreY = (height - 1) / 2;
    this.#start.aim(centreX, centreY, width * sine(first + 90), height * sine(first));
    this.#end.aim(centreX, centreY, -width * sine(last + 90), -height * sine(last));
    this.#reflex = abs(sweep) > 180;
  }

  /** What is within the wedge of a shape: the pixels on both sides' half planes, or on either's if it is reflex. */
  cut({ runs, length }: RunList, part: RunList): RunList {
    const a = this.#start;
    const b = this.#end;
    const reflex = this.#reflex;
    for (let i = 0; i < length; i += 3) {
      const row = runs[i];
      const from = runs[i + 1];
      const to = runs[i + 2];
      const cutA = a.column(row, from, to);
      const cutB = b.column(row, from, to);
      if (a.before === b.before) {
        const cut = a.before === reflex ? max(cutA, cutB) : min(cutA, cutB);
        part.join(row, a.before ? from : cut, a.before ? cut : to);
        continue;
      }
      const until = a.before ? cutA : cutB;
      const since = a.before ? cutB : cutA;
      if (reflex) part.join(row, from, until);
      part.join(row, since, reflex ? to : until);
    }
    return part;
  }
}
