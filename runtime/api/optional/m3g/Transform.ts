import { charge, traceWith } from '#kernel';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { dataOf, declareClass } from './Object3D';
import type { VertexArray } from './VertexArray';
import { type Floats, type FloatsOut, copyElements } from './arrays';
import { withLength } from './checks';
import {
  IDENTITY,
  type Matrix,
  copy,
  identity,
  invert,
  multiply,
  postScale,
  postTranslate,
  rowTimes,
  setIdentity,
  setRotation,
  transpose,
} from './maths/matrix';
import { Quaternion, rotation } from './maths/quaternion';

const BYTES = 72;
/** Handsets had no floating-point hardware. */
export const CYCLES_PER_PRODUCT = 60;
const CYCLES_PER_VECTOR = 15;

const ROTATION = identity();

/** Throws NullPointerException for null. */
export let matrixOf: (transform: Transform) => Matrix;

export function matrixOrIdentity(transform: Transform | null | undefined): Matrix {
  return transform === null || transform === undefined ? IDENTITY : matrixOf(transform);
}

/** A 4x4 matrix. Angles are in degrees, and each `post` method multiplies from the right. */
export class Transform {
  readonly #matrix = identity();

  static {
    declareClass(this);
    matrixOf = (transform) => notNull(transform, 'transform').#matrix;
    traceWith(Transform, () => BYTES);
  }

  /** The identity, or a copy of another. */
  constructor(transform?: Transform) {
    if (transform !== undefined) copy(this.#matrix, matrixOf(transform));
    claimMemory(BYTES);
  }

  setIdentity(): void {
    setIdentity(this.#matrix);
  }

  /** Copies another Transform, or 16 numbers row by row. */
  set(source: Transform | Floats): void {
    if (source instanceof Transform) copy(this.#matrix, source.#matrix);
    else copyElements(withLength(source, 16, 'matrix'), this.#matrix, 16);
  }

  /** Stores the 16 elements row by row. */
  get(matrix: FloatsOut): void {
    copyElements(this.#matrix, withLength(matrix, 16, 'matrix'), 16);
  }

  /** Throws ArithmeticException if there is no inverse. */
  invert(): void {
    charge(3 * CYCLES_PER_PRODUCT);
    invert(this.#matrix, this.#matrix);
  }

  transpose(): void {
    transpose(this.#matrix);
  }

  postMultiply(transform: Transform): void {
    this.#multiply(matrixOf(transform));
  }

  postScale(sx: number, sy: number, sz: number): void {
    charge(CYCLES_PER_VECTOR);
    postScale(this.#matrix, sx, sy, sz);
  }

  postRotate(angle: number, ax: number, ay: number, az: number): void {
    this.#multiply(setRotation(ROTATION, rotation(angle, ax, ay, az)));
  }

  postRotateQuat(qx: number, qy: number, qz: number, qw: number): void {
    if (qx === 0 && qy === 0 && qz === 0 && qw === 0)
      throw new IllegalArgumentException('The quaternion is zero');
    this.#multiply(setRotation(ROTATION, new Quaternion(qx, qy, qz, qw).normalised()));
  }

  postTranslate(tx: number, ty: number, tz: number): void {
    charge(CYCLES_PER_VECTOR);
    postTranslate(this.#matrix, tx, ty, tz);
  }

  /** Multiplies vectors of four components in place. */
  transform(vectors: FloatsOut): void;
  /** Stores four components for each vertex, whose w is taken to be 1 if `W` is true and 0 if not. */
  transform(vertices: VertexArray, out: FloatsOut, W: boolean): void;
  transform(source: FloatsOut | VertexArray, out?: FloatsOut, W?: boolean): void {
    if (out === undefined) {
      const vectors = notNull(source as FloatsOut, 'vectors');
      if (vectors.length % 4 !== 0) throw new IllegalArgumentException('Each vector needs 4 components');
      for (let at = 0; at < vectors.length; at += 4)
        this.#store(vectors, at, vectors[at], vectors[at + 1], vectors[at + 2], vectors[at + 3]);
      return;
    }
    const { count, size, values } = dataOf(source as VertexArray, 'in');
    withLength(out, 4 * count, 'out');
    if (size === 4) throw new IllegalArgumentException('The vertices must have 2 or 3 components');
    for (let i = 0, at = 0; i < count; i++, at += size)
      this.#store(out, 4 * i, values[at], values[at + 1], size === 3 ? values[at + 2] : 0, W ? 1 : 0);
  }

  #multiply(right: Matrix): void {
    charge(CYCLES_PER_PRODUCT);
    multiply(this.#matrix, this.#matrix, right);
  }

  #store(out: FloatsOut, at: number, x: number, y: number, z: number, w: number): void {
    charge(CYCLES_PER_VECTOR);
    for (let row = 0; row < 4; row++) out[at + row] = rowTimes(this.#matrix, row, x, y, z, w);
  }
}
