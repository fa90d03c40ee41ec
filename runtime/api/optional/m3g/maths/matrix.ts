import { ArithmeticException } from '#api/java/lang/exceptions';
import type { Quaternion } from './quaternion';

const { abs } = Math;

/** Four rows of four. It multiplies column vectors. */
export type Matrix = Float64Array;

/** A determinant this much smaller than the terms that it is summed from is only their rounding. */
const SINGULAR = 1e-13;

export function identity(): Matrix {
  return setIdentity(new Float64Array(16));
}

export function setIdentity(m: Matrix): Matrix {
  for (let i = 0; i < 16; i++) m[i] = 0;
  m[0] = m[5] = m[10] = m[15] = 1;
  return m;
}

export function copy(to: Matrix, from: Matrix): Matrix {
  for (let i = 0; i < 16; i++) to[i] = from[i];
  return to;
}

export const IDENTITY = identity();
const RIGHT = identity();

/** `to` may be `a` or `b`. */
export function multiply(to: Matrix, a: Matrix, b: Matrix): Matrix {
  const right = to === b ? copy(RIGHT, b) : b;
  for (let row = 0; row < 16; row += 4) {
    const x = a[row];
    const y = a[row + 1];
    const z = a[row + 2];
    const w = a[row + 3];
    for (let i = 0; i < 4; i++)
      to[row + i] = x * right[i] + y * right[4 + i] + z * right[8 + i] + w * right[12 + i];
  }
  return to;
}

export function postTranslate(m: Matrix, x: number, y: number, z: number): void {
  for (let row = 0; row < 16; row += 4) m[row + 3] += m[row] * x + m[row + 1] * y + m[row + 2] * z;
}

export function postScale(m: Matrix, x: number, y: number, z: number): void {
  for (let row = 0; row < 16; row += 4) {
    m[row] *= x;
    m[row + 1] *= y;
    m[row + 2] *= z;
  }
}

export function setRotation(m: Matrix, { x, y, z, w }: Quaternion): Matrix {
  setIdentity(m);
  m[0] = 1 - 2 * (y * y + z * z);
  m[1] = 2 * (x * y - z * w);
  m[2] = 2 * (x * z + y * w);
  m[4] = 2 * (x * y + z * w);
  m[5] = 1 - 2 * (x * x + z * z);
  m[6] = 2 * (y * z - x * w);
  m[8] = 2 * (x * z - y * w);
  m[9] = 2 * (y * z + x * w);
  m[10] = 1 - 2 * (x * x + y * y);
  return m;
}

export function transpose(m: Matrix): void {
  copy(RIGHT, m);
  for (let i = 0; i < 16; i++) m[i] = RIGHT[(i >> 2) | ((i & 3) << 2)];
}

/** The determinant of rows `top` and `top + 1` in two columns. */
function minor(m: Matrix, top: number, left: number, right: number): number {
  return m[4 * top + left] * m[4 * top + 4 + right] - m[4 * top + right] * m[4 * top + 4 + left];
}

const ADJUGATE = identity();

/** Leaves `to`, which may be `m`, unchanged and returns false if there is no inverse. */
export function tryInvert(to: Matrix, m: Matrix): boolean {
  for (let column = 0; column < 4; column++) {
    const a = column === 0 ? 1 : 0;
    const b = column <= 1 ? 2 : 1;
    const c = column <= 2 ? 3 : 2;
    for (let row = 0; row < 4; row++) {
      // The cofactor is expanded along the other row of the same pair.
      const along = 4 * (row ^ 1);
      const pair = (row & 2) ^ 2;
      const cofactor =
        m[along + a] * minor(m, pair, b, c) -
        m[along + b] * minor(m, pair, a, c) +
        m[along + c] * minor(m, pair, a, b);
      ADJUGATE[4 * column + row] = ((row + column) & 1) === 0 ? cofactor : 0 - cofactor;
    }
  }
  let determinant = 0;
  let magnitude = 0;
  for (let column = 0; column < 4; column++) {
    const term = m[column] * ADJUGATE[4 * column];
    determinant += term;
    magnitude += abs(term);
  }
  if (abs(determinant) <= magnitude * SINGULAR) return false;
  for (let i = 0; i < 16; i++) to[i] = ADJUGATE[i] / determinant + 0;
  return true;
}

export function invert(to: Matrix, m: Matrix): Matrix {
  if (!tryInvert(to, m)) throw new ArithmeticException('The transformation cannot be inverted');
  return to;
}

/**
 * Writes the matrix that transforms normals, which is the inverse transpose of the upper left three rows and columns,
 * and returns their determinant.
 */
export function setNormalMatrix(to: Matrix, m: Matrix): number {
  to[0] = m[5] * m[10] - m[6] * m[9];
  to[1] = m[6] * m[8] - m[4] * m[10];
  to[2] = m[4] * m[9] - m[5] * m[8];
  to[4] = m[2] * m[9] - m[1] * m[10];
  to[5] = m[0] * m[10] - m[2] * m[8];
  to[6] = m[1] * m[8] - m[0] * m[9];
  to[8] = m[1] * m[6] - m[2] * m[5];
  to[9] = m[2] * m[4] - m[0] * m[6];
  to[10] = m[0] * m[5] - m[1] * m[4];
  const determinant = m[0] * to[0] + m[1] * to[1] + m[2] * to[2];
  const scale = determinant === 0 ? 1 : 1 / determinant;
  for (let i = 0; i < 11; i++) if ((i & 3) !== 3) to[i] *= scale;
  return determinant;
}

/** Component `row` of the product with a column vector. */
export function rowTimes(m: Matrix, row: number, x: number, y: number, z: number, w: number): number {
  return m[4 * row] * x + m[4 * row + 1] * y + m[4 * row + 2] * z + m[4 * row + 3] * w;
}
