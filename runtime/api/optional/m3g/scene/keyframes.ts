import { IllegalStateException } from '#api/java/lang/exceptions';
import type { KeyframeSequence } from '../KeyframeSequence';
import { Quaternion } from '../maths/quaternion';
import { ObjectData } from './object-data';

const { abs, floor } = Math;

/** The values are those of `KeyframeSequence`'s constants. */
export const enum Interpolation {
  Linear = 176,
  Slerp,
  Spline,
  Squad,
  Step,
}

/**
 * Keyframes and the curve through them. A "key" counts from the first valid keyframe. In a loop it goes on in both
 * directions, through the repeats of the sequence.
 */
export class SequenceData extends ObjectData {
  declare owner: KeyframeSequence;
  interpolation = Interpolation.Linear;
  /** The number of components in a keyframe. */
  size = 0;
  times = new Int32Array(0);
  values = new Float32Array(0);
  loops = false;
  /** 0 until it is set. */
  duration = 0;
  first = 0;
  last = 0;
  /** Whether the times have been found valid since they last changed. */
  isChecked = false;

  override get bytes(): number {
    return super.bytes + this.times.byteLength + this.values.byteLength;
  }

  get isSpherical(): boolean {
    return this.interpolation === Interpolation.Slerp || this.interpolation === Interpolation.Squad;
  }

  /** The number of valid keyframes. */
  get #count(): number {
    return this.last - this.first + 1 + (this.last < this.first ? this.times.length : 0);
  }

  /** Adds the weighted value at a sequence time to `sum`. Returns for how long it holds, in world time. */
  addSample(sum: Float64Array, position: number, weight: number, speed: number): number {
    if (!this.isChecked) this.#check();
    const time = this.loops ? position - floor(position / this.duration) * this.duration : position;
    const key = this.#keyAt(time);
    const isBefore = !this.loops && key < 0;
    const isAfter = !this.loops && key === this.#count - 1;
    const start = isBefore ? -Infinity : this.#timeOf(key);
    const end = isAfter ? Infinity : this.#timeOf(key + 1);
    if (isBefore || isAfter || this.interpolation === Interpolation.Step) {
      this.#addKey(sum, isBefore ? 0 : key, weight);
      return speed === 0 ? Infinity : abs((speed > 0 ? end : start) - time) / abs(speed) || 0;
    }
    this.#addBetween(sum, key, end > start ? (time - start) / (end - start) : 0, weight);
    return speed === 0 ? Infinity : 0;
  }

  #check(): void {
    if (this.duration === 0) throw new IllegalStateException('A keyframe sequence has no duration');
    const last = this.#count - 1;
    if (this.#timeOf(last) > this.duration)
      throw new IllegalStateException('The last keyframe of a sequence lies beyond its duration');
    for (let key = 0; key < last; key++) {
      if (this.#timeOf(key) > this.#timeOf(key + 1))
        throw new IllegalStateException('The times of a keyframe sequence decrease');
    }
    this.isChecked = true;
  }

  #indexOf(key: number): number {
    const count = this.#count;
    const index = this.first + (key >= 0 && key < count ? key : (key + 2 * count) % count);
    return index < this.times.length ? index : index - this.times.length;
  }

  #timeOf(key: number): number {
    return this.times[this.#indexOf(key)] + floor(key / this.#count) * this.duration;
  }

  /** The last key that is not later than a time, or -1. */
  #keyAt(time: number): number {
    let low = -1;
    for (let high = this.#count; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (this.times[this.#indexOf(middle)] <= time) low = middle;
      else high = middle;
    }
    return low;
  }

  #addKey(sum: Float64Array, key: number, weight: number): void {
    const { size, values } = this;
    for (let i = 0, at = this.#indexOf(key) * size; i < size; i++) sum[i] += values[at + i] * weight;
  }

  #addBetween(sum: Float64Array, key: number, s: number, weight: number): void {
    if (this.isSpherical) {
      const arc = this.#quaternion(key).slerp(this.#quaternion(key + 1), s);
      const { x, y, z, w } =
        this.interpolation === Interpolation.Slerp
          ? arc
          : arc.slerp(this.#control(key, 1).slerp(this.#control(key + 1, -1), s), 2 * s * (1 - s));
      sum[0] += x * weight;
      sum[1] += y * weight;
      sum[2] += z * weight;
      sum[3] += w * weight;
    } else if (this.interpolation === Interpolation.Linear) {
      this.#addKey(sum, key, (1 - s) * weight);
      this.#addKey(sum, key + 1, s * weight);
    } else {
      // The Hermite basis, with each tangent written out as the difference of its neighbours.
      const arrival = s * s * (3 - 2 * s);
      const outgoing = (s * (s - 1) * (s - 1) * this.#tangentScale(key, 1)) / 2;
      const incoming = (s * s * (s - 1) * this.#tangentScale(key + 1, -1)) / 2;
      this.#addKey(sum, key - 1, -outgoing * weight);
      this.#addKey(sum, key, (1 - arrival - incoming) * weight);
      this.#addKey(sum, key + 1, (arrival + outgoing) * weight);
      this.#addKey(sum, key + 2, incoming * weight);
    }
  }

  /** The factor of a key's tangent, for the segment that follows it (1) or precedes it (-1). */
  #tangentScale(key: number, side: number): number {
    if (!this.loops && (key === 0 || key === this.#count - 1)) return 0;
    const segment = abs(this.#timeOf(key + side) - this.#timeOf(key));
    return (2 * segment) / (this.#timeOf(key + 1) - this.#timeOf(key - 1));
  }

  #quaternion(key: number): Quaternion {
    const { values } = this;
    const at = 4 * this.#indexOf(key);
    return new Quaternion(values[at], values[at + 1], values[at + 2], values[at + 3]);
  }

  /** The inner control point of SQUAD on one side of a key: the specification's a (1) or b (-1). */
  #control(key: number, side: number): Quaternion {
    const here = this.#quaternion(key);
    const ahead = here.logTo(this.#quaternion(key + 1));
    const behind = this.#quaternion(key - 1).logTo(here);
    const tangent = ahead.plus(behind).times(this.#tangentScale(key, side) / 2);
    return here.timesExp((side > 0 ? tangent.minus(ahead) : behind.minus(tangent)).times(0.5));
  }
}
