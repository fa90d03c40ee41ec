// The methods by which the API calls a Java object: its listeners' and those that it overrides.
import { FINAL } from '../classfile/class-file';
import { STRING, classNameIn } from '../classfile/descriptors';
import { JavaClass } from '../link/java-class';
import type { JavaMethod } from '../link/members';
import { valueSlotsOf } from '../vm/call-site';
import type { Machine } from '../vm/machine';
import { thread } from '../vm/unwinding';
import { fromApi, toApi } from './conversions';
import { constantOrNew } from './strings';

type Forwarder = (this: unknown, ...values: unknown[]) => unknown;

interface Overload {
  readonly declared: JavaMethod;
  readonly target: JavaMethod;
}

/** Gives a class's prototype each method of the API that the class implements in Java, under the API's name. */
export function defineForwarders(machine: Machine, type: JavaClass, prototype: object): void {
  const own = new Set<string>();
  for (const ancestor of type.ancestors) {
    if (ancestor.file !== null) for (const { name } of ancestor.methods.values()) own.add(name);
  }
  const byName = new Map<string, Map<string, Overload>>();
  for (const ancestor of type.ancestors) {
    for (const declared of ancestor.file === null ? ancestor.methods.values() : []) {
      const { name, key } = declared;
      if (!own.has(name) || declared.isStatic || name === '<init>') continue;
      const overloads = byName.get(name) ?? new Map<string, Overload>();
      const target = declared.flags & FINAL ? declared : type.select(declared);
      if (!overloads.has(key)) byName.set(name, overloads.set(key, { declared, target }));
    }
  }
  for (const [name, overloads] of byName) {
    const all = [...overloads.values()];
    if (all.every(({ target }) => target.owner.file === null)) continue;
    let forwarder: Forwarder | undefined;
    Object.defineProperty(prototype, name, {
      get: () => (forwarder ??= makeForwarder(machine, type, name, all)),
    });
  }
}

function makeForwarder(
  machine: Machine,
  type: JavaClass,
  name: string,
  overloads: readonly Overload[],
): Forwarder {
  if (overloads.length === 1) return forwarderTo(machine, overloads[0]);
  const arms = overloads
    .filter(({ target }) => !target.isApi)
    .map((overload) => ({
      matches: matcherOf(machine, overload.declared, overloads),
      forward: forwarderTo(machine, overload),
    }));
  const root = machine.layouts.constructorOf(type.root)!;
  return function (...values) {
    const forward: Forwarder = arms.find(({ matches }) => matches(values))?.forward ?? root.prototype[name];
    return forward.apply(this, values);
  };
}

function forwarderTo(machine: Machine, { declared, target }: Overload): Forwarder {
  const { parameters, result } = declared.signature;
  // Listeners compare the names of events with `==`.
  const conversions = parameters.map((descriptor) =>
    descriptor === STRING ? (value: unknown) => constantOrNew(declared.owner, value) : fromApi(descriptor)!,
  );
  const convert = toApi(result);
  const finish = (value: unknown): unknown =>
    result === 'V' ? undefined : convert === null ? value : convert(value as never, thread.high);
  const count = valueSlotsOf(declared).length;
  const callee = machine.callableOf(target);
  if (count <= 2) {
    const [first] = conversions;
    return function (given) {
      return machine.threads.runShort(callee, this, first?.(given as never, 0), finish);
    };
  }
  return function (...given) {
    // oxlint-disable-next-line unicorn/no-new-array -- the argument is the length
    const values = new Array<unknown>(count);
    values[0] = this;
    for (let index = 0, at = 1; index < parameters.length; index++) {
      values[at++] = conversions[index](given[index] as never, 0);
      if (parameters[index] === 'J') values[at++] = thread.high;
    }
    return machine.threads.run(callee, values, finish);
  };
}

/** A test that the API's arguments are of the types in this overload's descriptor. */
function matcherOf(
  machine: Machine,
  declared: JavaMethod,
  overloads: readonly Overload[],
): (values: readonly unknown[]) => boolean {
  const { parameters } = declared.signature;
  const rivals = overloads
    .map((overload) => overload.declared.signature.parameters)
    .filter((other) => other.length === parameters.length);
  const fits = (descriptor: string, index: number, value: unknown): boolean => {
    if (rivals.every((other) => other[index] === descriptor)) return value !== undefined;
    if (descriptor === 'Z') return typeof value === 'boolean';
    if (descriptor.length === 1) return typeof value === 'number' || typeof value === 'bigint';
    if (typeof value !== 'object') return descriptor === STRING && typeof value === 'string';
    const type = machine.loader.tryLoad(classNameIn(descriptor));
    return value === null || (type instanceof JavaClass && machine.classes.isInstance(value, type));
  };
  return (values) =>
    values.every((value, index) => index < parameters.length || value === undefined) &&
    parameters.every((descriptor, index) => fits(descriptor, index, values[index]));
}
