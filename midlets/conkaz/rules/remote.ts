import type { Attributes } from './conker';

/** An RC5 frame ends in a toggle bit, 5 bits of address and 6 of command. */
const TOGGLE_BIT = 1 << 11;
const TEN_BITS = (1 << 10) - 1;

export const PRESSES_NEEDED = 2;

/** Of the frame's last 11 bits, the top ten and the bottom ten, each at least 1. */
export function valuesIn(frame: number): [number, number] {
  return [Math.max(1, (frame >> 1) & TEN_BITS), Math.max(1, frame & TEN_BITS)];
}

/** A button that is held repeats its frame. Only a new press flips the toggle bit. */
export function isNewPress(frame: number, earlier: readonly number[]): boolean {
  return earlier.length === 0 || ((frame ^ earlier[earlier.length - 1]) & TOGGLE_BIT) !== 0;
}

export function attributesFrom(firstFrame: number, secondFrame: number): Attributes {
  const [health, diameter] = valuesIn(firstFrame);
  const [weight, stringLength] = valuesIn(secondFrame);
  return { health, diameter, weight, stringLength };
}
