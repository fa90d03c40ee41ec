import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { DATA, Object3D, dataOf, declareClass } from './Object3D';
import { type Floats, type FloatsOut, copyElements } from './arrays';
import { constantIn, inRange, indexBelow, withLength } from './checks';
import { Quaternion } from './maths/quaternion';
import { SequenceData } from './scene/keyframes';

/** The values of an animated quantity at given times, and the way to interpolate between them. */
export class KeyframeSequence extends Object3D {
  static readonly LINEAR = 176;
  static readonly SLERP = 177;
  static readonly SPLINE = 178;
  static readonly SQUAD = 179;
  static readonly STEP = 180;
  static readonly CONSTANT = 192;
  static readonly LOOP = 193;

  declare readonly [DATA]: SequenceData;

  static {
    declareClass(this);
  }

  /** Set its duration before it is used. SLERP and SQUAD take quaternions, of four components. */
  constructor(numKeyframes: number, numComponents: number, interpolation: number) {
    const data = new SequenceData();
    const count = inRange(numKeyframes | 0, 1, Infinity, 'numKeyframes');
    data.size = inRange(numComponents | 0, 1, Infinity, 'numComponents');
    data.interpolation = constantIn(
      interpolation,
      KeyframeSequence.LINEAR,
      KeyframeSequence.STEP,
      'interpolation',
    );
    if (data.isSpherical && data.size !== 4)
      throw new IllegalArgumentException('A quaternion has 4 components');
    super(data);
    claimMemory(4 * count * (data.size + 1));
    data.times = new Int32Array(count);
    data.values = new Float32Array(count * data.size);
    data.last = count - 1;
  }

  getComponentCount(): number {
    return dataOf(this).size;
  }

  getKeyframeCount(): number {
    return dataOf(this).times.length;
  }

  getInterpolationType(): number {
    return dataOf(this).interpolation;
  }

  /** For SLERP and SQUAD, the value is normalised. */
  setKeyframe(index: number, time: number, value: Floats): void {
    const data = dataOf(this);
    const { size, times, values } = data;
    notNull(value, 'value');
    index = indexBelow(index, times.length, 'keyframe');
    withLength(value, size, 'value');
    times[index] = inRange(time | 0, 0, Infinity, 'The time');
    data.isChecked = false;
    if (data.isSpherical) {
      const { x, y, z, w } = new Quaternion(value[0], value[1], value[2], value[3]).normalised();
      value = [x, y, z, w];
    }
    for (let i = 0; i < size; i++) values[index * size + i] = value[i];
  }

  /** Returns a keyframe's time, and stores its value unless the array is null. */
  getKeyframe(index: number, value: FloatsOut | null): number {
    const { size, times, values } = dataOf(this);
    index = indexBelow(index, times.length, 'keyframe');
    if (value !== null) copyElements(values.subarray(index * size), withLength(value, size, 'value'), size);
    return times[index];
  }

  /** Selects the keyframes that are used. If `last` is less than `first`, the range wraps round. */
  setValidRange(first: number, last: number): void {
    const data = dataOf(this);
    indexBelow(last, data.times.length, 'keyframe');
    data.first = indexBelow(first, data.times.length, 'keyframe');
    data.last = last | 0;
    data.isChecked = false;
  }

  getValidRangeFirst(): number {
    return dataOf(this).first;
  }

  getValidRangeLast(): number {
    return dataOf(this).last;
  }

  setDuration(duration: number): void {
    dataOf(this).duration = inRange(duration | 0, 1, Infinity, 'The duration');
    dataOf(this).isChecked = false;
  }

  getDuration(): number {
    return dataOf(this).duration;
  }

  setRepeatMode(mode: number): void {
    constantIn(mode, KeyframeSequence.CONSTANT, KeyframeSequence.LOOP, 'repeat mode');
    dataOf(this).loops = mode === KeyframeSequence.LOOP;
  }

  getRepeatMode(): number {
    return dataOf(this).loops ? KeyframeSequence.LOOP : KeyframeSequence.CONSTANT;
  }
}
