// Lengths are pixels of the court. A player or the ball is placed by the spot on the floor below it.
export const COURT_SIZE = 128;
export const MIDDLE = COURT_SIZE / 2;

/** Where players may stand: the lower half, less a margin that keeps them in view. */
export const FLOOR = { left: 6, right: COURT_SIZE - 6, top: MIDDLE + 2, bottom: COURT_SIZE - 2 };
/** The line from basket to basket. */
export const AXIS = (COURT_SIZE * 3) / 4;
export const LEFT_BASKET = 15;
export const RIGHT_BASKET = COURT_SIZE - LEFT_BASKET;
export const RIM_HEIGHT = 38;

export interface Spot {
  x: number;
  y: number;
}

/** Moves a player by one pixel at most each way, in the direction of `dx` and `dy`. */
export function step(player: Spot, dx: number, dy: number): void {
  player.x = Math.max(FLOOR.left, Math.min(FLOOR.right, player.x + Math.sign(dx)));
  player.y = Math.max(FLOOR.top, Math.min(FLOOR.bottom, player.y + Math.sign(dy)));
}
