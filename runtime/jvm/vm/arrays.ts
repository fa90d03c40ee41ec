import { ArrayStoreException, NegativeArraySizeException } from '#api/java/lang/exceptions';
import { System } from '#api/java/lang/System';
import { claimMemory, outOfMemory } from '#api/java/lang/memory';
import { charge } from '#kernel';
import { dotted } from '../classfile/descriptors';
import type { JavaClass } from '../link/java-class';
import { CLASS } from '../natives/JavaObject';
import { blocks, rest } from './unwinding';

const { isArray } = Array;

const HEADER_BYTES = 12;
const BYTES_PER_CYCLE = 16;
const CALL_CYCLES = 10;

/** A `long[]`: each element is its low half and then its high half. */
class LongArray extends Int32Array {}

/** An array of objects is a JavaScript array that knows its class. One that does not is an `Object[]`. */
export type ObjectArray = unknown[] & { [CLASS]?: JavaClass };

interface PrimitiveArray {
  new (length: number): ArrayBufferView;
  readonly BYTES_PER_ELEMENT: number;
}

export const PRIMITIVE_ARRAYS: Readonly<Record<string, PrimitiveArray>> = {
  '[Z': Uint8Array,
  '[B': Int8Array,
  '[C': Uint16Array,
  '[S': Int16Array,
  '[I': Int32Array,
  '[J': LongArray,
  '[F': Float32Array,
  '[D': Float64Array,
};

export function primitiveArrayName(make: unknown): string | undefined {
  return Object.keys(PRIMITIVE_ARRAYS).find((name) => PRIMITIVE_ARRAYS[name] === make);
}

/** Holds the array that a field was last seen with. The engine takes it for a constant until it is replaced. */
export interface Pin {
  array?: ArrayBufferView;
}

/** Each has a shape of its own, because the engine notes by shape which properties have changed. */
export function newPin(): Pin {
  return Object.create({});
}

export function pin(holder: Pin, array: ArrayBufferView | null): void {
  if (array !== null) holder.array = array;
}

export function tagArray(elements: ObjectArray, type: JavaClass): ObjectArray {
  elements[CLASS] = type;
  return elements;
}

/** Makes an array, and those within it. If the heap looks full, it unwinds so that all roots can be seen. */
export function newArray(type: JavaClass, lengths: readonly number[]): unknown {
  for (const length of lengths) if (length < 0) throw new NegativeArraySizeException(`${length}`);
  const { heap } = type.machine.phone;
  const bytes = bytesOf(type, lengths, 0);
  const make = (): unknown => {
    claimMemory(bytes);
    charge(CALL_CYCLES + bytes / BYTES_PER_CYCLE);
    return allocate(type, lengths, 0);
  };
  if (heap.used + bytes <= heap.ceiling) return make();
  const collectAndMake = (): unknown => {
    heap.collectAtRest();
    return heap.makeRoom(bytes) ? make() : outOfMemory(bytes);
  };
  return blocks(rest().then(collectAndMake));
}

function bytesOf(type: JavaClass, lengths: readonly number[], depth: number): number {
  const length = lengths[depth];
  if (type.element === null) {
    return HEADER_BYTES + length * (type.name === '[J' ? 8 : PRIMITIVE_ARRAYS[type.name].BYTES_PER_ELEMENT);
  }
  const inner = length > 0 && depth + 1 < lengths.length ? bytesOf(type.element, lengths, depth + 1) : 0;
  return HEADER_BYTES + length * (4 + inner);
}

function allocate(type: JavaClass, lengths: readonly number[], depth: number): unknown {
  const length = lengths[depth];
  if (type.element === null) return new PRIMITIVE_ARRAYS[type.name](type.name === '[J' ? length * 2 : length);
  // oxlint-disable-next-line unicorn/no-new-array -- the argument is the length
  const elements = new Array<unknown>(length).fill(null);
  if (depth + 1 < lengths.length) {
    for (let index = 0; index < length; index++) elements[index] = allocate(type.element, lengths, depth + 1);
  }
  return tagArray(elements, type);
}

/** Gives `value` back if `aastore` may put it in the array. */
export function storable(array: ObjectArray, value: object | null): object | null {
  const element = array[CLASS]?.element;
  if (value === null || !element || element.parent === null) return value;
  const type = element.machine.classOf(value);
  if (type === element || type.isSubtypeOf(element)) return value;
  throw new ArrayStoreException(dotted(type.name));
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
  const element = isArray(source) && source[CLASS] !== target[CLASS] ? target[CLASS]?.element : null;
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
