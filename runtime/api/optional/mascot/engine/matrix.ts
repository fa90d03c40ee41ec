// Affine transforms as twelve floats, row by row. One array may hold many.
import { ONE } from './fixed';

export const MATRIX = 12;
export const IDENTITY = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0);

/** Converts a matrix of a file, whose first three columns are fixed point. */
export function fromFixed(elements: Int16Array): Float64Array {
  const to = new Float64Array(MATRIX);
  for (let i = 0; i < MATRIX; i++) to[i] = (i & 3) === 3 ? elements[i] : elements[i] / ONE;
  return to;
}

/** Writes a times b. The result may take the place of `a`, but not of `b`. */
export function multiply(
  to: Float64Array,
  toAt: number,
  a: Float64Array,
  aAt: number,
  b: Float64Array,
  bAt: number,
): void {
  for (let row = 0; row < MATRIX; row += 4) {
    const x = a[aAt + row];
    const y = a[aAt + row + 1];
    const z = a[aAt + row + 2];
    const shift = a[aAt + row + 3];
    for (let column = 0; column < 4; column++)
      to[toAt + row + column] = x * b[bAt + column] + y * b[bAt + 4 + column] + z * b[bAt + 8 + column];
    to[toAt + row + 3] += shift;
  }
}
