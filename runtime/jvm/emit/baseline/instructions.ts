// The baseline code of the instructions that neither end a block nor name a member or a class.
// `B()` throws, which leaves as any other error does. A null needs no test, because JavaScript throws for it.
import type { Instruction } from '../../classfile/instructions';
import {
  DUPLICATIONS,
  ELEMENT_TYPES,
  OPERATIONS,
  Op,
  type Operation,
  VALUE_TYPES,
  isLoad,
  isStore,
} from '../../classfile/opcodes';
import { isWide, slotCount } from '../../ir/types';
import { JavaClass } from '../../link/java-class';
import { onLongs, onNumbers } from '../../vm/numeric-instructions';
import { arithmeticOf, literalOf } from '../arithmetic';
import type { FrameWriter } from './frame-writer';
import { writeLinked } from './linked-instructions';

/** Gives false for an instruction that is left to the interpreter. */
export function writeInstruction(frame: FrameWriter, at: Instruction): boolean {
  const { opcode, operand } = at;
  const operation = OPERATIONS[opcode];
  if (opcode <= Op.LDC) return opcode === Op.NOP || writeConstant(frame, at);
  if (isLoad(opcode)) {
    frame.stack.push(frame.variables[operand]);
    if (isWide(VALUE_TYPES[opcode - Op.ILOAD])) frame.stack.push(frame.variables[operand + 1]);
  } else if (isStore(opcode)) {
    const count = slotCount(VALUE_TYPES[opcode - Op.ISTORE]);
    frame.settle(count);
    // The two halves may come from variables that overlap these.
    const [low, high] = frame.popMany(count);
    frame.commit(count === 1 ? `v${operand}=${low};` : `x=${low};v${operand + 1}=${high};v${operand}=x;`);
  } else if (opcode === Op.IINC) {
    frame.settle();
    frame.commit(`v${operand}=v${operand}+${literalOf(at.count)}|0;`);
  } else if (operation !== undefined) {
    writeOperation(frame, operation);
  } else if (opcode <= Op.SALOAD) {
    writeLoad(frame, ELEMENT_TYPES[opcode - Op.IALOAD]);
  } else if (opcode <= Op.SASTORE) {
    writeStore(frame, ELEMENT_TYPES[opcode - Op.IASTORE]);
  } else if (opcode <= Op.SWAP) {
    shuffle(frame, opcode);
  } else if (opcode === Op.ARRAYLENGTH) {
    frame.mayLeave();
    frame.push(`(${frame.pop()}.length${frame.types.stack.at(-1) === '[J' ? '>>1' : ''})`);
  } else if (opcode === Op.MONITORENTER || opcode === Op.MONITOREXIT) {
    frame.settle(1);
    const attempt = `${frame.name(frame.machine.monitors)}.${opcode === Op.MONITORENTER ? 'tryEnter' : 'tryExit'}`;
    frame.leaveIf(`!${attempt}(${frame.pop()}??B())`);
    frame.commit('');
  } else {
    return writeLinked(frame, at, frame.body.link(at));
  }
  return true;
}

function writeConstant(frame: FrameWriter, { opcode, operand }: Instruction): boolean {
  const { file, loader } = frame.body.method.owner;
  const push = (value: number): void => frame.push(literalOf(value), true);
  if (opcode === Op.ACONST_NULL) {
    frame.push('null', true);
  } else if (opcode !== Op.LDC) {
    push(operand);
    if (opcode === Op.LCONST_0 || opcode === Op.DCONST_0) push(0);
  } else {
    const constant = file!.pool.constant(operand);
    if ('text' in constant) {
      if (constant.kind === 'class' && !(loader.tryLoad(constant.text) instanceof JavaClass)) return false;
      frame.push(frame.name(frame.machine.objectOf(constant)), true);
    } else {
      push(constant.kind === 'J' ? constant.low : constant.value);
      if (isWide(constant.kind)) push(constant.kind === 'J' ? constant.high : 0);
    }
  }
  return true;
}

/** The second slot of a `double` holds 0, and is never read. */
function writeOperation(frame: FrameWriter, { operator, operands, result }: Operation): void {
  const divides = (operator === 'div' || operator === 'rem') && (result === 'I' || result === 'J');
  const isLong = operands[0] === 'J' || result === 'J';
  const secondCount = operands.length === 2 ? slotCount(operands[1]) : 0;
  if (divides && isLong) frame.evaluate(2);
  if (divides) frame.mayLeave();
  const [b = '0', bHigh = '0'] = frame.popMany(secondCount);
  const [a, aHigh] = frame.popMany(slotCount(operands[0]));
  const divisor = !divides ? b : isLong ? `(${b}|${bHigh}?${b}:B())` : `(${b}||B())`;
  if (operands[0] === 'J')
    frame.push(`${frame.name(onLongs)}('${operator}','${result}',${a},${aHigh},${divisor},${bHigh})`);
  else if (isLong || operator === 'compare' || operator === 'compareHigh')
    frame.push(`${frame.name(onNumbers)}('${operator}','${result}',${a},${b})`);
  else frame.push(arithmeticOf(operator, result, a, divisor, frame));
  if (result === 'D') frame.push('0', true);
  if (result !== 'J') return;
  frame.push('T.high');
  frame.settleResult();
}

function writeLoad(frame: FrameWriter, element: string): void {
  if (element === 'J') frame.evaluate(2);
  frame.mayLeave();
  const index = frame.pop();
  const array = frame.pop();
  if (element === 'L') return frame.push(`((r=${array}[${index}])===void 0?B():r)`);
  const load = `(${array}[${index}${element === 'J' ? '*2' : ''}]??B())`;
  // An int can be an index, so it must be a number even if the API has been made to put an object in the array.
  frame.push(element === 'F' || element === 'D' ? load : `(${load}|0)`);
  if (element === 'J') frame.push(`(${array}[${index}*2+1]|0)`);
  if (element === 'D') frame.push('0', true);
}

function writeStore(frame: FrameWriter, element: string): void {
  const count = slotCount(element);
  frame.settle(2 + count);
  if (element === 'J') frame.evaluate(2);
  const [array, index, value, high] = frame.popMany(2 + count);
  frame.leaveIf(`(x=${array})[y=${index}${element === 'J' ? '*2' : ''}]===void 0`);
  if (element === 'L') frame.leaveIf(`!${frame.name(frame.machine.classes)}.canStore(x,r=${value})`);
  frame.commit(`x[y]=${element === 'L' ? 'r' : value};${element === 'J' ? `x[y+1]=${high};` : ''}`);
}

function shuffle(frame: FrameWriter, opcode: Op): void {
  if (opcode <= Op.POP2) {
    frame.evaluate(opcode - Op.POP + 1);
    frame.stack.length -= opcode - Op.POP + 1;
  } else if (opcode === Op.SWAP) {
    frame.stack.push(...frame.stack.splice(-2, 1));
  } else {
    const [copied, depth] = DUPLICATIONS[opcode - Op.DUP];
    frame.evaluate(copied);
    frame.stack.splice(-depth, 0, ...frame.stack.slice(-copied));
  }
}
