// The instructions that the API carries out: uses of its fields, and casts that it hooks.
import { factsOf } from '#api/member-facts';
import { OBJECT, STRING } from '../classfile/descriptors';
import type { JavaField } from '../link/members';
import type { ApiAccessor } from '../link/resolution';
import type { ObjectArray } from '../vm/arrays';
import { failedCast } from '../vm/faults';
import type { Machine } from '../vm/machine';
import { toApi } from './conversions';

type Holder = Record<string, unknown>;

export function propertyOf({ owner, info }: JavaField): string {
  return factsOf(owner.api?.implementation).fieldNames?.[info.name] ?? info.name;
}

/** A function that takes Java's values, and gives its result as an API method does. */
export function accessorOf(
  machine: Machine,
  { owner, name, field }: ApiAccessor,
): (...values: never[]) => unknown {
  if (field === null) {
    return (given: unknown) => {
      const value = owner.api!.cast!(given) as object | null;
      if (value !== null && !machine.classes.isInstance(value, owner)) throw failedCast(value, owner);
      return value;
    };
  }
  const property = propertyOf(field);
  const { descriptor } = field.info;
  if (field.isStatic) {
    const holder = machine.layouts.constructorOf(owner) as unknown as Holder;
    return () =>
      descriptor === STRING ? machine.strings.literal(holder[property] as string) : holder[property];
  }
  if (name === '<get>') return (holder: Holder) => holder[property];
  const convert = descriptor === `[${OBJECT}` ? unchecked : toApi(descriptor);
  return (holder: Holder, value: never, high: number) =>
    void (holder[property] = convert === null ? value : convert(value, high));
}

/** The API stores anything in an `Object[]`, so it gets a copy of an array that takes less. */
function unchecked(array: ObjectArray | null): unknown[] | null {
  return array?.$class?.element?.parent ? array.slice() : array;
}
