import type { Blocking } from '#kernel';
import type { JavaImplementation } from '../../binding';
import { notNull } from './checks';
import { doubleToString, floatToString } from './float-text';
import { stringOf } from './object-methods';
import { textOf } from './text';

/** What `print`, `append` and `insert` make of a value from TypeScript, where a `char[]` is its text. */
export function valueText(value: unknown): Blocking<string> {
  return value instanceof Uint16Array ? textOf(value) : stringOf(value);
}

/** The text of a Java value, by the descriptor of its type. */
const TEXT_BY_TYPE: Readonly<Record<string, (value: never) => Blocking<string>>> = {
  C: (unit: number) => String.fromCharCode(unit),
  D: doubleToString,
  F: floatToString,
  I: String,
  J: String,
  Z: String,
  '[C': (units: Uint16Array) => textOf(notNull(units)),
  'Ljava/lang/String;': String,
  'Ljava/lang/Object;': stringOf,
};

/** Bindings for a method that Java overloads on every type of value. `member` has `*` for the type. */
export function forEveryType(
  member: string,
  implement: (text: (value: never) => Blocking<string>) => JavaImplementation,
): Record<string, JavaImplementation> {
  return Object.fromEntries(
    Object.entries(TEXT_BY_TYPE).map(([type, text]) => [member.replace('*', type), implement(text)]),
  );
}
