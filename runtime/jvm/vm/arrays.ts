import { NegativeArraySizeException } from '#api/java/lang/exceptions';
import { outOfMemory } from '#api/java/lang/memory';
import { type ArrayType, pooledArray } from '#api/java/lang/pooled-arrays';
import { type Heap, charge } from '#kernel';
import type { JavaClass } from '../link/java-class';
import { nullPointer, outOfBounds } from './faults';
import type { Tagged } from './JavaObject';
import { blocks, safepoint } from './unwinding';

/** What an array takes of the heap beside its elements, and what making one costs. */
export const HEADER_BYTES = 12;
export const BYTES_PER_CYCLE = 16;
export const CALL_CYCLES = 10;

/** A `long[]`: each element is its low half and then its high half. */
export class LongArray extends Int32Array {}

/** An array of objects is a JavaScript array that knows its class. One that does not is an `Object[]`. */
export type ObjectArray = unknown[] & Tagged;

type PrimitiveArray = ArrayType<ArrayBufferView>;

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

/** Makes the arrays of one class. V8 takes its fields for constants in code that names it. */
export class ArrayMaker {
  readonly #heap: Heap;
  readonly #type: JavaClass;
  readonly #primitive: PrimitiveArray | null;
  /** The maker of its elements, if they are arrays. */
  readonly #inner: ArrayMaker | null;
  readonly #elementBytes: number = 4;
  /** The elements of the typed array for each of Java's. */
  readonly #parts: number = 1;

  constructor(heap: Heap, type: JavaClass) {
    this.#heap = heap;
    this.#type = type;
    this.#primitive = PRIMITIVE_ARRAYS[type.name] ?? null;
    this.#inner = type.element?.isArray ? new ArrayMaker(heap, type.element) : null;
    if (type.name === '[J') this.#parts = 2;
    if (this.#primitive !== null) this.#elementBytes = this.#primitive.BYTES_PER_ELEMENT * this.#parts;
  }

  /** The same as `make` for one length, with no detour in the usual case. */
  makeOne(length: number): unknown {
    const heap = this.#heap;
    const bytes = HEADER_BYTES + length * this.#elementBytes;
    if (length < 0 || heap.used + bytes > heap.ceiling) return this.make([length]);
    heap.used += bytes;
    charge(cyclesFor(bytes));
    return this.#allocate(length);
  }

  /** Makes an array, and those within it. */
  make(lengths: readonly number[]): unknown {
    for (const length of lengths) if (length < 0) throw new NegativeArraySizeException(`${length}`);
    const bytes = this.#bytesOf(lengths, 0);
    return allocateOrCollect(this.#heap, bytes, () => {
      charge(cyclesFor(bytes));
      return this.#allocateAll(lengths, 0);
    });
  }

  #bytesOf(lengths: readonly number[], depth: number): number {
    const inner = depth + 1 < lengths.length ? this.#inner : null;
    const innerBytes = inner === null ? 0 : inner.#bytesOf(lengths, depth + 1);
    return HEADER_BYTES + lengths[depth] * (this.#elementBytes + innerBytes);
  }

  #allocateAll(lengths: readonly number[], depth: number): unknown {
    const length = lengths[depth];
    const array = this.#allocate(length) as unknown[];
    if (depth + 1 === lengths.length) return array;
    for (let index = 0; index < length; index++) array[index] = this.#inner!.#allocateAll(lengths, depth + 1);
    return array;
  }

  #allocate(length: number): unknown {
    if (this.#primitive !== null) return pooledArray(this.#primitive, length * this.#parts);
    // oxlint-disable-next-line unicorn/no-new-array -- the argument is the length
    const elements = new Array<unknown>(length);
    // A loop is faster than `fill` is called.
    for (let index = 0; index < length; index++) elements[index] = null;
    return tagArray(elements, this.#type);
  }
}

function cyclesFor(bytes: number): number {
  return CALL_CYCLES + bytes / BYTES_PER_CYCLE;
}
