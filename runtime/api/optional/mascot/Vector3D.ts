import { notNull } from '#api/java/lang/checks';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { ONE } from './engine/fixed';

const { imul, sqrt } = Math;

/** A vector or a point. A unit vector is 4096 long. */
export class Vector3D {
  x = 0;
  y = 0;
  z = 0;

  constructor();
  constructor(v: Vector3D);
  constructor(x: number, y: number, z: number);
  constructor(first: Vector3D | number = 0, y = 0, z = 0) {
    assign(this, first, y, z);
  }

  /** The sum of the products of the components, with no scaling. */
  static innerProduct(v1: Vector3D, v2: Vector3D): number {
    return (imul(notNull(v1).x, notNull(v2).x) + imul(v1.y, v2.y) + imul(v1.z, v2.z)) | 0;
  }

  /** The cross product, with no scaling. */
  static outerProduct(v1: Vector3D, v2: Vector3D): Vector3D {
    const { x, y, z } = notNull(v1);
    notNull(v2);
    return new Vector3D(
      imul(y, v2.z) - imul(z, v2.y),
      imul(z, v2.x) - imul(x, v2.z),
      imul(x, v2.y) - imul(y, v2.x),
    );
  }

  getX(): number {
    return this.x;
  }

  getY(): number {
    return this.y;
  }

  getZ(): number {
    return this.z;
  }

  setX(x: number): void {
    this.x = x | 0;
  }

  setY(y: number): void {
    this.y = y | 0;
  }

  setZ(z: number): void {
    this.z = z | 0;
  }

  set(v: Vector3D): void;
  set(x: number, y: number, z: number): void;
  set(first: Vector3D | number, y = 0, z = 0): void {
    assign(this, first, y, z);
  }

  /** Makes it 4096 long, unless it has no length. */
  unit(): void {
    const { x, y, z } = this;
    const length = sqrt(x * x + y * y + z * z);
    if (length > 0) assign(this, (x * ONE) / length, (y * ONE) / length, (z * ONE) / length);
  }

  innerProduct(v: Vector3D): number {
    return Vector3D.innerProduct(this, v);
  }

  /** Replaces this vector by its cross product with `v`. */
  outerProduct(v: Vector3D): void {
    assign(this, Vector3D.outerProduct(this, v), 0, 0);
  }
}

function assign(to: Vector3D, first: Vector3D | number, y: number, z: number): void {
  if (typeof first !== 'number') return assign(to, +notNull(first).x, first.y, first.z);
  to.x = first | 0;
  to.y = y | 0;
  to.z = z | 0;
}

declareFacts(Vector3D, { neverBlocks: ALL_MEMBERS });
