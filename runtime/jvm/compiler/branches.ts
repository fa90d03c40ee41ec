import type { BlockWriter } from './block-writer';
import type { Block } from './blocks';
import { readSwitch } from './leaders';
import { literal } from './operands';
import { UNUSABLE, slotsOf, verify } from './slots';
import { returnOffsetOf } from './subroutines';

export const RELATIONS = ['===', '!==', '<', '>=', '>', '<='];
const IINC = 132;
/** An int from an array or from the API. */
const LOADED = /\(t\d+\|0\)/;

export function writeBranch(writer: BlockWriter, opcode: number): void {
  const { reader, offset } = writer;
  if (opcode === 170 || opcode === 171) return writeSwitch(writer);
  const destination = offset + (opcode >= 200 ? reader.s4() : reader.s2());
  if (opcode === 168 || opcode === 201) writer.push(`R${reader.at}`, '0');
  if (opcode === 167 || opcode === 168 || opcode >= 200) return writer.jump(destination);
  const test = popTest(writer, opcode);
  const skipsIncrement = destination === reader.at + 3 && writer.translation.code.bytes[reader.at] === IINC;
  if (skipsIncrement && LOADED.test(test)) return writeTally(writer, test, destination);
  writer.end({ kind: 'branch', test, taken: writer.target(destination), target: writer.target(reader.at) });
}

/** Writes `if (…) count++` with no branch, because the host's processor predicts a test of data badly. */
function writeTally(writer: BlockWriter, skips: string, destination: number): void {
  const { reader, block, method } = writer;
  reader.skip(1);
  const index = reader.u1();
  const counts = writer.compute(`((${skips})|0)^1`);
  writer.load(index, 'I');
  writer.store(index, 'I', `${writer.pop('I')}+$imul(${counts},${literal(reader.s1())})|0`);
  writer.emit(`$meter.fuel-=${counts};`);
  const { profiler } = writer.machine.phone.cpu;
  if (profiler !== null)
    writer.emit(`${writer.scope.name(profiler.method(method.qualifiedName))}.cycles+=${counts};`);
  block.extraCycles++;
  writer.jump(destination);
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
