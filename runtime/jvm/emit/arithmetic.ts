// The JavaScript for numbers other than `long`s. Each operation on ints ends in one that shows V8 that its result is an int.
import { toInt } from '#api/java/lang/casts';
import { type Condition, SYMBOLS } from '../classfile/opcodes';
import type { Names } from './scope';

const { fround, imul } = Math;

export const RELATIONS: Readonly<Record<Condition, string>> = {
  eq: '===',
  ne: '!==',
  lt: '<',
  ge: '>=',
  gt: '>',
  le: '<=',
};

/** An expression that needs no brackets round it. */
export function literalOf(value: number): string {
  if (!Number.isFinite(value)) return `(${Math.sign(value) || 0}/0)`;
  return value < 0 || Object.is(value, -0) ? `(-${-value})` : `${value}`;
}

/** An expression that needs no brackets round it, and holds each operand once. `type` is that of the result. */
export function arithmeticOf(operator: string, type: string, a: string, b: string, names: Names): string {
  const rounded = (text: string): string => (type === 'F' ? `${names.name(fround)}(${text})` : `(${text})`);
  const symbol = SYMBOLS[operator];
  if (symbol !== undefined && type !== 'I') return rounded(`${a}${symbol}${b}`);
  switch (operator) {
    case 'mul':
      return `${names.name(imul)}(${a},${b})`;
    case 'add':
    case 'sub':
    case 'div':
    case 'rem':
    case 'ushr':
      return `(${a}${symbol}${b}|0)`;
    case 'neg':
      return type === 'I' ? `(0-${a}|0)` : `(-${a})`;
    case 'convert':
      return type === 'I' ? `${names.name(toInt)}(${a})` : rounded(a);
    case 'toByte':
      return `(${a}<<24>>24)`;
    case 'toChar':
      return `(${a}&65535)`;
    case 'toShort':
      return `(${a}<<16>>16)`;
    default:
      return `(${a}${symbol!}${b})`;
  }
}
