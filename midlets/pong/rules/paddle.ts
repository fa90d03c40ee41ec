import { COURT_WIDTH, UNIT, clamp } from './court';

export const PADDLE_REACH = 12 * UNIT;
export const WIDE_PADDLE_REACH = 18 * UNIT;
export const PADDLE_HEIGHT = 6 * UNIT;
/** Speeds are per cycle. */
export const FIRST_PADDLE_SPEED = UNIT;
export const PADDLE_ACCELERATION = UNIT >> 1;
export const TOP_PADDLE_SPEED = 6 * UNIT;

/** Left, neither or right. */
export type Steering = -1 | 0 | 1;

export class Paddle {
  /** Of its middle. */
  x = COURT_WIDTH >> 1;
  /** Half its width. */
  reach = PADDLE_REACH;
  private speed = 0;
  private steering: Steering = 0;

  /** Gathers speed while it is steered one way, and stops dead otherwise. */
  move(steering: Steering): void {
    const faster = Math.min(TOP_PADDLE_SPEED, this.speed + PADDLE_ACCELERATION);
    this.speed = steering === this.steering ? faster : FIRST_PADDLE_SPEED;
    this.steering = steering;
    this.x = clamp(this.x + steering * this.speed, this.reach, COURT_WIDTH - this.reach);
  }

  /** The way to a point, or 0 if the next move would pass it. */
  steeringTowards(x: number): Steering {
    return Math.abs(x - this.x) <= this.speed ? 0 : x < this.x ? -1 : 1;
  }
}
