// The loops that end only when time passes or another thread acts. A Java thread is pre-empted in them, but a
// script's is not. So a port yields in each turn of them, and on an ideal CPU the original does too.
import type { Instruction } from '../classfile/instructions';
import { Op, isInvoke, isLoad, isStore } from '../classfile/opcodes';
import { possibleTargets } from '../link/dispatch';
import type { JavaField, JavaMethod } from '../link/members';
import type { Loop } from './flow-graph';
import { MethodBody, bodyOf } from './method-body';
import type { BasicBlock } from './verifier';

const BLOCKS = /^java\.lang\.(Thread\.(sleep|yield|join)|Object\.wait)$/;
const READS_CLOCK = /^java\.(lang\.System\.currentTimeMillis|util\.(Date\.<init>|Calendar\.getInstance))$/;
/** Calls that show a frame, or ask about something that only another thread or the phone changes. */
const POLLS =
  /\.(repaint|serviceRepaints|flushGraphics|getKeyStates|isShown|getCurrent|isAlive|getState|getMediaTime)$/;

export interface WaitingLoop {
  readonly header: BasicBlock;
  /** The blocks that jump back to the header. */
  readonly latches: readonly BasicBlock[];
}

/** What some code may do, with all that it calls. */
interface Effects {
  polls: boolean;
  readonly writes: Set<JavaField>;
}

export class WaitingLoops {
  readonly #effects = new Map<JavaMethod, Effects>();
  readonly #alwaysBlocks = new Map<JavaMethod, boolean>();

  of(body: MethodBody): WaitingLoop[] {
    return body.flow.loops
      .map((loop) => ({
        loop,
        header: loop.header,
        latches: [...loop.blocks].filter(({ successors }) => successors.includes(loop.header)),
      }))
      .filter(({ loop, latches }) => latches.length > 0 && this.#waits(body, loop, latches));
  }

  #waits(body: MethodBody, loop: Loop<BasicBlock>, latches: readonly BasicBlock[]): boolean {
    const code = [...loop.blocks].flatMap((block) => body.instructionsOf(block));
    const exits = [...loop.blocks].filter(({ successors }) =>
      successors.some((next) => !loop.blocks.has(next)),
    );
    const stored = new Set(
      code.filter(({ opcode }) => isStore(opcode) || opcode === Op.IINC).map(({ operand }) => operand),
    );
    const counters = new Set(code.filter(({ opcode }) => opcode === Op.IINC).map(({ operand }) => operand));
    const loads = (block: BasicBlock, slots: Set<number>): boolean =>
      body.instructionsOf(block).some(({ opcode, operand }) => isLoad(opcode) && slots.has(operand));
    const isCounted = exits.some(
      (exit) => loads(exit, counters) && latches.every((latch) => body.flow.dominates(exit, latch)),
    );
    if (isCounted || !this.#canTurnWithoutBlocking(body, loop)) return false;
    const { polls, writes } = this.#effectsOf(body, code);
    if (polls) return true;
    const changesOwnTest = (exit: BasicBlock): boolean =>
      loads(exit, stored) || body.instructionsOf(exit).some((each) => this.#varies(body, each, writes));
    // With no exit at all, an exception ends it.
    return exits.length > 0
      ? !exits.some(changesOwnTest)
      : !code.some(
          ({ opcode }) =>
            isInvoke(opcode) || (opcode >= Op.IALOAD && opcode <= Op.SASTORE && !isStore(opcode)),
        );
  }

  /** Whether an instruction may give another value in each turn of a loop that writes these fields. */
  #varies(body: MethodBody, instruction: Instruction, writes: ReadonlySet<JavaField>, depth = 0): boolean {
    const { opcode } = instruction;
    if (opcode === Op.GETFIELD || opcode === Op.GETSTATIC) {
      const link = body.link(instruction);
      return link.kind !== 'field' || writes.has(link.field);
    }
    if (!isInvoke(opcode)) return opcode >= Op.IALOAD && opcode <= Op.SALOAD;
    // A getter varies only if its field does.
    return targetsOf(body, instruction).some((target) => {
      const callee = codeOf(target);
      return (
        callee === null ||
        depth > 0 ||
        callee.instructions.some((each) => each && this.#varies(callee, each, writes, 1))
      );
    });
  }

  #canTurnWithoutBlocking(body: MethodBody, { header, blocks: within }: Loop<BasicBlock>): boolean {
    const blocks = (instruction: Instruction): boolean => {
      const targets = targetsOf(body, instruction);
      return targets.length > 0 && targets.every((target) => this.#isSureToBlock(target));
    };
    const reached = new Set([header]);
    for (const block of reached) {
      if (body.instructionsOf(block).some(blocks)) continue;
      if (block.successors.includes(header)) return true;
      for (const next of block.successors) if (within.has(next)) reached.add(next);
    }
    return false;
  }

  #isSureToBlock(method: JavaMethod): boolean {
    const body = codeOf(method);
    if (body === null) return BLOCKS.test(method.qualifiedName);
    if (!this.#alwaysBlocks.has(method)) {
      // Only the method's own calls of the API count, so the answer does not depend on who asks first.
      const reached = new Set([body.blocks[0]]);
      const calls = (block: BasicBlock): boolean =>
        body
          .instructionsOf(block)
          .some((each) => targetsOf(body, each).some(({ qualifiedName }) => BLOCKS.test(qualifiedName)));
      for (const block of reached) if (!calls(block)) for (const next of block.successors) reached.add(next);
      const returns = [...reached].some((block) => block.successors.length === 0 && !calls(block));
      this.#alwaysBlocks.set(method, !returns && [...reached].some(calls));
    }
    return this.#alwaysBlocks.get(method)!;
  }

  #effectsOf(body: MethodBody, code: readonly Instruction[]): Effects {
    const own = directEffects(body, code);
    const reached = new Set(code.flatMap((each) => targetsOf(body, each)));
    for (const method of reached) {
      const callee = codeOf(method);
      if (callee === null) continue;
      const instructions = callee.blocks.flatMap((block) => callee.instructionsOf(block));
      if (!this.#effects.has(method)) this.#effects.set(method, directEffects(callee, instructions));
      const { polls, writes } = this.#effects.get(method)!;
      if ((own.polls ||= polls)) break;
      for (const field of writes) own.writes.add(field);
      for (const each of instructions) for (const target of targetsOf(callee, each)) reached.add(target);
    }
    return own;
  }
}

function codeOf(method: JavaMethod): MethodBody | null {
  const body = method.body === null ? null : bodyOf(method);
  return body instanceof MethodBody ? body : null;
}

function targetsOf(body: MethodBody, instruction: Instruction): readonly JavaMethod[] {
  const link = isInvoke(instruction.opcode) ? body.link(instruction) : undefined;
  return link?.kind !== 'call'
    ? []
    : link.receiver === null
      ? [link.method]
      : possibleTargets(link.method, link.receiver);
}

function directEffects(body: MethodBody, code: readonly Instruction[]): Effects {
  const links = code
    .filter(({ opcode }) => opcode === Op.PUTFIELD || opcode === Op.PUTSTATIC)
    .map((each) => body.link(each));
  const called = code.flatMap((each) => targetsOf(body, each)).filter(({ isApi }) => isApi);
  return {
    polls: called.some(({ qualifiedName }) =>
      [BLOCKS, READS_CLOCK, POLLS].some((pattern) => pattern.test(qualifiedName)),
    ),
    writes: new Set(links.flatMap((link) => (link.kind === 'field' ? link.field : []))),
  };
}
