// Names for what the program itself holds: functions, classes and constants. A checkpoint refers to these, and
// does not copy them. Names are the same in every process of one build.
import { Cell, type ClosureFactory, classes, modules } from './registry';

const { entries, getOwnPropertyDescriptor, getPrototypeOf, keys } = Object;

/** The language's functions that objects or recipes refer to. Each goes by its own name. */
const BUILT_IN = [
  [Object, Array, Map, Set, WeakMap, WeakSet, RegExp, Number, String, Boolean, BigInt, Reflect.get],
  [Error, TypeError, RangeError, SyntaxError, DataView, Float32Array, Float64Array],
  [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array],
].flat();

function canBeNamed(value: unknown): boolean {
  return typeof value === 'object'
    ? value !== null
    : typeof value === 'function' || typeof value === 'symbol';
}

/** Calls `visit` with what a table or a class holds. An instance of a class holds nothing that is named. */
function visitMembers(value: unknown, visit: (member: unknown, key: unknown) => void): void {
  if (Array.isArray(value)) value.forEach(visit);
  else if (value instanceof Map) value.forEach((member, key) => canBeNamed(key) || visit(member, key));
  else if (typeof value === 'function' || getPrototypeOf(value) === Object.prototype)
    for (const key of keys(value as object)) visit(getOwnPropertyDescriptor(value, key)!.value, key);
}

/** Two-way names for values, each with all that it holds. */
export class NameTable {
  /** A value that can be reached in several ways goes by the first. */
  readonly names = new Map<unknown, string>();
  readonly values = new Map<string, unknown>();
  /** Those that a midlet can hold, and so can lock or ask for an identity hash. */
  readonly instances = new Set<object>();

  add(name: string, value: unknown): void {
    if (!canBeNamed(value)) return;
    this.values.set(name, value);
    if (this.names.has(value)) return;
    this.names.set(value, name);
    if (typeof value === 'object' && classes.has(value!.constructor)) this.instances.add(value!);
  }

  addWithMembers(name: string, value: unknown, seen = new Set<unknown>()): void {
    this.add(name, value);
    if (!canBeNamed(value) || seen.has(value)) return;
    seen.add(value);
    visitMembers(value, (member, key) => {
      if (canBeNamed(member)) this.addWithMembers(`${name}/${String(key)}`, member, seen);
    });
  }
}

const program = new NameTable();
export const namedInstances: ReadonlySet<object> = program.instances;
const described = new Set<string>();
const factories = new Map<string, ClosureFactory>();

for (const value of BUILT_IN) program.add(value.name, value);
program.add('Cell', Cell);

function describe(id: string): void {
  const description = modules.get(id);
  if (description === undefined || described.has(id)) return;
  described.add(id);
  description.constants.forEach((value, at) => program.addWithMembers(`${id}.c${at}`, value));
  description.others.forEach((value, at) => program.add(`${id}.o${at}`, value));
}

/** The names of what the modules that are loaded hold. */
export function programNames(): ReadonlyMap<unknown, string> {
  if (described.size < modules.size) for (const id of modules.keys()) describe(id);
  return program.names;
}

/** The prototype of the class that declares a method. */
export function prototypeWith(method: { readonly name: string }): object | undefined {
  for (const type of program.names.keys()) {
    if (!classes.has(type as object)) continue;
    const { prototype } = type as { prototype: object };
    if (getOwnPropertyDescriptor(prototype, method.name)?.value === method) return prototype;
  }
}

export function valueNamed(name: string): unknown {
  describe(name.split('.', 1)[0]);
  if (!program.values.has(name)) throw new Error(`This build has nothing named ${name}`);
  return program.values.get(name);
}

export function factoryAt(site: string): ClosureFactory {
  if (!factories.has(site)) {
    const [id] = site.split('.', 1);
    const { constants = [], closures } = modules.get(id) ?? {};
    const inClasses = constants.map((type) => classes.get(type as object)?.().closures ?? {});
    for (const [key, factory] of [closures?.() ?? {}, ...inClasses].flatMap(entries))
      factories.set(`${id}.${key}`, factory);
  }
  if (!factories.has(site)) throw new Error(`This build has no closure at ${site}`);
  return factories.get(site)!;
}
