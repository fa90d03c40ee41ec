import type { AffineTrans } from '../AffineTrans';
import { ONE } from './fixed';
import { MATRIX } from './matrix';
import type { Projection } from './projection';
import { QUEUED, Queued } from './queue';

/** Takes points from a model's space to the screen. In its own space x is right, y is down and z is ahead. */
export class Camera {
  /** From the model's space to the camera's. */
  readonly matrix = new Float64Array(MATRIX);
  /** The size of the target. */
  width = 0;
  height = 0;
  /** Pixels to a unit, at a depth of 1 if there is perspective. */
  scaleX = 0;
  scaleY = 0;
  /** It is 0 if there is no perspective. */
  near = 0;
  #far = 0;
  #centreX = 0;
  #centreY = 0;

  setMatrix(a: AffineTrans): void {
    const m = this.matrix;
    // prettier-ignore
    {
      m[0] = a.m00 / ONE; m[1] = a.m01 / ONE; m[2] = a.m02 / ONE; m[3] = a.m03;
      m[4] = a.m10 / ONE; m[5] = a.m11 / ONE; m[6] = a.m12 / ONE; m[7] = a.m13;
      m[8] = a.m20 / ONE; m[9] = a.m21 / ONE; m[10] = a.m22 / ONE; m[11] = a.m23;
    }
  }

  setCentre(x: number, y: number): void {
    this.#centreX = x;
    this.#centreY = y;
  }

  setProjection({ near, far, basis, scaleX, scaleY }: Projection): void {
    this.near = near;
    this.#far = far;
    this.scaleX = scaleX * (basis === 'pixel' ? 1 : this.width);
    this.scaleY = scaleY * (basis === 'pixel' ? 1 : basis === 'width' ? this.width : this.height);
  }

  /** Writes the positions of `count` queued vertices from number `to` on, for the points from number `from` on. */
  place(
    m: Float64Array,
    points: ArrayLike<number>,
    from: number,
    count: number,
    out: Float64Array,
    to: number,
  ): void {
    const { scaleX, scaleY, near } = this;
    const centreX = this.#centreX;
    const centreY = this.#centreY;
    const stretch = near === 0 ? 0 : this.#far / (this.#far - near);
    for (let i = 3 * from, end = i + 3 * count, at = to * QUEUED; i < end; i += 3, at += QUEUED) {
      const x = points[i] | 0;
      const y = points[i + 1] | 0;
      const z = points[i + 2] | 0;
      const depth = m[8] * x + m[9] * y + m[10] * z + m[11];
      const w = near === 0 ? 1 : depth;
      out[at + Queued.X] = (m[0] * x + m[1] * y + m[2] * z + m[3]) * scaleX + centreX * w;
      out[at + Queued.Y] = (m[4] * x + m[5] * y + m[6] * z + m[7]) * scaleY + centreY * w;
      out[at + Queued.Z] = (depth - near) * stretch;
      out[at + Queued.W] = w;
      out[at + Queued.Depth] = depth;
    }
  }
}
