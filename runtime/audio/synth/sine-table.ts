import { sine } from '../maths';

/** An oscillator's phase is a 32-bit integer that wraps once a turn. Its top bits index the table. */
export const TURN = 4294967296;
export const SINE_SHIFT = 19;
const SIZE = 1 << (32 - SINE_SHIFT);

let table: Float32Array | undefined;

export function sineTable(): Float32Array {
  return (table ??= new Float32Array(SIZE).map((_, i) => sine(i / SIZE)));
}
