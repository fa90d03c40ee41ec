// CLDC 1.0 has no floating point, so every value in these rules is an integer that fits 32 bits.

/** A fixed-point number has 14 bits after the point, which leaves room to multiply by a weight and a percentage. */
export const FRACTION_BITS = 14;
export const ONE = 1 << FRACTION_BITS;
export const PERCENT = 100;

/** Enough terms of the series for every fraction bit, while the exponent is at most 1. */
const EXP_TERMS = 8;

/** Java's integer division. */
export function divide(dividend: number, divisor: number): number {
  return (dividend / divisor) | 0;
}

/** The nearest integer to a fixed-point number. */
export function round(fixed: number): number {
  return (fixed + (ONE >> 1)) >> FRACTION_BITS;
}

/** exp(-part / whole) in fixed point, for a part from 0 to `whole`. */
export function decay(part: number, whole: number): number {
  let sum = ONE;
  for (let term = EXP_TERMS; term > 0; term--) sum = ONE - divide(sum * part, whole * term);
  return sum;
}
