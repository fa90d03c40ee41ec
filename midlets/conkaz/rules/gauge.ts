import { divide } from './fixed';

export const FULL_POWER = 100;
export const GAUGE_TICK_MS = 30;
/** Up to two thirds the gauge moves one point a tick. */
export const SLOW_UNTIL = 66;
/** Above that, it gains one point of speed for every so many points of height. */
const POINTS_PER_SPEED = 4;

function climb(): number[] {
  const powers: number[] = [];
  for (
    let power = 0;
    power < FULL_POWER;
    power += 1 + divide(Math.max(0, power - SLOW_UNTIL), POINTS_PER_SPEED)
  ) {
    powers.push(power);
  }
  return [...powers, FULL_POWER];
}

const POWERS = climb();

/** Where the gauge stands after so many ticks. It comes down the way it went up. */
export function powerAt(tick: number): number {
  const top = POWERS.length - 1;
  return POWERS[top - Math.abs((tick % (2 * top)) - top)];
}
