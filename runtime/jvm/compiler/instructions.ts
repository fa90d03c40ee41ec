import { writeArithmetic } from './arithmetic';
import { writeArrayLength, writeArrayLoad, writeArrayStore, writeNewArray } from './array-instructions';
import type { BlockWriter } from './block-writer';
import { writeBranch, writeReturn, writeSubroutineReturn } from './branches';
import { writeCall } from './calls';
import { pushLongConstant } from './long-arithmetic';
import { resolveClass, writeCast, writeField, writeInstanceOf, writeNew } from './object-instructions';
import { isAtom, literal } from './operands';
import { isObject, slotsOf, verify } from './slots';

/** The types of loads, stores and returns, in the order of their opcodes. */
const TYPES = ['I', 'J', 'F', 'D', 'L'];

/** For `pop` to `swap`: how many slots each takes, and which it puts back, the deepest being 0. */
const SHUFFLES: readonly (readonly [number, string])[] = [
  [1, ''],
  [2, ''],
  [1, '00'],
  [2, '101'],
  [3, '2012'],
  [2, '0101'],
  [3, '12012'],
  [4, '230123'],
  [2, '10'],
];

/** Writes one instruction, whose operands the writer's reader is about to read (JVMS chapter 7). */
export function writeInstruction(writer: BlockWriter, opcode: number): void {
  const { reader } = writer;
  if (opcode <= 20) return writeConstant(writer, opcode);
  if (opcode <= 25) return writeLoad(writer, opcode - 21, reader.u1());
  if (opcode <= 45) return writeLoad(writer, (opcode - 26) >> 2, (opcode - 26) & 3);
  if (opcode <= 53) return writeArrayLoad(writer, opcode - 46);
  if (opcode <= 58) return writeStore(writer, opcode - 54, reader.u1());
  if (opcode <= 78) return writeStore(writer, (opcode - 59) >> 2, (opcode - 59) & 3);
  if (opcode <= 86) return writeArrayStore(writer, opcode - 79);
  if (opcode <= 95) return writeShuffle(writer, SHUFFLES[opcode - 87]);
  if (opcode === 132) return writeIncrement(writer, reader.u1(), reader.s1());
  if (opcode <= 152) return writeArithmetic(writer, opcode);
  if (opcode === 169) return writeSubroutineReturn(writer, reader.u1());
  if (opcode <= 171 || opcode >= 198) return writeBranch(writer, opcode);
  if (opcode <= 177) return writeReturn(writer, TYPES[opcode - 172] ?? 'V');
  if (opcode <= 181) return writeField(writer, opcode <= 179, opcode % 2 === 1);
  if (opcode <= 185) return writeCall(writer, opcode);
  switch (opcode) {
    case 187:
      return writeNew(writer);
    case 188:
    case 189:
    case 197:
      return writeNewArray(writer, opcode);
    case 190:
      return writeArrayLength(writer);
    case 191:
      return writer.leave(`throw $throwable(${writer.pop('L')});`);
    case 192:
      return writeCast(writer);
    case 193:
      return writeInstanceOf(writer);
    case 194:
      return writer.mayBlock(
        `$blocks(${writer.scope.name(writer.machine.monitors)}.enter(${writer.pop('L')}))`,
      );
    case 195:
      return writer.emit(`${writer.scope.name(writer.machine.monitors)}.exit(${writer.pop('L')});`);
    case 196:
      return writeWide(writer, reader.u1(), reader.u2());
    default:
      verify(
        false,
        'it uses invokedynamic (a lambda, or a string joined by Java 9 or later), which no handset has',
      );
  }
}

function writeConstant(writer: BlockWriter, opcode: number): void {
  const { reader } = writer;
  if (opcode === 0) return;
  if (opcode === 1) return writer.push('N', 'null');
  if (opcode <= 8) return writer.push('I', literal(opcode - 3));
  if (opcode <= 10) return pushLongConstant(writer, opcode - 9, 0);
  if (opcode <= 13) return writer.push('F', literal(opcode - 11));
  if (opcode <= 15) return writer.pushValue('D', [literal(opcode - 14)]);
  if (opcode <= 17) return writer.push('I', literal(opcode === 16 ? reader.s1() : reader.s2()));
  const constant = writer.pool.constant(opcode === 18 ? reader.u1() : reader.u2());
  switch (constant.kind) {
    case 'J':
      return pushLongConstant(writer, constant.low, constant.high);
    case 'string':
      return writer.push('L', writer.scope.name(writer.machine.intern(constant.text)));
    case 'class': {
      const type = resolveClass(writer, constant.text);
      if (type !== null) writer.push('L', writer.scope.name(writer.machine.mirrorOf(type)));
      return;
    }
    default:
      return writer.pushValue(constant.kind, [literal(constant.value)]);
  }
}

function writeLoad(writer: BlockWriter, type: number, index: number): void {
  slotsOf(TYPES[type]).forEach((slot, half) => writer.load(index + half, slot));
}

function writeStore(writer: BlockWriter, type: number, index: number): void {
  if (TYPES[type] === 'L') {
    const { slot, code } = writer.popAny();
    verify(isObject(slot) || slot[0] === 'U' || slot[0] === 'R', 'a number is stored as an object');
    return writer.store(index, slot, code);
  }
  const slots = slotsOf(TYPES[type]);
  for (let half = slots.length - 1; half >= 0; half--)
    writer.store(index + half, slots[half], writer.pop(slots[half]));
}

function writeIncrement(writer: BlockWriter, index: number, amount: number): void {
  writer.load(index, 'I');
  writer.store(index, 'I', `${writer.pop('I')}+${literal(amount)}|0`);
}

function writeWide(writer: BlockWriter, opcode: number, index: number): void {
  if (opcode === 132) return writeIncrement(writer, index, writer.reader.s2());
  if (opcode === 169) return writeSubroutineReturn(writer, index);
  if (opcode >= 21 && opcode <= 25) return writeLoad(writer, opcode - 21, index);
  verify(opcode >= 54 && opcode <= 58, `instruction ${opcode} has no wide form`);
  writeStore(writer, opcode - 54, index);
}

function writeShuffle(writer: BlockWriter, [count, order]: readonly [number, string]): void {
  const { stack } = writer;
  const base = stack.length - count;
  verify(base >= 0, 'the stack is empty');
  if (order !== '') {
    for (let index = base; index < stack.length; index++) {
      const { code, form, relation } = stack[index];
      // A form describes the two slots that it was made for, which a shuffle may part.
      if (!isAtom(code) || form || relation) writer.settle(index);
    }
  }
  const taken = stack.splice(base);
  for (const digit of order) stack.push(taken[Number(digit)]);
}
