import type { Coverage } from '#kernel/coverage';
import type { Instruction } from './classfile/instructions';
import { CONDITIONS, Op, isConditional } from './classfile/opcodes';
import { Mark, type MethodBody } from './ir/method-body';
import type { Machine } from './vm/machine';
import { observe } from './vm/observer';
import type { StackFrame } from './vm/stack-frame';

/** The name of a place in a method, or with a `target`, of one way out of the branch that is there. */
export function javaPlace(title: string, offset: number, target?: number): string {
  return target === undefined ? `${title}@${offset}` : `${title}@${offset}>${target}`;
}

/** The offsets between which an instruction chooses. There are none unless it has a choice. */
export function choicesOf(at: Instruction): number[] {
  const targets = new Set(isConditional(at.opcode) ? [at.next, at.operand] : at.targets);
  return targets.size > 1 ? [...targets] : [];
}

/** Adds each block, line and branch that the machine reaches. */
export function recordCoverage(machine: Machine, reached: Coverage): void {
  observe(machine, {
    prepare: (body) => markUnreached(body, reached),
    before: (frame) => note(frame, reached),
  });
}

function markUnreached(body: MethodBody, reached: Coverage): void {
  const { marks, blocks, lines } = body;
  const { title } = body.method;
  for (const offset of [...blocks.map(({ start }) => start), ...lines.keys()])
    if (!reached.has(javaPlace(title, offset))) marks[offset] |= Mark.OBSERVED;
  for (const at of body.instructions) {
    const untaken = at && choicesOf(at).filter((target) => !reached.has(javaPlace(title, at.offset, target)));
    if (!untaken?.length) continue;
    marks[at!.offset] |= Mark.BRANCH;
    (body.untaken ??= new Map()).set(at!.offset, new Set(untaken));
  }
}

function note(frame: StackFrame, reached: Coverage): void {
  const { body, offset } = frame;
  const { marks, method } = body;
  const settles = (place: string): boolean => (reached.add(place), reached.has(place));
  if (marks[offset] & Mark.OBSERVED && settles(javaPlace(method.title, offset)))
    marks[offset] &= ~Mark.OBSERVED;
  if (!(marks[offset] & Mark.BRANCH)) return;
  const untaken = body.untaken!.get(offset)!;
  const target = targetOf(body.instructions[offset]!, frame);
  if (untaken.has(target) && settles(javaPlace(method.title, offset, target))) untaken.delete(target);
  if (untaken.size === 0) marks[offset] &= ~Mark.BRANCH;
}

/** Where a branch is about to go. */
function targetOf({ opcode, operand, next, cases }: Instruction, { slots, top }: StackFrame): number {
  const last = slots[top - 1];
  if (cases !== null) return cases.get(last) ?? operand;
  if (opcode >= Op.IFNULL) return (last === null) === (opcode === Op.IFNULL) ? operand : next;
  const [a, b] = opcode <= Op.IFLE ? [last, 0] : [slots[top - 2], last];
  // The conditions come in pairs, each followed by its opposite.
  const index = (opcode - Op.IFEQ) % CONDITIONS.length;
  const holds = index < 2 ? a === b : index < 4 ? a < b : a > b;
  return holds === (index % 2 === 0) ? operand : next;
}
