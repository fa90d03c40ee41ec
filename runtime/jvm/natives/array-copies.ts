import { System } from '#api/java/lang/System';
import { Vector } from '#api/java/util/Vector';
import { LongArray, type ObjectArray } from '../vm/arrays';
import { currentMachine } from '../vm/current-machine';
import { failedStore } from '../vm/faults';

const { isArray } = Array;

/** Copies objects up to the first that the target may not hold. */
function storeAll(source: ObjectArray, from: number, target: ObjectArray, to: number, length: number): void {
  const { classes } = currentMachine();
  for (let index = 0; index < length; index++) {
    const value = source[from + index] as object | null;
    if (!classes.canStore(target, value)) throw failedStore(value!);
    target[to + index] = value;
  }
}

/** Whether the classes of two arrays leave it open that an element of the source does not fit the target. */
function mayRefuse({ $class: target }: ObjectArray, { $class: source }: ObjectArray): boolean {
  return source !== target && Boolean(target?.element) && !source?.isSubtypeOf(target!);
}

/** `System.arraycopy`, for what the API's does not know of: `long[]`, and the classes of arrays. */
export function copyArray(
  source: ObjectArray,
  from: number,
  target: ObjectArray,
  to: number,
  length: number,
): void {
  if (source instanceof LongArray)
    return System.arraycopy(source, doubled(from), target, doubled(to), doubled(length));
  const needsChecks = isArray(source) && mayRefuse(target, source);
  if (needsChecks && from >= 0 && to >= 0 && from + length <= source.length && to + length <= target.length)
    storeAll(source, from, target, to, length);
  System.arraycopy(source, from, target, to, length);
}

/** An index past every array stays so when it is doubled. */
function doubled(index: number): number {
  return index >>> 28 === 0 ? index * 2 : -1;
}

/** `Vector.copyInto`, with the check that each element fits the array. */
export function copyVector(vector: Vector, target: ObjectArray): void {
  // oxlint-disable-next-line unicorn/no-new-array -- the argument is the length
  const copy = new Array<unknown>(target.length);
  Vector.prototype.copyInto.call(vector, copy);
  storeAll(copy, 0, target, 0, Vector.prototype.size.call(vector));
}
