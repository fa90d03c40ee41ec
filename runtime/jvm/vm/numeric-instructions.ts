// The interpreter's less common instructions on numbers. Each takes the slots and their top, and gives the new top.
import { toInt } from '#api/java/lang/casts';
import type { Instruction } from '../classfile/instructions';
import { DUPLICATIONS, OPERATIONS, Op, type Operation, type Operator } from '../classfile/opcodes';
import { slotCount } from '../ir/types';
import { element } from './arrays';
import { divisionByZero, outOfBounds } from './faults';
import * as numbers from './numbers';
import type { Slots } from './stack-frame';
import { thread } from './unwinding';

const { fround } = Math;

/** `pop2`, `swap`, and `dup` in all its forms. */
export function shuffle(opcode: Op, slots: Slots, top: number): number {
  if (opcode === Op.POP2) return top - 2;
  if (opcode === Op.SWAP) {
    [slots[top - 2], slots[top - 1]] = [slots[top - 1], slots[top - 2]];
    return top;
  }
  const [copied, depth] = DUPLICATIONS[opcode - Op.DUP];
  for (let slot = top - 1; slot >= top - depth; slot--) slots[slot + copied] = slots[slot];
  for (let index = 0; depth > copied && index < copied; index++)
    slots[top - depth + index] = slots[top + index];
  return top + copied;
}

export function runNumeric({ opcode, operand }: Instruction, slots: Slots, top: number): number {
  const operation = OPERATIONS[opcode];
  if (operation !== undefined) return compute(operation, slots, top);
  switch (opcode) {
    case Op.LCONST_0:
    case Op.DCONST_0:
      return put(slots, top, operand, 0);
    case Op.LLOAD:
    case Op.DLOAD:
      return put(slots, top, slots[operand], slots[operand + 1]);
    case Op.LSTORE:
    case Op.DSTORE:
      put(slots, operand, slots[top - 2], slots[top - 1]);
      return top - 2;
    case Op.DALOAD:
      return put(slots, top - 2, element(slots[top - 2], slots[top - 1]), 0);
    case Op.DASTORE:
      element(slots[top - 4], slots[top - 3]);
      slots[top - 4][slots[top - 3]] = slots[top - 2];
      return top - 4;
    case Op.LALOAD: {
      const at = longIndex(slots[top - 2], slots[top - 1]);
      return put(slots, top - 2, slots[top - 2][at] | 0, slots[top - 2][at + 1] | 0);
    }
    default:
      put(slots[top - 4], longIndex(slots[top - 4], slots[top - 3]), slots[top - 2], slots[top - 1]);
      return top - 4;
  }
}

function put(slots: Slots, at: number, first: number, second: number): number {
  slots[at] = first;
  slots[at + 1] = second;
  return at + 2;
}

function longIndex(array: Slots | null, index: number): number {
  if (array !== null && array[index * 2] === undefined) throw outOfBounds(index);
  element(array, 0);
  return index * 2;
}

function compute({ operator, operands, result }: Operation, slots: Slots, top: number): number {
  const second = operands.length === 2 ? top - slotCount(operands[1]) : top;
  const first = second - slotCount(operands[0]);
  let value: number;
  if (operands[0] === 'J')
    value = onLongs(operator, result, slots[first], slots[first + 1], slots[second], slots[second + 1]);
  else value = onNumbers(operator, result, slots[first], slots[second]);
  if (slotCount(result) === 2) return put(slots, first, value, result === 'J' ? thread.high : 0);
  slots[first] = result === 'F' ? fround(value) : value;
  return first + 1;
}

export function onNumbers(operator: Operator, result: string, a: number, b: number): number {
  switch (operator) {
    case 'add':
      return a + b;
    case 'sub':
      return a - b;
    case 'mul':
      return a * b;
    case 'div':
      return a / b;
    case 'rem':
      return a % b;
    case 'neg':
      return result === 'I' ? -a | 0 : -a;
    case 'toByte':
      return (a << 24) >> 24;
    case 'toChar':
      return a & 0xffff;
    case 'toShort':
      return (a << 16) >> 16;
    case 'convert':
      return result === 'I' ? toInt(a) : result === 'J' ? numbers.toLong(a) : a;
    default:
      return a < b ? -1 : a > b ? 1 : a === b ? 0 : operator === 'compare' ? -1 : 1;
  }
}

export function onLongs(
  operator: Operator,
  result: string,
  aLow: number,
  aHigh: number,
  bLow: number,
  bHigh: number,
): number {
  switch (operator) {
    case 'add':
      return numbers.addLongs(aLow, aHigh, bLow, bHigh);
    case 'sub':
      return numbers.subtractLongs(aLow, aHigh, bLow, bHigh);
    case 'neg':
      return numbers.subtractLongs(0, 0, aLow, aHigh);
    case 'mul':
      return numbers.multiplyLongs(aLow, aHigh, bLow, bHigh);
    case 'div':
    case 'rem':
      if ((bLow | bHigh) === 0) throw divisionByZero();
      return (operator === 'div' ? numbers.divideLongs : numbers.remainderOfLongs)(aLow, aHigh, bLow, bHigh);
    case 'shl':
      return numbers.shiftLeft(aLow, aHigh, bLow);
    case 'shr':
      return numbers.shiftRight(aLow, aHigh, bLow);
    case 'ushr':
      return numbers.shiftRightUnsigned(aLow, aHigh, bLow);
    case 'and':
      return numbers.longOf(aLow & bLow, aHigh & bHigh);
    case 'or':
      return numbers.longOf(aLow | bLow, aHigh | bHigh);
    case 'xor':
      return numbers.longOf(aLow ^ bLow, aHigh ^ bHigh);
    case 'convert':
      return result === 'I'
        ? aLow
        : (result === 'F' ? numbers.longToFloat : numbers.longToDouble)(aLow, aHigh);
    default:
      return Math.sign(aHigh === bHigh ? (aLow >>> 0) - (bLow >>> 0) : aHigh - bHigh) | 0;
  }
}
