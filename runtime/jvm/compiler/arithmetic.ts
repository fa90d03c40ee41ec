import type { BlockWriter } from './block-writer';
import {
  longAsDouble,
  popLong,
  pushInt,
  pushLongResult,
  writeLongComparison,
  writeLongOperation,
} from './long-arithmetic';
import { valueOf } from './operands';

/** From `iadd` to `dneg`, four opcodes each; then from `ishl` to `lxor`, two each. */
const OPERATORS = ['+', '-', '*', '/', '%', 'neg'];
export const BIT_OPERATORS = ['<<', '>>', '>>>', '&', '|', '^'];
/** From `i2l` to `i2s`. */
const CONVERSIONS = [
  'IJ',
  'IF',
  'ID',
  'JI',
  'JF',
  'JD',
  'FI',
  'FJ',
  'FD',
  'DI',
  'DJ',
  'DF',
  'IB',
  'IC',
  'IS',
];

export function writeArithmetic(writer: BlockWriter, opcode: number): void {
  if (opcode === 148) return writeLongComparison(writer);
  if (opcode > 148) return writeComparison(writer, opcode <= 150 ? 'F' : 'D', opcode % 2 === 0 ? 1 : -1);
  if (opcode >= 133) return writeConversion(writer, CONVERSIONS[opcode - 133]);
  const type = opcode < 120 ? 'IJFD'[opcode & 3] : 'IJ'[opcode & 1];
  const operator = opcode < 120 ? OPERATORS[(opcode - 96) >> 2] : BIT_OPERATORS[(opcode - 120) >> 1];
  if (type === 'J') return writeLongOperation(writer, operator);
  if (type === 'I') return writer.push('I', intOperation(writer, operator));
  const [right] = writer.popValue(type);
  const exact = operator === 'neg' ? `(-${right})` : `(${writer.popValue(type)[0]}${operator}${right})`;
  writer.pushValue(type, [type === 'F' ? `$fround${exact}` : exact]);
}

/** Throws ArithmeticException if a divisor is zero. Gives the divisor. */
export function checkDivisor(writer: BlockWriter, code: string): string {
  if (valueOf(code)) return code;
  const divisor = writer.atom(code);
  writer.emit(`if(${divisor}===0)$divideByZero();`);
  return divisor;
}

function intOperation(writer: BlockWriter, operator: string): string {
  const right = writer.pop('I');
  if (operator === 'neg') return `(0-${right}|0)`;
  const left = writer.pop('I');
  switch (operator) {
    case '*':
      return `$imul(${left},${right})`;
    case '/':
    case '%':
      return `(${left}${operator}${checkDivisor(writer, right)}|0)`;
    case '+':
    case '-':
    case '>>>':
      return `(${left}${operator}${right}|0)`;
    default:
      return `(${left}${operator}${right})`;
  }
}

function writeConversion(writer: BlockWriter, [from, to]: string): void {
  if (from === 'J') {
    const long = popLong(writer);
    if (to === 'I') return writer.push('I', long.low);
    return writer.pushValue(to, [to === 'D' ? longAsDouble(long) : `$longToFloat(${long.low},${long.high})`]);
  }
  const [value] = writer.popValue(from);
  switch (to) {
    case 'J':
      return from === 'I' ? pushInt(writer, value) : pushLongResult(writer, `$toLong(${value})`);
    case 'I':
      return writer.push('I', `$toInt(${value})`);
    case 'F':
      return writer.push('F', `$fround(${value})`);
    case 'D':
      return writer.pushValue('D', [value]);
    default:
      return writer.push(
        'I',
        to === 'C' ? `(${value}&65535)` : `(${value}${to === 'B' ? '<<24>>24' : '<<16>>16'})`,
      );
  }
}

/** `unordered` is the result where either value is NaN. */
function writeComparison(writer: BlockWriter, type: string, unordered: number): void {
  const right = writer.atom(writer.popValue(type)[0]);
  const left = writer.atom(writer.popValue(type)[0]);
  const opposites: Record<string, string> =
    unordered > 0 ? { '>': '<=', '>=': '<' } : { '<': '>=', '<=': '>' };
  const relation = (operator: string): string => {
    const opposite = opposites[operator];
    return opposite === undefined ? `${left}${operator}${right}` : `!(${left}${opposite}${right})`;
  };
  writer.push('I', `(${relation('<')}?-1:${relation('>')}?1:0)`, undefined, relation);
}
