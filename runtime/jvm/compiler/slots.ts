import { VerifyError } from '#api/java/lang/exceptions';

/**
 * What a local variable or a stack slot holds. Checking these keeps bytecode from using an object as a
 * number or as an array; the classes of objects need no check, because every field and method has a
 * property of its own.
 *
 * `I` an int or half of a long, `F` a float or a double, `P` the padding after a double, `N` null,
 * `L` an object, `[I` or `[[L` an array, `U…` an object before its constructor, `R…` a return address.
 */
export type Slot = string;

/** A local variable that cannot be read. */
export const UNUSABLE = '';

export function slotsOf(descriptor: string): Slot[] {
  switch (descriptor[0]) {
    case 'V':
      return [];
    case 'J':
      return ['I', 'I'];
    case 'D':
      return ['F', 'P'];
    case 'F':
    case 'L':
      return [descriptor[0]];
    case '[':
      return [descriptor.endsWith(';') ? descriptor.slice(0, descriptor.indexOf('L') + 1) : descriptor];
    default:
      return ['I'];
  }
}

export function isObject(slot: Slot): boolean {
  return slot === 'L' || slot === 'N' || slot[0] === '[';
}

export function isArrayOfObjects(slot: Slot): boolean {
  return slot[0] === '[' && (slot[1] === 'L' || slot[1] === '[');
}

/** The narrowest slot that holds both. */
export function mergeSlots(a: Slot, b: Slot): Slot {
  if (a === b) return a;
  if (!isObject(a) || !isObject(b)) return UNUSABLE;
  if (a === 'N' || b === 'N') return a === 'N' ? b : a;
  return isArrayOfObjects(a) && isArrayOfObjects(b) ? `[${mergeSlots(a.slice(1), b.slice(1))}` : 'L';
}

/** Each kind of value has variables of its own, so that the engine never sees one change its type. */
export function variableOf(slot: Slot, index: number, place: 'local' | 'stack'): string | null {
  if (slot === UNUSABLE || slot === 'P' || slot[0] === 'R') return null;
  const letters = place === 'local' ? 'ixa' : 'jyb';
  return letters[slot === 'I' ? 0 : slot === 'F' ? 1 : 2] + index;
}

export function verify(holds: boolean, fault: string): asserts holds {
  if (!holds) throw new VerifyError(fault);
}
