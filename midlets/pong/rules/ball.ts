import { UNIT, clamp } from './court';

export const BALL_RADIUS = 2 * UNIT;

/** Sines and cosines, times 256, of the angles from the vertical at which a ball can leave the paddle. */
const SINES = [-217, -181, -128, -66, 66, 128, 181, 217];
const COSINES = [136, 181, 222, 247, 247, 222, 181, 136];
export const HEADINGS = SINES.length;

export class Ball {
  /** Its direction, as a vector of length 256. */
  dx = 0;
  dy = 0;

  constructor(
    public x: number,
    public y: number,
    heading: number,
  ) {
    this.launch(heading);
  }

  /** Sends it upwards. Heading 0 is the farthest left. */
  launch(heading: number): void {
    const index = clamp(heading, 0, HEADINGS - 1);
    this.dx = SINES[index];
    this.dy = -COSINES[index];
  }
}
