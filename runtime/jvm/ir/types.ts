import { VerifyError } from '#api/java/lang/exceptions';
import { OBJECT } from '../classfile/descriptors';

/**
 * The type of a local variable, a stack slot or a value. It is `I`, `J`, `F` or `D`, the descriptor of a
 * class or an array, `U` and the offset of the `new` that made an object whose constructor has not run,
 * `R` and the offset to which a subroutine returns, or one of the constants below.
 */
export type Type = string;

export const UNUSABLE = '';
export const NULL = 'N';
/** The second slot of a `long` or a `double`. */
export const SECOND_HALF = '+';
export const UNINITIALISED_THIS = 'Uthis';

/** Gives the descriptor of the nearest class that two classes, given by their descriptors, both extend. */
export type CommonSuperclass = (a: string, b: string) => string;

export function verify(holds: boolean, fault: string): asserts holds {
  if (!holds) throw new VerifyError(fault);
}

/** The type on the stack of a value that a descriptor describes. */
export function typeOf(descriptor: string): Type {
  return descriptor === 'Z' || descriptor === 'B' || descriptor === 'C' || descriptor === 'S'
    ? 'I'
    : descriptor;
}

export function isWide(type: Type): boolean {
  return type === 'J' || type === 'D';
}

export function slotCount(descriptor: string): number {
  return descriptor === 'V' ? 0 : isWide(descriptor) ? 2 : 1;
}

/** Whether it is null, an array or an object whose constructor has run. */
export function isObject(type: Type): boolean {
  return type[0] === 'L' || type[0] === '[' || type === NULL;
}

export function isUninitialised(type: Type): boolean {
  return type[0] === 'U';
}

export function isReturnAddress(type: Type): boolean {
  return type[0] === 'R';
}

export function holdsReference(type: Type): boolean {
  return isObject(type) || isUninitialised(type);
}

export function isArrayOfObjects(type: Type): boolean {
  return type[0] === '[' && type.length > 2;
}

/**
 * Keeps numbers, objects and each type of array apart. The classes of objects are not compared, because a
 * JAR may name classes that the handset lacks, and a property only ever holds one kind of value.
 */
export function isAssignable(type: Type, wanted: Type): boolean {
  if (type === wanted) return true;
  if (wanted[0] === 'L') return isObject(type);
  if (wanted[0] !== '[') return false;
  return type === NULL || (type[0] === '[' && isAssignable(type.slice(1), wanted.slice(1)));
}

/** The narrowest type that holds both. */
export function mergeTypes(a: Type, b: Type, common: CommonSuperclass): Type {
  if (a === b) return a;
  if (!isObject(a) || !isObject(b)) return UNUSABLE;
  if (a === NULL || b === NULL) return a === NULL ? b : a;
  if (isArrayOfObjects(a) && isArrayOfObjects(b)) return `[${mergeTypes(a.slice(1), b.slice(1), common)}`;
  return a[0] === 'L' && b[0] === 'L' ? common(a, b) : OBJECT;
}
