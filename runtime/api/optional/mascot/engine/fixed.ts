// The API's numbers: 4096 stands for 1, and for a whole turn.
import { LOADERS } from '../../../java/lang/transcendental.cjs';

const { PI, floor, round } = Math;

export const ONE = 4096;
const QUARTER_TURN = ONE / 4;

/** The nearest int to a product of two fixed-point numbers. */
export function rescale(product: number): number {
  return floor(product / ONE + 0.5) | 0;
}

const sinOf = LOADERS.sin();
const SINES = Float64Array.from({ length: QUARTER_TURN + 1 }, (_, angle) => sinOf((2 * PI * angle) / ONE, 0));

/** From -1 to 1, for a whole number of 4096ths of a turn. */
export function sine(angle: number): number {
  const inHalf = angle & (2 * QUARTER_TURN - 1);
  const size = SINES[inHalf > QUARTER_TURN ? 2 * QUARTER_TURN - inHalf : inHalf];
  return angle & (2 * QUARTER_TURN) ? -size : size;
}

export function cosine(angle: number): number {
  return sine((angle | 0) + QUARTER_TURN);
}

/** Rounds halves away from zero, so that a value and its negative stay each other's. */
export function toFixed(value: number): number {
  return (value < 0 ? -round(-value * ONE) : round(value * ONE)) | 0;
}
