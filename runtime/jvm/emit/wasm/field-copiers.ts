// Code that names each property, since V8 looks up a computed name in a table at every access.
import { type Type, typeOf } from '../../ir/types';
import type { JavaField } from '../../link/members';
import { highHalfOf } from '../../vm/layouts';
import { thread } from '../../vm/unwinding';
import { Scope } from '../scope';
import type { PlacedField } from './memory-plan';

/** Values in the linear memory. The high half of a `long` is given apart, and is left in `thread.high`. */
export interface MemoryValues {
  write(type: Type, address: number, value: unknown, high: number): void;
  read(type: Type, address: number): unknown;
}

/** Copies some fields of an object to its place in the memory, and copies back those that the code writes. */
export interface FieldCopier {
  readonly count: number;
  readonly writtenCount: number;
  copyIn(object: object | null, address: number): void;
  copyOut(object: object | null, address: number): void;
}

/** Static fields have a `holderOf` in place of an object. */
export function fieldCopier(
  fields: readonly PlacedField[],
  values: MemoryValues,
  holderOf?: (field: JavaField) => object,
): FieldCopier {
  const scope = new Scope({ values, thread });
  const ins: string[] = [];
  const outs: string[] = [];
  for (const { field, offset, isWritten } of fields) {
    const type = typeOf(field.info.descriptor);
    const holder = holderOf === undefined ? 'o' : scope.name(holderOf(field));
    const [low, high] = [field.property, highHalfOf(field)].map((property) => `${holder}.${property}`);
    const place = `'${type}',a+${offset}`;
    ins.push(`values.write(${place},${low},${type === 'J' ? high : 0});`);
    if (isWritten) outs.push(`${low}=values.read(${place});${type === 'J' ? `${high}=thread.high;` : ''}`);
  }
  const methods = `copyIn(o,a){${ins.join('')}},copyOut(o,a){${outs.join('')}}`;
  return scope.evaluate(`{count:${ins.length},writtenCount:${outs.length},${methods}}`, 'java-fields');
}
