// What a savepoint needs of the machine. Compiled code outlives a rollback, so all that it may refer to must do so too.
import { JavaString } from '#api/java/lang/JavaString';
import { textOf } from '#api/java/lang/text';
import { beforeSavepoint } from '#checkpoint/recipes';
import type { JavaClass } from './link/java-class';
import { stringOf } from './recipes';
import { FieldSite } from './vm/field-site';
import { Machine } from './vm/machine';
import { literalsOf } from './vm/string-pool';

/** The JAR's classes, for each machine that has had a savepoint. */
const prepared = new WeakMap<Machine, JavaClass[]>();

/** Makes the objects that the machine would otherwise make when they are first needed. The midlet cannot tell. */
function prepare({ loader, statics, strings, classes }: Machine): JavaClass[] {
  const types = loader.jarClasses;
  for (const type of types) {
    for (const field of type.fields.values()) if (field.isStatic) statics.holderOf(field);
    for (const text of literalsOf(type)) strings.literal(text);
    classes.mirrorOf(type);
  }
  return types;
}

/** Drops all that relies on these classes' having been initialised. */
function forgetInitialisation(machine: Machine, types: readonly JavaClass[]): void {
  if (types.some((type) => !type.wasRolledBack)) machine.discardCompiledCode();
  for (const type of types) type.wasRolledBack = true;
  for (const { sites } of machine.executables)
    for (let at = 0; at < sites.length; at++) if (sites[at] instanceof FieldSite) sites[at] = null;
}

beforeSavepoint(Machine, (machine) => {
  if (!prepared.has(machine)) prepared.set(machine, prepare(machine));
  const types = prepared.get(machine)!;
  const states = types.map(({ uninitialised }) => uninitialised);
  return () => {
    const undone = types.filter((type, at) => states[at] && !type.uninitialised);
    if (undone.length > 0) forgetInitialisation(machine, undone);
    types.forEach((type, at) => (type.uninitialised = states[at]));
  };
});

// A string gets new units, because a `StringBuffer` may have written over the old ones.
beforeSavepoint(JavaString, (string) => {
  const text = string.knownText ?? textOf(string.units, string.start, string.start + string.count);
  return () => void Object.assign(string, stringOf(text));
});
