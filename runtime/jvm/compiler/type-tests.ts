import type { JavaClass } from '../link/java-class';
import type { Scope } from './scope';

/** An expression for the JavaScript class of a class's instances. */
export function constructorName(type: JavaClass, scope: Scope): string {
  return type.file === null ? scope.name(type.machine.constructorOf(type)) : `${scope.name(type)}.make`;
}

/** An expression that says whether `value` is an instance of `type`. It is false for null. */
export function instanceTest(type: JavaClass, value: string, scope: Scope): string {
  if (type.parent === null) return `${value}!==null`;
  const hasClass =
    !type.isInterface && (type.file !== null || typeof type.machine.constructorOf(type) === 'function');
  return hasClass
    ? `${value} instanceof ${constructorName(type, scope)}`
    : `$isInstance(${value},${scope.name(type)})`;
}
