import type { SpriteData } from '../Sprite3D';
import { type Matrix, rowTimes } from '../maths/matrix';
import { UNIT_X, UNIT_Y, type Vector, ZERO } from '../maths/vector';

/** Where a sprite is, by the specification's formulas. */
export interface Placement {
  /** Its origin in camera coordinates. */
  readonly origin: Vector;
  /** Its origin in normalised device coordinates. */
  readonly centre: Vector;
  /** The size of a scaled sprite in normalised device coordinates. */
  readonly width: number;
  readonly height: number;
}

/** Gives null for a sprite that is disabled or behind the camera. */
export function placeSprite({ crop }: SpriteData, modelView: Matrix, projection: Matrix): Placement | null {
  const origin = ZERO.movedBy(modelView);
  const w = rowTimes(projection, 3, origin.x, origin.y, origin.z, 1);
  if (crop[2] === 0 || crop[3] === 0 || !(w > 0)) return null;
  const centre = origin.movedBy(projection);
  const extent = (axis: Vector): number => {
    const { length } = axis.movedBy(modelView).minus(origin);
    return origin.plus(axis.times(length)).movedBy(projection).minus(centre).length;
  };
  return { origin, centre, width: extent(UNIT_X), height: extent(UNIT_Y) };
}

/** The least alpha, from 0 to 255, that passes a threshold from 0 to 1. */
export function leastAlpha(threshold: number): number {
  // A threshold that was written as n / 255 may have been rounded up as a float.
  return Math.ceil(threshold * 255 - 1e-4) | 0;
}
