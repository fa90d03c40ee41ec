import { NegativeArraySizeException } from '#api/java/lang/exceptions';
import { outOfMemory } from '#api/java/lang/memory';
import { type Heap, charge } from '#kernel';
import type { JavaClass } from '../link/java-class';
import { nullPointer, outOfBounds } from './faults';
import type { Tagged } from './JavaObject';
import { blocks, safepoint } from './unwinding';

const HEADER_BYTES = 12;
const BYTES_PER_CYCLE = 16;
const CALL_CYCLES = 10;

/** A `long[]`: each element is its low half and then its high half. */
export class LongArray extends Int32Array {}

/** An array of objects is a JavaScript array that knows its class. One that does not is an `Object[]`. */
export type ObjectArray = unknown[] & Tagged;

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

/** Reads an element, with the checks that every array instruction makes. */
export function element<T>(array: ArrayLike<T> | null, index: number): T {
  if (array === null) throw nullPointer();
  const value = array[index];
  if (value === undefined) throw outOfBounds(index);
  return value;
}

export function lengthOf(array: ArrayLike<unknown> | null): number {
  if (array === null) throw nullPointer();
  return array instanceof LongArray ? array.length >> 1 : array.length | 0;
}

export function tagArray(elements: ObjectArray, type: JavaClass): ObjectArray {
  elements.$class = type;
  return elements;
}

/** Charges the heap and gives what `make` makes. If the heap looks full, the thread first unwinds, so that all roots can be seen. */
export function allocateOrCollect(heap: Heap, bytes: number, make: () => unknown): unknown {
  if (heap.used + bytes > heap.ceiling)
    return blocks(safepoint().then(() => collectAndMake(heap, bytes, make)));
  heap.used += bytes;
  return make();
}

function collectAndMake(heap: Heap, bytes: number, make: () => unknown): unknown {
  heap.collectAtSafepoint();
  if (!heap.makeRoom(bytes)) outOfMemory(bytes);
  heap.used += bytes;
  return make();
}

/** Makes an array, and those within it. */
export function newArray(heap: Heap, type: JavaClass, lengths: readonly number[]): unknown {
  for (const length of lengths) if (length < 0) throw new NegativeArraySizeException(`${length}`);
  const bytes = bytesOf(type, lengths, 0);
  return allocateOrCollect(heap, bytes, () => {
    charge(CALL_CYCLES + bytes / BYTES_PER_CYCLE);
    return allocate(type, lengths, 0);
  });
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
