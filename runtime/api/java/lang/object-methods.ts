import { type Blocking, type Phone, SeededRandom, andThen, currentPhone } from '#kernel';
import { JavaString, javaString } from './JavaString';
import { longHash } from './casts';
import { doubleToBits } from './float-bits';
import { doubleToString } from './float-text';
import { synchronizedInJava } from './locks';

/** What a value of Java's type `Object` may override. A TypeScript midlet's may also be a primitive. */
interface Overrides {
  hashCode?(): Blocking<number>;
  equals?(other: unknown): Blocking<boolean>;
  toString?(): Blocking<string | null>;
}

/** Hash codes in the order in which they are asked for, so that every run sees the same ones. */
class Identities {
  readonly hashes = new WeakMap<object, number>();
  readonly source: SeededRandom;

  constructor(phone: Phone) {
    this.source = new SeededRandom(phone.index);
  }
}

/** `System.identityHashCode`. */
export function identityHashOf(object: object): number {
  const { hashes, source } = currentPhone().service(Identities);
  let hash = hashes.get(object);
  if (hash === undefined) hashes.set(object, (hash = source.nextInt() >>> 2));
  return hash;
}

/** `value.hashCode()`, for a value that is not null. */
export function hashCodeOf(value: unknown): Blocking<number> {
  if (value instanceof JavaString) return value.hashCode();
  switch (typeof value) {
    case 'object':
    case 'function':
      return (value as Overrides).hashCode?.() ?? identityHashOf(value as object);
    case 'number':
      return (value | 0) === value ? value | 0 : longHash(doubleToBits(value));
    case 'bigint':
      return longHash(value);
    case 'boolean':
      return value ? 1231 : 1237;
    default:
      return hashOfString(String(value));
  }
}

/** `value.equals(other)`. Null equals only null. */
export function areEqual(value: unknown, other: unknown): Blocking<boolean> {
  if (value instanceof JavaString) return value.equals(other);
  if (typeof value !== 'object' || value === null) return value === other || Object.is(value, other);
  return (value as Overrides).equals?.(other) ?? value === other;
}

/** `String.valueOf(value)`. */
export function stringOf(value: unknown): Blocking<string> {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'number') return Number.isSafeInteger(value) ? `${value}` : doubleToString(value);
  if (typeof value === 'object' && (value.toString === Object.prototype.toString || !value.toString)) {
    return andThen(hashCodeOf(value), (hash) => `${classNameOf(value)}@${(hash >>> 0).toString(16)}`);
  }
  const own = (): Blocking<string | null> => (value as Required<Overrides>).toString();
  return andThen(typeof value === 'object' ? synchronizedInJava(value, own) : own(), (text) => `${text}`);
}

function classNameOf(object: object): string {
  return object.constructor?.name || 'Object';
}

/** `String.hashCode`. */
export function hashOfString(text: string): number {
  return javaString(text).hashCode();
}
