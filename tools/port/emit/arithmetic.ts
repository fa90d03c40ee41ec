// Java's arithmetic on JavaScript's numbers. Every result stands in brackets, and the formatter removes the needless.
import { SYMBOLS } from '#jvm/classfile/opcodes';
import { Check } from '../analysis/checks';
import { ANY } from '../analysis/magnitudes';
import { type Expression, TIME, constant } from '../tree';
import type { ExpressionWriter } from './expressions';
import { KEY_STATES, hexadecimal, namedConstant } from './literals';

export type Operation = Expression & { kind: 'operation' };

/** What becomes of a value: it is used as it is, it is cut to its bits anyway, or it is an index that cannot have overflowed. */
export type Use = 'exact' | 'wrapped' | 'index';

/** A product below this, and a sum of a few such, is exact in a double. */
const EXACT_PRODUCT = 2 ** 50;
/** An int that is shifted left by so many places still divides exactly in a double. */
const EXACT_SHIFT = 20;

export function mayOverflow({ file }: ExpressionWriter, part: Operation): boolean {
  const { magnitudes } = file.analyses;
  return (
    magnitudes.exactOf(
      part,
      part.operands.map((each) => magnitudes.of(each)),
    ) >= ANY
  );
}

export function operation(writer: ExpressionWriter, part: Operation, use: Use): string {
  const { operator, operands, type } = part;
  if (operator === 'convert') return conversion(writer, part);
  if (operator.startsWith('compare')) {
    const [a, b] = operands.map((each) => writer.write(each));
    return `${writer.file.midp('Java')}.compare(${a}, ${b}, ${operator === 'compare' ? -1 : 1})`;
  }
  if (type === 'Z') return truthOperation(writer, part);
  if (type === 'J') return longOperation(writer, part, use);
  if (type === 'I') return intOperation(writer, part, use);
  const [a, b] = operands.map((each) => writer.write(each, type));
  const isWhole = type === TIME;
  const exact =
    operator === 'neg'
      ? `(-${a})`
      : `(${a} ${SYMBOLS[operator]} ${isWhole && /div|rem/.test(operator) ? divisor(writer, part, b) : b})`;
  return isWhole && operator === 'div'
    ? `Math.trunc${exact}`
    : type === 'F' && operator !== 'neg' && operator !== 'rem'
      ? `Math.fround${exact}`
      : exact;
}

function divisor(writer: ExpressionWriter, division: Expression, text: string): string {
  const [, part] = division.operands;
  const isSafe = part.kind === 'constant' && Number(part.value) !== 0;
  return writer.needs(Check.DIVISOR, division) && !isSafe
    ? `${writer.file.midp('Java')}.divisor(${text})`
    : text;
}

/** Both sides are evaluated, as in Java. */
function truthOperation(writer: ExpressionWriter, { operator, operands }: Operation): string {
  const [a, b] = operands.map((each) => writer.write(each, 'Z'));
  if (operator === 'xor') return `(${a} !== ${b})`;
  return writer.isHarmless(operands[1])
    ? `(${a} ${operator === 'and' ? '&&' : '||'} ${b})`
    : `((Number(${a}) ${SYMBOLS[operator]} Number(${b})) !== 0)`;
}

function intOperation(writer: ExpressionWriter, part: Operation, use: Use): string {
  const { operator, operands } = part;
  const both = (inner: Use): string[] => operands.map((each) => writer.write(each, 'I', inner));
  if (operator === 'add' || operator === 'sub' || operator === 'neg' || operator === 'mul') {
    const overflows = mayOverflow(writer, part);
    if (operator === 'mul' && use !== 'index') {
      const { magnitudes } = writer.file.analyses;
      if (
        overflows &&
        (use === 'exact' || magnitudes.of(operands[0]) * magnitudes.of(operands[1]) >= EXACT_PRODUCT)
      )
        return `Math.imul(${both('wrapped').join()})`;
      return `(${both('exact').join(' * ')})`;
    }
    const [a, b] = both(use === 'exact' && overflows ? 'wrapped' : use);
    const exact = operator === 'neg' ? `(-${a})` : `(${a} ${SYMBOLS[operator]} ${b})`;
    return use === 'exact' && overflows ? `(${exact} | 0)` : exact;
  }
  if (operator === 'div' || operator === 'rem') {
    const [a, b] = both('exact');
    const exact = `(${a} ${SYMBOLS[operator]} ${divisor(writer, part, b)})`;
    return operator === 'div' ? `(${exact} | 0)` : exact;
  }
  const [a, b] = operands.map(
    (each, at) =>
      (/^(and|or|xor)$/.test(operator) ? mask(writer, each, operands[1 - at]) : undefined) ??
      writer.write(each, 'I', 'wrapped'),
  );
  if (operator === 'toChar') return `(${a} & 0xffff)`;
  if (operator === 'toByte' || operator === 'toShort')
    return `((${a} << ${operator === 'toByte' ? 24 : 16}) >> ${operator === 'toByte' ? 24 : 16})`;
  const exact = `(${a} ${SYMBOLS[operator]} ${b})`;
  return operator === 'ushr' && use !== 'wrapped' && mayOverflow(writer, part) ? `(${exact} | 0)` : exact;
}

function mask(writer: ExpressionWriter, part: Expression, other: Expression): string | undefined {
  if (part.kind !== 'constant' || typeof part.value !== 'number') return undefined;
  const named =
    writer.meaningOf(other) === KEY_STATES ? namedConstant(writer.file, KEY_STATES, part.value) : undefined;
  return (
    named ??
    (Math.abs(part.value) > 15
      ? hexadecimal(part.value >>> 0).replace(/^0xffff(?=....$)/, '0xffff')
      : undefined)
  );
}

function longOperation(writer: ExpressionWriter, part: Operation, use: Use): string {
  const { operator } = part;
  const [left, right] = part.operands;
  const canOverflow = /^(add|sub|neg|mul|shl)$/.test(operator);
  const a = writer.write(left, 'J', canOverflow ? 'wrapped' : 'exact');
  let exact = `(-${a})`;
  if (/sh[lr]/.test(operator)) {
    const count = right.kind === 'constant' ? Number(right.value) & 63 : undefined;
    const shift = count === undefined ? `BigInt(${writer.write(right, 'I', 'wrapped')} & 63)` : `${count}n`;
    exact =
      operator === 'ushr' ? `(BigInt.asUintN(64, ${a}) >> ${shift})` : `(${a} ${SYMBOLS[operator]} ${shift})`;
    if (operator === 'ushr' && !count) return `BigInt.asIntN(64, ${exact})`;
  } else if (operator !== 'neg') {
    const b = writer.write(right, 'J', canOverflow ? 'wrapped' : 'exact');
    exact = `(${a} ${SYMBOLS[operator]} ${/div|rem/.test(operator) ? divisor(writer, part, b) : b})`;
  }
  const isWidened = (part: Expression): boolean =>
    (part.kind === 'operation' &&
      part.operator === 'convert' &&
      part.operands[0].type.length === 1 &&
      !/[FD]/.test(part.operands[0].type)) ||
    (part.kind === 'constant' && Math.abs(Number(part.value)) <= ANY);
  const isSmall = operator !== 'shl' && [left, right ?? left].every(isWidened);
  return canOverflow && use !== 'wrapped' && !isSmall ? `BigInt.asIntN(64, ${exact})` : exact;
}

/** The int that a `long` was widened from. */
function intIn(part: Expression): Expression | undefined {
  if (part.kind === 'constant')
    return Math.abs(Number(part.value)) < ANY ? constant('I', Number(part.value)) : undefined;
  return isOperation(part, 'convert') && /^[BSCI]$/.test(part.operands[0].type)
    ? part.operands[0]
    : undefined;
}

const isOperation = (part: Expression, operator: string): boolean =>
  part.kind === 'operation' && part.operator === operator;

/** Games multiply and divide fixed-point numbers in a `long`. Those forms need no `bigint`. */
function fixedPointOperation(writer: ExpressionWriter, part: Expression): string | undefined {
  const [left, right] = part.operands;
  const placesOf = (count: Expression): number =>
    count.kind === 'constant' ? Number(count.value) & 63 : Infinity;
  if (isOperation(part, 'shr') && isOperation(left, 'mul') && placesOf(right) < 64) {
    const [a, b] = left.operands.map(intIn);
    return (
      a &&
      b &&
      `${writer.file.midp('Java')}.multiplyShift(${writer.write(a, 'I')}, ${writer.write(b, 'I')}, ${placesOf(right)})`
    );
  }
  if (!isOperation(part, 'div') || !isOperation(left, 'shl') || placesOf(left.operands[1]) > EXACT_SHIFT)
    return undefined;
  const [a, b] = [left.operands[0], right].map(intIn);
  return (
    a &&
    b &&
    `(((${writer.write(a, 'I')} * 2 ** ${placesOf(left.operands[1])}) / ${divisor(writer, part, writer.write(b, 'I'))}) | 0)`
  );
}

function conversion(writer: ExpressionWriter, { type, operands: [value] }: Operation): string {
  const fixedPoint = type === 'I' && value.type === 'J' ? fixedPointOperation(writer, value) : undefined;
  if (fixedPoint !== undefined) return fixedPoint;
  const from = /^[JFDT]$/.test(value.type) ? value.type : 'I';
  const text = writer.write(value, from, from === 'J' && type === 'I' ? 'wrapped' : 'exact');
  const isFraction = from === 'F' || from === 'D';
  if (type === 'I')
    return isFraction
      ? `${writer.file.midp('Java')}.toInt(${text})`
      : from === TIME
        ? `(${text} | 0)`
        : `Number(BigInt.asIntN(32, ${text}))`;
  if (type === 'J') return isFraction ? `${writer.file.midp('Java')}.toLong(${text})` : `BigInt(${text})`;
  const isSigned = !isFraction && type !== TIME && writer.file.analyses.mayBeNegativeZero(value);
  const number =
    from === 'J' ? `Number(${text})` : isSigned ? `(${text} ${from === 'I' ? '|' : '+'} 0)` : text;
  const isExact = from === 'I' && writer.file.analyses.magnitudes.of(value) <= 2 ** 16;
  return type === 'F' && !isExact ? `Math.fround(${number})` : number;
}
