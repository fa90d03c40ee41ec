import type { JavaClass } from '../classes/java-class';
import type { Scope } from './scope';

/** An expression that says whether `value` is an instance of `type`. It is false for null. */
export function instanceTest(type: JavaClass, value: string, scope: Scope): string {
  if (type.parent === null) return `${value}!==null`;
  const make = type.isInterface ? undefined : type.machine.constructorOf(type);
  return typeof make !== 'function'
    ? `$isInstance(${value},${scope.name(type)})`
    : `${value} instanceof ${scope.name(make)}`;
}
