import type { BlockWriter } from './block-writer';
import type { Block } from './blocks';
import { readSwitch } from './leaders';
import { UNUSABLE, slotsOf, verify } from './slots';
import { returnOffsetOf } from './subroutines';

const RELATIONS = ['===', '!==', '<', '>=', '>', '<='];

export function writeBranch(writer: BlockWriter, opcode: number): void {
  const { reader, offset } = writer;
  if (opcode === 170 || opcode === 171) return writeSwitch(writer);
  const destination = offset + (opcode >= 200 ? reader.s4() : reader.s2());
  if (opcode === 168 || opcode === 201) writer.push(`R${reader.at}`, '0');
  if (opcode === 167 || opcode === 168 || opcode >= 200) return writer.jump(destination);
  const test = popTest(writer, opcode);
  writer.end({ kind: 'branch', test, taken: writer.target(destination), target: writer.target(reader.at) });
}

function popTest(writer: BlockWriter, opcode: number): string {
  const isUnary = opcode <= 158 || opcode >= 198;
  writer.popForBranch(isUnary ? 1 : 2);
  if (opcode >= 198) return `${writer.pop('L')}${RELATIONS[opcode - 198]}null`;
  const operator = RELATIONS[(opcode - 153) % 6];
  const slot = opcode >= 165 ? 'L' : 'I';
  const { code, relation } = writer.popOperand(slot);
  return isUnary ? (relation?.(operator) ?? `${code}${operator}0`) : `${writer.pop(slot)}${operator}${code}`;
}

function writeSwitch(writer: BlockWriter): void {
  const table = readSwitch(writer.reader, writer.offset);
  writer.popForBranch(1);
  const value = writer.pop('I');
  const cases = new Map<Block, number[]>();
  for (const [key, offset] of table.cases) {
    if (offset === table.fallback) continue;
    const target = writer.target(offset);
    if (!cases.get(target)?.push(key)) cases.set(target, [key]);
  }
  writer.end({ kind: 'switch', value, cases, target: writer.target(table.fallback) });
}

/** Each copy of a subroutine knows its caller, so `ret` is a jump. */
export function writeSubroutineReturn(writer: BlockWriter, index: number): void {
  const slot = writer.locals[index] ?? UNUSABLE;
  verify(slot[0] === 'R', `local variable ${index} holds no return address`);

  writer.jump(returnOffsetOf(slot));
}

export function writeReturn(writer: BlockWriter, type: string): void {
  const { translation, scope } = writer;
  const { result } = writer.method.signature;
  verify(slotsOf(type).join() === slotsOf(result).join().replace(/^\[.*/, 'L'), 'it returns the wrong type');
  const values = writer.popValue(result);
  const [value = translation.makesObject ? 'self' : '', high] = values;
  if (translation.isSynchronized) writer.emit(`${scope.name(writer.machine.monitors)}.exit(lock);`);
  writer.leave(`${high === undefined ? '' : `$thread.high=${high};`}return ${value};`, values);
}
