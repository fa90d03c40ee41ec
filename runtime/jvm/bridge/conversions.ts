// Values as Java code holds them, and as the API's TypeScript takes and gives them.
import { type JavaString, countedString } from '#api/java/lang/JavaString';
import { InternalError } from '#api/java/lang/exceptions';
import { OBJECT, STRING } from '../classfile/descriptors';
import type { JavaClass } from '../link/java-class';
import { PRIMITIVE_ARRAYS, tagArray } from '../vm/arrays';
import { currentMachine } from '../vm/current-machine';
import { longToBigInt, longToDouble, toLong } from '../vm/numbers';

const { fround } = Math;

/** Converts one value. That of a `long` from Java takes both halves, and one for Java leaves the high half in `thread.high`. */
export type Conversion = (value: never, high: number) => unknown;

const TO_API: Readonly<Record<string, Conversion>> = {
  Z: (value: number) => value !== 0,
  J: longToDouble,
  [STRING]: (string: JavaString | null) => (string === null ? null : string.text),
  [`[${STRING}`]: stringsToApi,
};

export const asInt = (value: number): number => value | 0;
const asReference = (value: unknown): unknown => value ?? null;

const FROM_API: Readonly<Record<string, Conversion>> = {
  Z: (value: unknown) => (value ? 1 : 0),
  J: toLong,
  F: fround,
  D: Number,
  [STRING]: objectFromApi,
  [OBJECT]: objectFromApi,
};

/** What gives the API's form of a value, or null if both are the same. `exact` asks for a `long` as a bigint. */
export function toApi(descriptor: string, exact = false): Conversion | null {
  return exact && descriptor === 'J' ? longToBigInt : (TO_API[descriptor] ?? null);
}

/** What gives Java's form of one of the API's values, or null for no value. */
export function fromApi(descriptor: string): Conversion | null {
  if (descriptor === 'V') return null;
  if (descriptor in FROM_API) return FROM_API[descriptor];
  if (descriptor[0] !== '[') return descriptor.length === 1 ? asInt : asReference;
  const type = PRIMITIVE_ARRAYS[descriptor];
  return (value: unknown) => (type ? primitivesFromApi(value, type) : objectsFromApi(value, descriptor));
}

function stringsToApi(strings: readonly (JavaString | null)[] | null): (string | null)[] | null {
  return strings && strings.map((string) => string && string.text);
}

function objectFromApi(value: unknown): unknown {
  return typeof value === 'string' ? countedString(value) : (value ?? null);
}

/** Compiled code trusts the types of arrays, so each that comes from the API is checked. */
function primitivesFromApi(value: unknown, type: new (length: number) => object): unknown {
  if (value === null || value === undefined) return null;
  if (value.constructor === type) return value;
  if (value instanceof Uint8Array && type === Int8Array)
    return new Int8Array(value.buffer, value.byteOffset, value.length);
  if (Array.isArray(value) && type === Uint8Array) return Uint8Array.from(value, Number);
  throw new InternalError('The API gave an array of the wrong type');
}

/** An `Object[]` is shared, and any other array is copied, so that it can learn its class. */
function objectsFromApi(value: unknown, descriptor: string): unknown {
  if (!Array.isArray(value)) return null;
  if (descriptor === `[${OBJECT}`) return value;
  const type: JavaClass = currentMachine().loader.load(descriptor);
  const convert = PRIMITIVE_ARRAYS[descriptor.slice(1)];
  return tagArray(
    Array.from(value, (each) => (convert ? primitivesFromApi(each, convert) : objectFromApi(each))),
    type,
  );
}
