import { type ClassDescription, classes } from './registry';

const { getPrototypeOf, hasOwn } = Object;

/** What a copy needs to know of an object's class and its ancestors. */
export interface Lineage {
  /** Those with private fields. */
  readonly descriptions: readonly ClassDescription[];
  readonly omitted: ReadonlySet<PropertyKey>;
}

const COPYABLE = new Set<unknown>(
  [Object, Map, Set, WeakMap, WeakSet, Error, TypeError, RangeError, SyntaxError].map(
    ({ prototype }) => prototype,
  ),
);
/** V8 gives every error a stack of its own. */
const NEVER_COPIED = ['stack'];

const known = new WeakMap<object, Lineage | null>();

/** The constructor whose instances have this prototype. An object that others merely inherit from has none. */
export function constructorOf(prototype: object): object | undefined {
  if (!hasOwn(prototype, 'constructor')) return undefined;
  return (prototype.constructor?.prototype as unknown) === prototype ? prototype.constructor : undefined;
}

/** Null if an ancestor may hold something that cannot be read, as a generator or a host object does. */
export function lineageOf(prototype: object): Lineage | null {
  if (!known.has(prototype)) known.set(prototype, findLineage(prototype));
  return known.get(prototype)!;
}

function findLineage(prototype: object): Lineage | null {
  if (COPYABLE.has(prototype))
    return {
      descriptions: [],
      omitted: new Set(prototype instanceof Error || prototype === Error.prototype ? NEVER_COPIED : []),
    };
  const own = classes.get(constructorOf(prototype)!)?.();
  const inherited = own === undefined ? null : lineageOf(getPrototypeOf(prototype));
  if (own === undefined || inherited === null) return null;
  return {
    descriptions: own.read ? [...inherited.descriptions, own] : inherited.descriptions,
    omitted: new Set([...inherited.omitted, ...(own.omitted ?? [])]),
  };
}
