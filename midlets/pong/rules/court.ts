// CLDC 1.0 has no floating point, so lengths are whole numbers of 1/256 of a unit. A unit is a pixel on
// the smallest screens. Only the court's height differs between handsets.
export const UNIT = 256;

export const COLUMNS = 10;
export const BRICK_WIDTH = 12 * UNIT;
export const BRICK_HEIGHT = 6 * UNIT;
export const BRICKS_TOP = 9 * UNIT;
export const COURT_WIDTH = COLUMNS * BRICK_WIDTH;
/** From the top of the paddle to the bottom of the court. */
export const PADDLE_LIFT = 8 * UNIT;

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
