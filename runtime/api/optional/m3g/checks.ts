import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException, IndexOutOfBoundsException } from '#api/java/lang/exceptions';

/** Gives back a value that must be one of a run of constants. */
export function constantIn(value: number, first: number, last: number, meaning: string): number {
  if ((value | 0) !== value || value < first || value > last)
    throw new IllegalArgumentException(`${value} is no ${meaning}`);
  return value | 0;
}

export function inRange(value: number, least: number, most: number, name: string): number {
  if (value < least || value > most) {
    const range = most === Infinity ? `at least ${least}` : `from ${least} to ${most}`;
    throw new IllegalArgumentException(`${name} must be ${range}, not ${value}`);
  }
  return +value;
}

export function indexBelow(index: number, count: number, name: string): number {
  index |= 0;
  if (index < 0 || index >= count) throw new IndexOutOfBoundsException(`No ${name} ${index} among ${count}`);
  return index;
}

/** Gives back an array that must not be null or shorter than `length`. */
export function withLength<T extends { readonly length: number }>(array: T, length: number, name: string): T {
  if (notNull(array, name).length < length)
    throw new IllegalArgumentException(`${name} has ${array.length} elements, and needs ${length}`);
  return array;
}

export function notEmpty<T extends { readonly length: number }>(array: T, name: string): T {
  return withLength(array, 1, name);
}
