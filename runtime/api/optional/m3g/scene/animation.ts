import { charge } from '#kernel';
import { clamp } from '../maths/functions';
import type { ObjectData } from './object-data';

const { floor, min, round } = Math;

const CYCLES_PER_OBJECT = 10;
const CYCLES_PER_TRACK = 100;

let sum = new Float64Array(4);

/** Animates an object and, once each, all that it refers to. Returns for how long none of them will change. */
export function animateAll(data: ObjectData, time: number, seen: Set<ObjectData>): number {
  charge(CYCLES_PER_OBJECT);
  let validity = applyTracks(data, time);
  for (const next of data.references()) {
    if (next !== null && !next.isInert && !seen.has(next))
      validity = min(validity, animateAll(next, time, seen.add(next)));
  }
  return validity;
}

/** Blends the active tracks of each property of an object and sets it. Returns for how long none will change. */
function applyTracks(target: ObjectData, time: number): number {
  const { tracks } = target;
  let validity = Infinity;
  let done = 0;
  for (let first = 0; first < tracks.length; first++) {
    const { property, sequence } = tracks[first];
    const bit = 1 << (property & 31);
    if ((done & bit) !== 0) continue;
    done |= bit;
    if (sum.length < sequence.size) sum = new Float64Array(sequence.size);
    for (let i = 0; i < sequence.size; i++) sum[i] = 0;
    let isActive = false;
    for (let i = first; i < tracks.length; i++) {
      const track = tracks[i];
      const { controller } = track;
      if (track.property !== property || controller === null) continue;
      validity = min(validity, controller.timeToSwitch(time));
      if (!controller.isActive(time)) continue;
      isActive = true;
      charge(CYCLES_PER_TRACK + sequence.size);
      const position = controller.positionAt(time);
      validity = min(validity, track.sequence.addSample(sum, position, controller.weight, controller.speed));
    }
    if (isActive) target.applyAnimation(property, sum, sequence.size);
  }
  return floor(validity);
}

function channelOf(value: number): number {
  return round(clamp(value, 0, 1) * 255);
}

/** A colour with its red, green and blue set from an animated value. */
export function withAnimatedColour(argb: number, value: Float64Array): number {
  return (argb & 0xff000000) | (channelOf(value[0]) << 16) | (channelOf(value[1]) << 8) | channelOf(value[2]);
}

export function withAnimatedAlpha(argb: number, value: Float64Array): number {
  return (argb & 0xffffff) | (channelOf(value[0]) << 24);
}

/** Sets the corner of a crop rectangle and, if the value has them, its sides within the given limits. */
export function animateCrop(
  crop: Int32Array,
  value: Float64Array,
  size: number,
  least: number,
  most: number,
): void {
  for (let i = 0; i < size; i++)
    crop[i] = i < 2 ? clamp(round(value[i]), -0x80000000, 0x7fffffff) : clamp(round(value[i]), least, most);
}
