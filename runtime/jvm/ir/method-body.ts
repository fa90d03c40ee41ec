import { ClassFormatError, VerifyError } from '#api/java/lang/exceptions';
import { type Code, readCode, readLines } from '../classfile/class-file';
import { type Instruction, decode } from '../classfile/instructions';
import { type ClassLoader, type LinkFailure, isLinkFailure } from '../link/class-loader';
import type { JavaMethod } from '../link/members';
import { type Link, resolve } from '../link/resolution';
import { Feedback } from './feedback';
import { FlowAnalysis } from './flow-graph';
import { TypeState } from './type-state';
import type { Type } from './types';
import { type BasicBlock, verifyMethod } from './verifier';

/** What is special about an offset, as bits. */
export enum Mark {
  BLOCK = 1,
  /** A thread can be pre-empted when control arrives here. */
  SAFEPOINT = 2,
  /** The header of a loop. */
  LOOP = 4,
  /** A probe is called when control arrives here. */
  PROBE = 8,
  /** The machine's observer is told when control arrives here, so the instruction is always interpreted. */
  OBSERVED = 16,
  /** The observer is told of this branch, but compiled code may follow it except to its `untaken` targets. */
  BRANCH = 32,
}

/** An instruction of a method. */
export interface Place {
  readonly body: MethodBody;
  readonly offset: number;
}

/** A method's verified code, with what has been learnt about it in this launch. */
export class MethodBody {
  readonly code: Code;
  /** By offset. */
  readonly instructions: readonly (Instruction | undefined)[];
  readonly blocks: readonly BasicBlock[];
  /** The `Mark`s of each offset. */
  readonly marks: Uint8Array;
  readonly feedback: Feedback;
  /**
   * The slot after the local variables. It holds the lock of a synchronized method, or the object that a
   * constructor returns. The operand stack starts after it.
   */
  readonly hiddenSlot: number;
  /** By the offset of each `BRANCH`, the targets that the observer has yet to see it take. */
  untaken: Map<number, Set<number>> | null = null;
  readonly #links: (Link | undefined)[];
  #lines: Map<number, number> | undefined;
  #flow: FlowAnalysis<BasicBlock> | undefined;

  constructor(readonly method: JavaMethod) {
    this.code = readCode(method.body!, method.owner.file!.pool);
    this.instructions = decode(this.code.bytes);
    this.blocks = verifyMethod(method, this.code, this.instructions);
    this.hiddenSlot = this.code.maxLocals;
    this.marks = new Uint8Array(this.instructions.length);
    this.feedback = new Feedback(this.instructions.length);
    this.#links = this.instructions.map(() => undefined);
    this.#markBlocks();
  }

  /** The order, dominators and loops of its blocks, where a block also leads to its handlers. */
  get flow(): FlowAnalysis<BasicBlock> {
    return (this.#flow ??= new FlowAnalysis(this.blocks[0], ({ successors, catches }) =>
      catches.length === 0 ? successors : [...successors, ...catches.map(({ target }) => target)],
    ));
  }

  link(instruction: Instruction): Link {
    return (this.#links[instruction.offset] ??= resolve(this.method.owner, instruction));
  }

  instructionsOf({ start, end }: BasicBlock): Instruction[] {
    const instructions: Instruction[] = [];
    for (let offset = start; offset < end; offset = instructions.at(-1)!.next)
      instructions.push(this.instructions[offset]!);
    return instructions;
  }

  typesAtStartOf({ locals, stack }: BasicBlock): TypeState {
    return new TypeState(this.method, this.instructions, locals.slice(), stack.slice());
  }

  /** The types of the local variables before an instruction: one list for each copy of its subroutine. */
  localsAt(offset: number): Type[][] {
    return this.blocks
      .filter(({ start, end }) => start <= offset && offset < end)
      .map((block) => {
        const types = this.typesAtStartOf(block);
        for (let at = block.start; at < offset; at = this.instructions[at]!.next)
          types.step(this.instructions[at]!);
        return types.locals;
      });
  }

  /** How often each block of the loop at an offset has run, on average, each time that the loop was entered. */
  usualCountsOf(offset: number): [offset: number, count: number][] {
    const { counts } = this.feedback;
    const { header, blocks } = this.flow.loops.find((loop) => loop.header.start === offset)!;
    const sources = this.blocks.filter((block) => !blocks.has(block) && block.successors.includes(header));
    const entries = sources.reduce((sum, { start }) => sum + counts[start], 0) || this.feedback.entries || 1;
    return Array.from(blocks, ({ start }) => [start, Math.round(counts[start] / entries)]);
  }

  /** Source lines, by the offset at which each begins. A damaged table counts as none. */
  get lines(): ReadonlyMap<number, number> {
    try {
      return (this.#lines ??= readLines(this.code, this.method.owner.file!.pool));
    } catch (error) {
      if (error instanceof ClassFormatError) return new Map();
      throw error;
    }
  }

  /** The source line of an instruction, or 0 if the class file does not say. */
  lineAt(offset: number): number {
    const { lines } = this;
    while (offset > 0 && !lines.has(offset)) offset--;
    return lines.get(offset) ?? 0;
  }

  /** Every cycle of the flow graph passes through a safepoint: the start of a handler, or of a loop. */
  #markBlocks(): void {
    const { blocks, marks } = this;
    let mayLoop = false;
    for (const { start, successors, catches } of blocks) {
      marks[start] |= Mark.BLOCK;
      for (const { target } of catches) marks[target.start] |= Mark.SAFEPOINT;
      for (const next of successors) mayLoop ||= next.start <= start;
    }
    for (const block of mayLoop ? blocks : []) {
      for (const next of block.successors)
        if (this.flow.leadsBack(block, next)) marks[next.start] |= Mark.SAFEPOINT | Mark.LOOP;
    }
  }
}

const bodies = new WeakMap<JavaMethod, MethodBody | LinkFailure>();

const watchers = new WeakMap<ClassLoader, (body: MethodBody) => void>();

/** Calls a function with the body of each of a loader's methods, as soon as it is verified. */
export function watchBodies(loader: ClassLoader, watcher: (body: MethodBody) => void): void {
  watchers.set(loader, watcher);
}

/** The body of a method that has code, or a ClassFormatError or VerifyError that names the method. */
export function bodyOf(method: JavaMethod): MethodBody | LinkFailure {
  let body = bodies.get(method);
  if (body !== undefined) return body;
  try {
    body = new MethodBody(method);
  } catch (error) {
    if (!isLinkFailure(error)) throw error;
    const Failure = error instanceof VerifyError ? VerifyError : ClassFormatError;
    body = new Failure(`${method.owner.name}.class is damaged: in ${method.name}, ${error.message}`);
  }
  bodies.set(method, body);
  if (body instanceof MethodBody) watchers.get(method.owner.loader)?.(body);
  return body;
}
