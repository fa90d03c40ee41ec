// Values as compiled code holds them, and as the API's TypeScript takes and gives them.
import { type JavaString, countedString } from '#api/java/lang/JavaString';
import { InternalError } from '#api/java/lang/exceptions';
import { OBJECT, STRING } from '../classfile/descriptors';
import type { JavaClass } from '../link/java-class';
import type { Scope } from '../compiler/scope';
import { PRIMITIVE_ARRAYS, tagArray } from '../vm/arrays';
import { currentMachine } from '../vm/machine';

/** An expression for the API's form of a value. `exact` asks for a `long` as a bigint. */
export function toApi(descriptor: string, [code, high]: readonly string[], exact = false): string {
  switch (descriptor) {
    case 'Z':
      return `${code}!==0`;
    case 'J':
      return exact ? `$longToBigInt(${code},${high})` : `${high}*4294967296+(${code}>>>0)`;
    case STRING:
      return code.startsWith('k') ? `${code}.text` : `(${code}===null?null:${code}.text)`;
    case `[${STRING}`:
      return `$stringsToApi(${code})`;
    default:
      return code;
  }
}

/** Expressions for Java's form of the API's value in the variable `value`, to be evaluated in order. */
export function fromApi(descriptor: string, value: string, scope: Scope): string[] {
  switch (descriptor) {
    case 'V':
      return [];
    case 'Z':
      return [`(${value}?1:0)`];
    case 'J':
      return [`$toLong(${value})`, '$thread.high'];
    case 'F':
      return [`$fround(${value})`];
    case 'D':
      return [`(+${value})`];
    case STRING:
      return [`(typeof ${value}==='string'?$string(${value}):${value}??null)`];
    case OBJECT:
      return [`(typeof ${value}==='object'?${value}:$objectFromApi(${value}))`];
  }
  if (descriptor.length === 1) return [`(${value}|0)`];
  if (descriptor[0] === 'L') return [`(${value}??null)`];
  if (descriptor.length === 2)
    return [`$primitivesFromApi(${value},${scope.name(PRIMITIVE_ARRAYS[descriptor])})`];
  return [`$objectsFromApi(${value},${scope.name(descriptor)})`];
}

export function stringsToApi(strings: readonly (JavaString | null)[] | null): (string | null)[] | null {
  return strings && strings.map((string) => string && string.text);
}

export function objectFromApi(value: unknown): unknown {
  return typeof value === 'string' ? countedString(value) : (value ?? null);
}

/** Compiled code trusts the types of arrays, so each that comes from the API is checked. */
export function primitivesFromApi(value: unknown, type: new (length: number) => object): unknown {
  if (value === null || value === undefined) return null;
  if (value.constructor === type) return value;
  if (value instanceof Uint8Array && type === Int8Array)
    return new Int8Array(value.buffer, value.byteOffset, value.length);
  if (Array.isArray(value) && type === Uint8Array) return Uint8Array.from(value, Number);
  throw new InternalError('The API gave an array of the wrong type');
}

/** An `Object[]` is shared, and any other array is copied, so that it can learn its class. */
export function objectsFromApi(value: unknown, descriptor: string): unknown {
  if (!Array.isArray(value)) return null;
  if (descriptor === `[${OBJECT}`) return value;
  const type: JavaClass = currentMachine().loader.load(descriptor);
  const convert = PRIMITIVE_ARRAYS[descriptor.slice(1)];
  return tagArray(
    Array.from(value, (each) => (convert ? primitivesFromApi(each, convert) : objectFromApi(each))),
    type,
  );
}
