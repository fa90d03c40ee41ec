// The four ways to give a projection. Each gives null for values that the Javadoc rules out.
import { ONE, cosine, sine } from './fixed';

const FARTHEST = 32767;

export interface Projection {
  /** Both are 0 for a parallel projection, which clips at no depth. */
  readonly near: number;
  readonly far: number;
  /** What the two scales are parts of: a pixel, the target's width and height, or both of its width. */
  readonly basis: 'pixel' | 'target' | 'width';
  /** The size of a unit: anywhere in a parallel projection, and at a depth of 1 in perspective. */
  readonly scaleX: number;
  readonly scaleY: number;
}

export function byScale(x: number, y: number): Projection {
  return { near: 0, far: 0, basis: 'pixel', scaleX: x / ONE, scaleY: y / ONE };
}

export function bySize(width: number, height: number): Projection | null {
  if (width < 0 || height < 0) return null;
  return { near: 0, far: 0, basis: 'target', scaleX: share(1, width), scaleY: share(1, height) };
}

export function byAngle(near: number, far: number, angle: number): Projection | null {
  if (!isDepthRange(near, far) || angle < 1 || angle >= ONE / 2) return null;
  const cotangentOfHalf = (1 + cosine(angle)) / sine(angle);
  return { near, far, basis: 'width', scaleX: cotangentOfHalf / 2, scaleY: cotangentOfHalf / 2 };
}

export function byNearPlane(near: number, far: number, width: number, height: number): Projection | null {
  if (!isDepthRange(near, far) || width < 0 || height < 0) return null;
  return { near, far, basis: 'target', scaleX: share(near * ONE, width), scaleY: share(near * ONE, height) };
}

function isDepthRange(near: number, far: number): boolean {
  return near >= 1 && near < far && far <= FARTHEST;
}

/** A view of no size shows nothing. */
function share(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
