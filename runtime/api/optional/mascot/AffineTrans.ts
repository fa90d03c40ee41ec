import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { charge } from '#kernel';
import { ONE, cosine, rescale, sine, toFixed } from './engine/fixed';
import { Vector3D } from './Vector3D';

const { sqrt } = Math;

const ELEMENTS = 12;
/** Estimates of what the handset's native code took, in cycles. */
const PRODUCT_CYCLES = 40;
const ROTATION_CYCLES = 20;

// prettier-ignore
type Elements = [
  m00: number, m01: number, m02: number, m03: number,
  m10: number, m11: number, m12: number, m13: number,
  m20: number, m21: number, m22: number, m23: number,
];
type Source = AffineTrans | ArrayLike<number> | readonly ArrayLike<number>[] | number | undefined;
type Triple = readonly [number, number, number];

/** A 3x4 matrix. In its first three columns 4096 stands for 1, and the fourth is a plain translation. */
export class AffineTrans {
  m00 = 0;
  m01 = 0;
  m02 = 0;
  m03 = 0;
  m10 = 0;
  m11 = 0;
  m12 = 0;
  m13 = 0;
  m20 = 0;
  m21 = 0;
  m22 = 0;
  m23 = 0;

  /** All its elements are 0. */
  constructor();
  constructor(a: AffineTrans | readonly ArrayLike<number>[]);
  constructor(a: ArrayLike<number>, offset?: number);
  constructor(...elements: Elements);
  constructor(...values: Source[]) {
    if (values.length > 0) assign(this, values);
  }

  /** Copies another matrix, or three rows of four. */
  set(a: AffineTrans | readonly ArrayLike<number>[]): void;
  /** Copies twelve elements, row by row. */
  set(a: ArrayLike<number>, offset?: number): void;
  set(...elements: Elements): void;
  set(...values: Source[]): void {
    assign(this, values);
  }

  /** Writes the twelve elements into an array, row by row. */
  get(a: Int32Array | number[], offset = 0): void {
    checkRoom(a, offset, ELEMENTS);
    elementsOf(this).forEach((element, index) => (a[(offset | 0) + index] = element));
  }

  setIdentity(): void {
    setLinear(this, ONE, 0, 0, 0, ONE, 0, 0, 0, ONE);
    this.m03 = this.m13 = this.m23 = 0;
  }

  /** A new vector: the point `v`, transformed. */
  transform(v: Vector3D): Vector3D {
    const { x, y, z } = notNull(v);
    charge(ROTATION_CYCLES);
    return new Vector3D(
      rescale(this.m00 * x + this.m01 * y + this.m02 * z) + this.m03,
      rescale(this.m10 * x + this.m11 * y + this.m12 * z) + this.m13,
      rescale(this.m20 * x + this.m21 * y + this.m22 * z) + this.m23,
    );
  }

  /** Becomes a rotation from the y axis towards z, by `r` 4096ths of a turn. The translation stays. */
  rotationX(r: number): void {
    setRotation(this, 1, 0, 0, r);
  }

  /** Becomes a rotation from the z axis towards x. The translation stays. */
  rotationY(r: number): void {
    setRotation(this, 0, 1, 0, r);
  }

  /** Becomes a rotation from the x axis towards y. The translation stays. */
  rotationZ(r: number): void {
    setRotation(this, 0, 0, 1, r);
  }

  /** Becomes a right-handed rotation about `v`. The translation stays. */
  setRotation(v: Vector3D, r: number): void {
    const [x, y, z] = normalised(tripleOf(v));
    setRotation(this, x, y, z, r);
  }

  /** Becomes this matrix times `a`. */
  mul(a: AffineTrans): void;
  /** Becomes `a1` times `a2`. */
  mul(a1: AffineTrans, a2: AffineTrans): void;
  mul(first: AffineTrans, second?: AffineTrans): void {
    if (second === undefined) setProduct(this, this, notNull(first));
    else setProduct(this, notNull(first), notNull(second));
  }

  /** Becomes the view from `pos` in the direction `look`, in which x is right, y down and z ahead. */
  lookAt(pos: Vector3D, look: Vector3D, up: Vector3D): void {
    const { x, y, z } = notNull(pos);
    const ahead = normalised(tripleOf(look));
    const right = normalised(cross(ahead, tripleOf(up)));
    const rows = [right, cross(ahead, right), ahead].map((axis) => {
      const [a, b, c] = axis.map(toFixed);
      return [a, b, c, rescale(-(a * x + b * y + c * z))];
    });
    charge(2 * PRODUCT_CYCLES);
    assign(this, [rows]);
  }

  /** @deprecated Use `transform`. */
  transPoint(v: Vector3D): Vector3D {
    return this.transform(v);
  }

  /** @deprecated Use `rotationX`. */
  setRotationX(r: number): void {
    this.rotationX(r);
  }

  /** @deprecated Use `rotationY`. */
  setRotationY(r: number): void {
    this.rotationY(r);
  }

  /** @deprecated Use `rotationZ`. */
  setRotationZ(r: number): void {
    this.rotationZ(r);
  }

  /** @deprecated Use `setRotation`. */
  rotationV(v: Vector3D, r: number): void {
    this.setRotation(v, r);
  }

  /** @deprecated Use `mul`. */
  multiply(first: AffineTrans, second?: AffineTrans): void {
    this.mul(first, second!);
  }

  /** @deprecated Use `lookAt`. */
  setViewTrans(pos: Vector3D, look: Vector3D, up: Vector3D): void {
    this.lookAt(pos, look, up);
  }
}

function elementsOf(a: AffineTrans): number[] {
  return [a.m00, a.m01, a.m02, a.m03, a.m10, a.m11, a.m12, a.m13, a.m20, a.m21, a.m22, a.m23];
}

function checkRoom(array: ArrayLike<unknown>, offset: number, count: number): void {
  const { length } = notNull(array);
  if (offset < 0 || offset + count > length)
    throw new IllegalArgumentException(`${count} elements from ${offset} do not fit an array of ${length}`);
}

function assign(to: AffineTrans, values: readonly Source[]): void {
  const source = notNull(values[0]);
  if (typeof source === 'number') return assignFrom(to, values as Elements, 0);
  if (source instanceof AffineTrans) return assignFrom(to, elementsOf(source), 0);
  if (typeof source[0] === 'number')
    return assignFrom(to, source as ArrayLike<number>, (values[1] as number) | 0);
  checkRoom(source, 0, 3);
  const rows = (source as readonly ArrayLike<number>[]).slice(0, 3);
  for (const row of rows) checkRoom(row, 0, 4);
  assignFrom(
    to,
    rows.flatMap((row) => [row[0], row[1], row[2], row[3]]),
    0,
  );
}

function assignFrom(to: AffineTrans, a: ArrayLike<number>, at: number): void {
  checkRoom(a, at, ELEMENTS);
  setLinear(
    to,
    a[at],
    a[at + 1],
    a[at + 2],
    a[at + 4],
    a[at + 5],
    a[at + 6],
    a[at + 8],
    a[at + 9],
    a[at + 10],
  );
  to.m03 = a[at + 3] | 0;
  to.m13 = a[at + 7] | 0;
  to.m23 = a[at + 11] | 0;
}

// prettier-ignore
function setLinear(
  to: AffineTrans,
  m00: number, m01: number, m02: number,
  m10: number, m11: number, m12: number,
  m20: number, m21: number, m22: number,
): void {
  to.m00 = m00 | 0; to.m01 = m01 | 0; to.m02 = m02 | 0;
  to.m10 = m10 | 0; to.m11 = m11 | 0; to.m12 = m12 | 0;
  to.m20 = m20 | 0; to.m21 = m21 | 0; to.m22 = m22 | 0;
}

/** Rodrigues' formula, about an axis of length 1. */
function setRotation(to: AffineTrans, x: number, y: number, z: number, angle: number): void {
  const sin = sine(angle);
  const cos = cosine(angle);
  const rest = 1 - cos;
  charge(ROTATION_CYCLES);
  // prettier-ignore
  setLinear(
    to,
    toFixed(x * x * rest + cos), toFixed(x * y * rest - z * sin), toFixed(x * z * rest + y * sin),
    toFixed(x * y * rest + z * sin), toFixed(y * y * rest + cos), toFixed(y * z * rest - x * sin),
    toFixed(x * z * rest - y * sin), toFixed(y * z * rest + x * sin), toFixed(z * z * rest + cos),
  );
}

/** `to` may be either of the factors. */
function setProduct(to: AffineTrans, a: AffineTrans, b: AffineTrans): void {
  const x = rescale(a.m00 * b.m03 + a.m01 * b.m13 + a.m02 * b.m23) + a.m03;
  const y = rescale(a.m10 * b.m03 + a.m11 * b.m13 + a.m12 * b.m23) + a.m13;
  const z = rescale(a.m20 * b.m03 + a.m21 * b.m13 + a.m22 * b.m23) + a.m23;
  charge(PRODUCT_CYCLES);
  setLinear(
    to,
    rescale(a.m00 * b.m00 + a.m01 * b.m10 + a.m02 * b.m20),
    rescale(a.m00 * b.m01 + a.m01 * b.m11 + a.m02 * b.m21),
    rescale(a.m00 * b.m02 + a.m01 * b.m12 + a.m02 * b.m22),
    rescale(a.m10 * b.m00 + a.m11 * b.m10 + a.m12 * b.m20),
    rescale(a.m10 * b.m01 + a.m11 * b.m11 + a.m12 * b.m21),
    rescale(a.m10 * b.m02 + a.m11 * b.m12 + a.m12 * b.m22),
    rescale(a.m20 * b.m00 + a.m21 * b.m10 + a.m22 * b.m20),
    rescale(a.m20 * b.m01 + a.m21 * b.m11 + a.m22 * b.m21),
    rescale(a.m20 * b.m02 + a.m21 * b.m12 + a.m22 * b.m22),
  );
  to.m03 = x | 0;
  to.m13 = y | 0;
  to.m23 = z | 0;
}

function tripleOf(v: Vector3D): Triple {
  return [notNull(v).x, v.y, v.z];
}

function normalised([x, y, z]: Triple): Triple {
  const length = sqrt(x * x + y * y + z * z) || 1;
  return [x / length, y / length, z / length];
}

function cross(a: Triple, b: Triple): Triple {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

declareFacts(AffineTrans, { neverBlocks: ALL_MEMBERS });
