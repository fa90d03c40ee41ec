import { System } from '#api/java/lang/System';
import { LongArray, type ObjectArray } from '../vm/arrays';
import { currentMachine } from '../vm/current-machine';
import { failedStore } from '../vm/faults';

const { isArray } = Array;

/** Gives `value` back if it may be put in the array. */
function storable(array: ObjectArray, value: object | null): object | null {
  if (!currentMachine().classes.canStore(array, value)) throw failedStore(value!);
  return value;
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
  const element = isArray(source) && source.$class !== target.$class ? target.$class?.element : null;
  if (element && from >= 0 && to >= 0 && from + length <= source.length && to + length <= target.length) {
    for (let index = 0; index < length; index++)
      target[to + index] = storable(target, source[from + index] as object);
  }
  System.arraycopy(source, from, target, to, length);
}

/** An index past every array stays so when it is doubled. */
function doubled(index: number): number {
  return index >>> 28 === 0 ? index * 2 : -1;
}

/** `Vector.copyInto`, with the check that each element fits the array. */
export function copyVector(vector: { copyInto(array: unknown[]): void }, target: ObjectArray): void {
  const copy = target.slice();
  vector.copyInto(copy);
  copy.forEach((element, index) => (target[index] = storable(target, element as object)));
}
