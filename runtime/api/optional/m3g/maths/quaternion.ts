import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { atan2, cos, cosDegrees, sin, sinDegrees } from './functions';
import { Vector } from './vector';

const { sqrt } = Math;

/** Below this sine of the angle between two quaternions, the arc is taken to be straight. */
const STRAIGHT = 1e-6;

export class Quaternion {
  constructor(
    readonly x: number,
    readonly y: number,
    readonly z: number,
    readonly w: number,
  ) {}

  get vector(): Vector {
    return new Vector(this.x, this.y, this.z);
  }

  /** Half the angle of its rotation, in radians. */
  get halfAngle(): number {
    return atan2(this.vector.length, this.w);
  }

  /** The zero quaternion becomes the identity. */
  normalised(): Quaternion {
    const { x, y, z, w } = this;
    const length = sqrt(x * x + y * y + z * z + w * w);
    return length > 0 ? new Quaternion(x / length, y / length, z / length, w / length) : NO_ROTATION;
  }

  /** The inverse of a unit quaternion. */
  conjugate(): Quaternion {
    return new Quaternion(-this.x, -this.y, -this.z, this.w);
  }

  times(q: Quaternion): Quaternion {
    const { x, y, z, w } = this;
    return new Quaternion(
      w * q.x + x * q.w + y * q.z - z * q.y,
      w * q.y - x * q.z + y * q.w + z * q.x,
      w * q.z + x * q.y - y * q.x + z * q.w,
      w * q.w - x * q.x - y * q.y - z * q.z,
    );
  }

  rotate({ x, y, z }: Vector): Vector {
    return this.times(new Quaternion(x, y, z, 0)).times(this.conjugate()).vector;
  }

  /** The logarithm of the rotation that leads from this unit quaternion to another. */
  logTo(other: Quaternion): Vector {
    const step = this.conjugate().times(other);
    return step.vector.normalised().times(step.halfAngle);
  }

  /** The product with the exponential of a vector. */
  timesExp(log: Vector): Quaternion {
    const angle = log.length;
    const { x, y, z } = log.normalised().times(sin(angle));
    return this.times(new Quaternion(x, y, z, cos(angle)));
  }

  /** Goes a share of the way along the great circle. The specification forbids taking the shorter rotation. */
  slerp(q: Quaternion, share: number): Quaternion {
    const { x, y, z, w } = this;
    const cosine = x * q.x + y * q.y + z * q.z + w * q.w;
    const sine = sqrt(1 - cosine * cosine);
    let from = 1 - share;
    let to = share;
    if (sine > STRAIGHT) {
      const angle = atan2(sine, cosine);
      from = sin(from * angle) / sine;
      to = sin(to * angle) / sine;
    } else if (cosine < 0) {
      // Every great circle joins opposite quaternions, so one is picked.
      return this.timesExp(new Vector(0, 0, share * Math.PI));
    }
    return new Quaternion(x * from + q.x * to, y * from + q.y * to, z * from + q.z * to, w * from + q.w * to);
  }
}

export const NO_ROTATION = new Quaternion(0, 0, 0, 1);

/** The rotation by an angle in degrees about an axis, which may be zero only if the angle is. */
export function rotation(angle: number, x: number, y: number, z: number): Quaternion {
  if (angle === 0) return NO_ROTATION;
  const length = sqrt(x * x + y * y + z * z);
  if (length === 0) throw new IllegalArgumentException('The axis of rotation is zero');
  const scale = sinDegrees(angle / 2) / length;
  return new Quaternion(x * scale, y * scale, z * scale, cosDegrees(angle / 2));
}
