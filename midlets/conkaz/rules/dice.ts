/** The one method of `java.util.Random` that the rules need. */
export interface Dice {
  nextInt(): number;
}

/** From 0 to `bound` - 1. `nextInt(bound)` came only with CLDC 1.1. */
export function roll(dice: Dice, bound: number): number {
  return (dice.nextInt() >>> 1) % bound;
}

export function toss(dice: Dice): boolean {
  return dice.nextInt() < 0;
}
