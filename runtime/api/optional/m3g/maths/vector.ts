// Vectors for the work that is done once for a node or a ray. Loops over vertices use plain numbers.
import { type Matrix, rowTimes } from './matrix';

const { sqrt } = Math;

export class Vector {
  constructor(
    readonly x: number,
    readonly y: number,
    readonly z: number,
  ) {}

  get length(): number {
    return sqrt(this.dot(this));
  }

  dot({ x, y, z }: Vector): number {
    return this.x * x + this.y * y + this.z * z;
  }

  cross({ x, y, z }: Vector): Vector {
    return new Vector(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
  }

  plus({ x, y, z }: Vector): Vector {
    return new Vector(this.x + x, this.y + y, this.z + z);
  }

  minus({ x, y, z }: Vector): Vector {
    return new Vector(this.x - x, this.y - y, this.z - z);
  }

  times(factor: number): Vector {
    return new Vector(this.x * factor, this.y * factor, this.z * factor);
  }

  /** The zero vector stays as it is. */
  normalised(): Vector {
    return this.times(1 / (this.length || 1));
  }

  /** Transforms it as a direction. */
  turnedBy(m: Matrix): Vector {
    return this.#product(m, 0);
  }

  /** Transforms it as a position, and divides by w. */
  movedBy(m: Matrix): Vector {
    return this.#product(m, 1).times(1 / rowTimes(m, 3, this.x, this.y, this.z, 1));
  }

  #product(m: Matrix, w: number): Vector {
    const { x, y, z } = this;
    return new Vector(rowTimes(m, 0, x, y, z, w), rowTimes(m, 1, x, y, z, w), rowTimes(m, 2, x, y, z, w));
  }
}

export const ZERO = new Vector(0, 0, 0);
export const UNIT_X = new Vector(1, 0, 0);
export const UNIT_Y = new Vector(0, 1, 0);
export const UNIT_Z = new Vector(0, 0, 1);
