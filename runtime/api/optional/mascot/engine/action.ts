// Bone animation, as HI's specification of TRA files defines it.
import { ONE, cosine, sine } from './fixed';
import { IDENTITY, MATRIX, multiply } from './matrix';
import type { Bone } from './model';

const { round, sqrt } = Math;

/** Time is counted in this many parts of a frame. */
export const FRAME = 65536;

/** Keyframes, each a frame number and then its values: three, or one for the roll. */
export type Track = Int16Array;

/** How a bone differs from its rest pose. An empty track leaves its part unchanged. */
export interface Tracks {
  readonly translation: Track;
  readonly scale: Track;
  /** The direction of the bone's z axis. */
  readonly direction: Track;
  /** The angle about the z axis. */
  readonly roll: Track;
}

/** A matrix is a difference that stays the same throughout the action. */
export type Motion = Tracks | Float64Array;

export interface Action {
  readonly frames: number;
  /** One for each bone. */
  readonly motions: readonly Motion[];
  /** From each of these frames on, the patterns in the mask show. It is a mask for `Figure.setPattern`. */
  readonly patternKeys: readonly { readonly frame: number; readonly mask: number }[];
}

const values = new Float64Array(3);
const moved = new Float64Array(MATRIX);

/** Undefined before the first key, and for an action that has none. */
export function patternsAt({ patternKeys }: Action, time: number): number | undefined {
  return patternKeys.findLast(({ frame }) => frame * FRAME <= time)?.mask;
}

/** Writes each bone's matrix, from its own space to the model's. A bone with no motion is at rest. */
export function poseBones(
  pose: Float64Array,
  bones: readonly Bone[],
  motions: readonly Motion[],
  time: number,
): void {
  for (let index = 0, at = 0; index < bones.length; index++, at += MATRIX) {
    const { parent, rest } = bones[index];
    if (parent < 0) pose.set(rest, at);
    else multiply(pose, at, pose, parent * MATRIX, rest, 0);
    const motion = index < motions.length ? motions[index] : IDENTITY;
    if (motion !== IDENTITY)
      multiply(
        pose,
        at,
        pose,
        at,
        motion instanceof Float64Array ? motion : matrixAt(motion, time / FRAME),
        0,
      );
  }
}

/** Interpolates linearly into `values`, and holds the first and last keys. False if the track is empty. */
function sample(track: Track, count: number, frame: number): boolean {
  const stride = count + 1;
  if (track.length === 0) return false;
  let low = 0;
  for (let high = track.length / stride - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (track[middle * stride] <= frame) low = middle;
    else high = middle - 1;
  }
  const from = low * stride;
  const isBetween = from + stride < track.length && track[from] < frame;
  const to = isBetween ? from + stride : from;
  const part = isBetween ? (frame - track[from]) / (track[to] - track[from]) : 0;
  for (let i = 1; i <= count; i++) values[i - 1] = track[from + i] + (track[to + i] - track[from + i]) * part;
  return true;
}

/** A point is scaled, rolled, turned and translated, in that order. */
function matrixAt({ translation, scale, direction, roll }: Tracks, frame: number): Float64Array {
  moved.set(IDENTITY);
  if (sample(direction, 3, frame)) turnTowards(values[0], values[1], values[2]);
  if (sample(roll, 1, frame)) {
    const sin = sine(round(values[0]));
    const cos = cosine(round(values[0]));
    for (let row = 0; row < MATRIX; row += 4) {
      const x = moved[row];
      moved[row] = x * cos + moved[row + 1] * sin;
      moved[row + 1] = moved[row + 1] * cos - x * sin;
    }
  }
  if (sample(scale, 3, frame))
    for (let row = 0; row < MATRIX; row += 4) for (let i = 0; i < 3; i++) moved[row + i] *= values[i] / ONE;
  if (sample(translation, 3, frame)) for (let i = 0; i < 3; i++) moved[4 * i + 3] = values[i];
  return moved;
}

/** Makes `moved`, which is the identity, the shortest turn that takes the z axis to a direction. */
function turnTowards(towardsX: number, towardsY: number, towardsZ: number): void {
  if (towardsX === 0 && towardsY === 0) {
    // Straight back, any axis is as short as another. The engine takes x.
    if (towardsZ < 0) moved[5] = moved[10] = -1;
    return;
  }
  const length = sqrt(towardsX * towardsX + towardsY * towardsY + towardsZ * towardsZ);
  const x = towardsX / length;
  const y = towardsY / length;
  const z = towardsZ / length;
  const bend = (1 - z) / (x * x + y * y);
  moved[0] = 1 - x * x * bend;
  moved[1] = moved[4] = -x * y * bend;
  moved[5] = 1 - y * y * bend;
  moved[2] = x;
  moved[6] = y;
  moved[8] = -x;
  moved[9] = -y;
  moved[10] = z;
}
