// The methods by which the API calls a Java object: its listeners' and those that it overrides.
import { FINAL } from '../classfile/class-file';
import { STRING, classNameIn } from '../classfile/descriptors';
import { JavaClass } from '../link/java-class';
import type { JavaMethod } from '../link/members';
import { Scope } from '../compiler/scope';
import { fromApi, toApi } from './conversions';
import { constantOrNew } from './strings';

type Forwarder = (this: unknown, ...values: unknown[]) => unknown;

interface Overload {
  readonly declared: JavaMethod;
  readonly target: JavaMethod;
}

/** Gives a class's prototype each method of the API that the class implements in Java, under the API's name. */
export function defineForwarders(type: JavaClass, prototype: object): void {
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
    Object.defineProperty(prototype, name, { get: () => (forwarder ??= compileForwarder(type, name, all)) });
  }
}

function compileForwarder(type: JavaClass, name: string, overloads: readonly Overload[]): Forwarder {
  const { machine } = type;
  const scope = new Scope();
  const count = Math.max(...overloads.map(({ declared }) => declared.signature.parameters.length));
  const names = Array.from({ length: count }, (_, index) => `v${index}`);
  const arms = overloads.map(({ declared, target }) => {
    if (target.owner.file === null) return '';
    const { parameters, result } = declared.signature;
    // Listeners compare the names of events with `==`.
    const convert = (descriptor: string, value: string): string[] =>
      descriptor === STRING
        ? [`${scope.name(constantOrNew)}(${scope.name(declared.owner)},${value})`]
        : fromApi(descriptor, value, scope);
    const values = ['this', ...parameters.flatMap((descriptor, index) => convert(descriptor, names[index]))];
    const finish = result === 'V' ? 'void 0' : toApi(result, ['r', '$thread.high']);
    const call = `return ${scope.name(machine.threads)}.call(${scope.name(target)},[${values.join()}],r=>${finish});`;
    return overloads.length === 1 ? call : `if(${matches(scope, declared, overloads, names)})${call}`;
  });
  const inherited = `return ${scope.name(machine.constructorOf(type.root))}.prototype.${name}.apply(this,arguments)`;
  return scope.evaluate(
    `function(${names.join()}){${arms.join('')}${overloads.length === 1 ? '' : inherited}}`,
    'java-api',
  );
}

/** A test that the API's arguments are of the types in this overload's descriptor. */
function matches(
  scope: Scope,
  { owner, signature: { parameters } }: JavaMethod,
  overloads: readonly Overload[],
  names: readonly string[],
): string {
  const rivals = overloads
    .map(({ declared }) => declared.signature.parameters)
    .filter((other) => other.length === parameters.length);
  const tests = names.map((name, index) => {
    const descriptor = parameters[index];
    if (descriptor === undefined) return `${name}===void 0`;
    if (rivals.every((other) => other[index] === descriptor)) return `${name}!==void 0`;
    if (descriptor === 'Z') return `typeof ${name}==='boolean'`;
    if (descriptor.length === 1) return `(typeof ${name}==='number'||typeof ${name}==='bigint')`;
    const type = owner.machine.loader.tryLoad(classNameIn(descriptor));
    const isInstance = type instanceof JavaClass ? `$isInstance(${name},${scope.name(type)})` : 'false';
    return `(typeof ${name}==='object'?${name}===null||${isInstance}:${descriptor === STRING}&&typeof ${name}==='string')`;
  });
  return tests.join('&&') || 'true';
}
