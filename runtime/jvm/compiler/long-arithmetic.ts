import { checkDivisor } from './arithmetic';
import type { BlockWriter } from './block-writer';
import { type LongForm, literal, valueOf } from './operands';

/** A double holds every integer whose magnitude has no more bits than this. */
const EXACT_BITS = 52;
/** What a double has left for a fraction, beside a 33-bit integer part. */
const MAX_FRACTION_BITS = 20;

/** A `long` as expressions for its halves. One that is never used is never computed. */
export interface Long extends LongForm {
  readonly low: string;
  readonly high: string;
}

export function popLong(writer: BlockWriter): Long {
  const high = writer.pop('I');
  const { code, form } = writer.popOperand('I');
  return { low: code, high, exact: form?.exact, factors: form?.factors };
}

function pushLong(writer: BlockWriter, { low, high, exact, factors }: Long): void {
  writer.push('I', low, exact || factors ? { exact, factors } : undefined);
  writer.push('I', high);
}

export function pushLongConstant(writer: BlockWriter, low: number, high: number): void {
  const value = high * 2 ** 32 + (low >>> 0);
  const bits = Math.abs(value).toString(2).length;
  const exact = bits <= EXACT_BITS ? { code: literal(value), bits } : undefined;
  pushLong(writer, { low: literal(low), high: literal(high), exact });
}

export function pushInt(writer: BlockWriter, code: string): void {
  const low = writer.atom(code);
  pushLong(writer, { low, high: `(${low}>>31)`, exact: { code: low, bits: 31 } });
}

/** Pushes the result of a call that returns the low half and leaves the high half in `$thread.high`. */
export function pushLongResult(writer: BlockWriter, call: string): void {
  pushLong(writer, { low: writer.compute(call), high: writer.compute('$thread.high') });
}

export function longAsDouble(long: Long): string {
  return long.exact ? `(${long.exact.code}+0)` : `(${long.high}*4294967296+(${long.low}>>>0))`;
}

export function writeLongOperation(writer: BlockWriter, operator: string): void {
  if (operator[0] === '<' || operator[0] === '>') return writeShift(writer, operator);
  const right = popLong(writer);
  const left = operator === 'neg' ? { low: '0', high: '0' } : popLong(writer);
  switch (operator) {
    case '+':
      return pushLong(writer, sum(writer, left, '+', right));
    case '-':
    case 'neg':
      return pushLong(writer, sum(writer, left, '-', right));
    case '*':
      return pushLong(writer, product(writer, left, right));
    case '/':
    case '%':
      return writeDivision(writer, left, operator, right);
    default:
      return pushLong(writer, {
        low: `(${left.low}${operator}${right.low})`,
        high: `(${left.high}${operator}${right.high})`,
      });
  }
}

export function writeLongComparison(writer: BlockWriter): void {
  const right = settled(writer, popLong(writer));
  const left = settled(writer, popLong(writer));
  const relation = (operator: string): string => {
    if (operator.length === 3) return `(${left.low}^${right.low}|${left.high}^${right.high})${operator}0`;
    const lows = `${left.low}>>>0${operator}${right.low}>>>0`;
    return `(${left.high}===${right.high}?${lows}:${left.high}${operator}${right.high})`;
  };
  writer.push('I', `(${relation('<')}?-1:${relation('===')}?0:1)`, undefined, relation);
}

function settled(writer: BlockWriter, { low, high }: Long): Long {
  return { low: writer.atom(low), high: writer.atom(high) };
}

function isInt(long: Long): boolean {
  return long.exact !== undefined && long.exact.bits <= 31;
}

/** The exact form of a result, if both operands have one and the result's `bits` fit a double. */
function exactly(
  left: Long,
  operator: string,
  right: Long,
  bits: (a: number, b: number) => number,
): Long['exact'] {
  if (!left.exact || !right.exact || left.exact.code.length + right.exact.code.length > 200) return undefined;
  const size = bits(left.exact.bits, right.exact.bits);
  return size > EXACT_BITS
    ? undefined
    : { code: `(${left.exact.code}${operator}${right.exact.code})`, bits: size };
}

function sum(writer: BlockWriter, left: Long, sign: '+' | '-', right: Long): Long {
  const a = writer.atom(left.low);
  const b = writer.atom(right.low);
  const low = writer.compute(`${a}${sign}${b}|0`);
  const carry = sign === '+' ? `(${low}>>>0<${a}>>>0|0)` : `(${a}>>>0<${b}>>>0|0)`;
  const exact = exactly(left, sign, right, (x, y) => Math.max(x, y) + 1);
  return { low, high: `(${left.high}${sign}${right.high}${sign}${carry}|0)`, exact };
}

function product(writer: BlockWriter, left: Long, right: Long): Long {
  const a = writer.atom(left.low);
  const b = writer.atom(right.low);
  const low = `$imul(${a},${b})`;
  const exact = exactly(left, '*', right, (x, y) => x + y);
  if (isInt(left) && isInt(right)) return { low, high: `$productHigh(${a},${b})`, exact, factors: [a, b] };
  return { low, high: `$longProductHigh(${a},${left.high},${b},${right.high})`, exact };
}

function writeDivision(writer: BlockWriter, left: Long, operator: string, right: Long): void {
  if (!left.exact || !right.exact) {
    const routine = operator === '/' ? '$divideLongs' : '$remainderOfLongs';
    return pushLongResult(writer, `${routine}(${left.low},${left.high},${right.low},${right.high})`);
  }
  const value = writer.compute(`${left.exact.code}${operator}${checkDivisor(writer, right.exact.code)}`);
  const exact = { code: `$trunc(${value})`, bits: Math.max(32, left.exact.bits) };
  pushLong(writer, { low: `(${value}|0)`, high: `$highOf(${value})`, exact });
}

function writeShift(writer: BlockWriter, operator: string): void {
  const count = writer.pop('I');
  const long = popLong(writer);
  const known = valueOf(count);
  if (known === null) {
    const routine = { '<<': '$shiftLeft', '>>': '$shiftRight', '>>>': '$shiftRightUnsigned' }[operator];
    return pushLongResult(writer, `${routine}(${long.low},${long.high},${count})`);
  }
  const by = known & 63;
  if (by === 0) return pushLong(writer, long);
  pushLong(
    writer,
    operator === '<<' ? shiftedLeft(writer, long, by) : shiftedRight(writer, long, operator, by),
  );
}

function shiftedLeft(writer: BlockWriter, long: Long, by: number): Long {
  const exact = exactly(long, '*', { ...long, exact: { code: literal(2 ** by), bits: by } }, (x, y) => x + y);
  if (by >= 32) return { low: '0', high: `(${long.low}<<${by - 32})`, exact };
  const low = writer.atom(long.low);
  return { low: `(${low}<<${by})`, high: `(${long.high}<<${by}|${low}>>>${32 - by})`, exact };
}

function shiftedRight(writer: BlockWriter, long: Long, operator: string, by: number): Long {
  if (long.factors && by <= MAX_FRACTION_BITS) {
    // The low half of a fixed-point product. A double holds the part from one factor's fraction exactly, and
    // 2^32 more makes it positive, so that cutting it to an int rounds down.
    const [a, b] = long.factors;
    const fraction = `(${b}&${2 ** by - 1})*${2 ** -by}`;
    const low = `($imul(${a},${b}>>${by})+(${a}*(${fraction})+4294967296|0)|0)`;
    return { low, high: `(${long.high}${operator}${by}|0)` };
  }
  const high = writer.atom(long.high);
  if (by >= 32)
    return { low: `(${high}${operator}${by - 32}|0)`, high: operator === '>>' ? `(${high}>>31)` : '0' };
  return { low: `(${long.low}>>>${by}|${high}<<${32 - by})`, high: `(${high}${operator}${by})` };
}
