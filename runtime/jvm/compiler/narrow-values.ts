// Arithmetic on longs whose range is known to fit an int.
import { literal } from './operands';

const MIN_INT = -(2 ** 31);
const MAX_INT = 2 ** 31 - 1;

/** An int or a long as one 32-bit expression, and the least and the most that it can be. */
export interface Narrow {
  readonly code: string;
  readonly isLong: boolean;
  readonly min: number;
  readonly max: number;
}

export function anyInt(code: string): Narrow {
  return { code, isLong: false, min: MIN_INT, max: MAX_INT };
}

export function constantOf(value: number, isLong: boolean): Narrow {
  return { code: literal(value), isLong, min: value, max: value };
}

/** The result of an operator other than `*`, `/` and `%`. Null if it is a long that may not fit. */
export function combine(left: Narrow, operator: string, right: Narrow): Narrow | null {
  const code = `(${left.code}${operator}${right.code}|0)`;
  if (!left.isLong) return anyInt(code);
  const [min, max] = rangeOf(left, operator, right) ?? [-Infinity, Infinity];
  return min < MIN_INT || max > MAX_INT ? null : { code, isLong: true, min, max };
}

function rangeOf(left: Narrow, operator: string, right: Narrow): [number, number] | null {
  if (operator === '+') return [left.min + right.min, left.max + right.max];
  if (operator === '-') return [left.min - right.max, left.max - right.min];
  if (left.min < 0 || right.min < 0) return null;
  if ('&|^'.includes(operator)) return [0, 2 ** (32 - Math.clz32(left.max | right.max)) - 1];
  if (right.max > 31) return null;
  return [0, operator === '<<' ? left.max * 2 ** right.max : left.max >> right.min];
}

/** An expression that is -1 where the relation holds, and otherwise 0. */
export function maskOf(left: Narrow, relation: string, right: Narrow): string {
  if (relation[0] === '>') return maskOf(right, relation.replace('>', '<'), left);
  if (relation === '<=') return `~(${maskOf(right, '<', left)})`;
  const difference = relation === '<' ? combine(left, '-', right) : null;
  return difference?.isLong ? `${difference.code}>>31` : `0-(${left.code}${relation}${right.code})|0`;
}

/** `first` where the mask is -1, and `second` where it is 0. */
export function select(mask: string, first: Narrow, second: Narrow): Narrow {
  return {
    code: `(${second.code}^(${second.code}^${first.code})&${mask})`,
    isLong: first.isLong,
    min: Math.min(first.min, second.min),
    max: Math.max(first.max, second.max),
  };
}
