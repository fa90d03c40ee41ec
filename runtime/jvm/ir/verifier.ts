import { VerifyError } from '#api/java/lang/exceptions';
import type { Code } from '../classfile/class-file';
import { OBJECT, descriptorOf } from '../classfile/descriptors';
import type { Instruction } from '../classfile/instructions';
import { Op, endsBlock, isConditional } from '../classfile/opcodes';
import { Subroutines, returnOffsetOf } from './subroutines';
import { TypeState, type VerifiedMethod } from './type-state';
import {
  type CommonSuperclass,
  SECOND_HALF,
  type Type,
  UNINITIALISED_THIS,
  UNUSABLE,
  isReturnAddress,
  isWide,
  mergeTypes,
  typeOf,
  verify,
} from './types';

/** Slots visited while verifying one method. One with 4,000 branches needs a third of it. */
const MAX_WORK = 20_000_000;
const WORK_PER_BLOCK = 1000;

export interface Catch {
  /** The name of the class that it catches. Null catches everything. */
  readonly type: string | null;
  readonly target: BasicBlock;
}

/** A run of instructions with one entry and one set of handlers, and the types with which it is entered. */
export class BasicBlock {
  /** The offset after its last instruction. */
  end = 0;
  /** After a conditional jump, the block that is jumped to comes first. After a switch, the default does. */
  successors: BasicBlock[] = [];
  catches: readonly Catch[] = [];

  constructor(
    readonly start: number,
    readonly locals: Type[],
    readonly stack: Type[],
  ) {}
}

/**
 * Verifies a method by type inference, and gives its reachable blocks, the entry first. A subroutine gets a
 * copy of its blocks for each caller. Running code needs no `common` superclasses, but a stack map does.
 */
export function verifyMethod(
  method: VerifiedMethod,
  code: Code,
  instructions: readonly (Instruction | undefined)[],
  common: CommonSuperclass = () => OBJECT,
): BasicBlock[] {
  return new Verifier(method, code, instructions, common).run();
}

/** The types of the local variables that hold a method's receiver and arguments. */
export function parameterTypes({ isStatic, name, owner, signature }: VerifiedMethod): Type[] {
  const types = isStatic ? [] : [name === '<init>' ? UNINITIALISED_THIS : descriptorOf(owner.name)];
  for (const parameter of signature.parameters) {
    types.push(typeOf(parameter));
    if (isWide(parameter)) types.push(SECOND_HALF);
  }
  return types;
}

class Verifier {
  readonly #blocks = new Map<number | string, BasicBlock>();
  readonly #dirty = new Set<BasicBlock>();
  readonly #leaders = new Set<number>();
  readonly #subroutines: Subroutines | null;
  #work = 0;

  constructor(
    private readonly method: VerifiedMethod,
    private readonly code: Code,
    private readonly instructions: readonly (Instruction | undefined)[],
    private readonly common: CommonSuperclass,
  ) {
    let hasSubroutines = false;
    for (let at = instructions[0]; at !== undefined; at = instructions[at.next]) {
      if (at.opcode < Op.IFEQ || !endsBlock(at.opcode)) continue;
      hasSubroutines ||= at.opcode === Op.JSR;
      for (const target of at.targets) this.#leaders.add(target);
    }
    for (const { start, end, target } of code.handlers) this.#leaders.add(start).add(end).add(target);
    this.#subroutines = hasSubroutines
      ? new Subroutines(code, instructions, (work) => this.#spend(work))
      : null;
  }

  run(): BasicBlock[] {
    const locals = parameterTypes(this.method);
    verify(locals.length <= this.code.maxLocals, 'its arguments do not fit its local variables');
    while (locals.length < this.code.maxLocals) locals.push(UNUSABLE);
    this.#reach(0, locals, []);
    for (const block of this.#dirty) {
      this.#dirty.delete(block);
      this.#visit(block);
    }
    return [...this.#blocks.values()];
  }

  #spend(work: number): void {
    verify((this.#work += work) < MAX_WORK, 'it is too complex to verify');
  }

  #visit(block: BasicBlock): void {
    const state = new TypeState(this.method, this.instructions, block.locals.slice(), block.stack.slice());
    let at = this.instructions[block.start]!;
    try {
      block.catches = this.#reachHandlers(block, state.locals);
      for (; ; at = this.instructions[at.next]!) {
        state.step(at);
        verify(state.stack.length <= this.code.maxStack, 'the stack overflows');
        this.#spend(at.opcode === Op.INVOKESPECIAL ? state.locals.length + state.stack.length : 10);
        if (this.#endsAfter(at)) break;
        if (state.localsChanged && block.catches.length > 0) this.#reachHandlers(block, state.locals);
        state.localsChanged = false;
      }
      block.end = at.next;
      block.successors = successorsOf(at, state).map((offset) =>
        this.#reach(offset, state.locals, state.stack),
      );
    } catch (error) {
      if (!(error instanceof VerifyError)) throw error;
      throw new VerifyError(`at byte ${at.offset}, ${error.message}`);
    }
  }

  #endsAfter({ opcode, next }: Instruction): boolean {
    if (endsBlock(opcode) || this.#leaders.has(next) || this.instructions[next] === undefined) return true;
    // A store may change which subroutine's copy the handlers belong to.
    return this.#subroutines !== null && opcode >= Op.ISTORE && opcode <= Op.ASTORE;
  }

  #reachHandlers(block: BasicBlock, locals: readonly Type[]): Catch[] {
    const catches: Catch[] = [];
    this.#spend(this.code.handlers.length);
    for (const { start, end, target, type } of this.code.handlers) {
      if (block.start >= start && block.start < end)
        catches.push({
          type,
          target: this.#reach(target, locals, [descriptorOf(type ?? 'java/lang/Throwable')]),
        });
    }
    return catches;
  }

  /** The block at an offset, widened so that it can be entered with these types. */
  #reach(offset: number, given: readonly Type[], stack: readonly Type[]): BasicBlock {
    verify(this.instructions[offset] !== undefined, 'control passes to a place where no instruction starts');
    const locals = this.#subroutines?.prune(offset, given, stack) ?? given;
    this.#spend(locals.length + stack.length);
    const addresses =
      this.#subroutines && [...locals, ...stack].map((type) => (isReturnAddress(type) ? type : ''));
    const key = addresses ? `${offset} ${addresses.join()}`.replace(/,+$/, '') : offset;
    let block = this.#blocks.get(key);
    if (block === undefined) {
      this.#spend(WORK_PER_BLOCK + locals.length * 10);
      this.#blocks.set(key, (block = new BasicBlock(offset, locals.slice(), stack.slice())));
      this.#dirty.add(block);
      return block;
    }
    verify(block.stack.length === stack.length, 'the stack has two heights at one place');
    if (this.#widen(block.locals, locals)) this.#dirty.add(block);
    if (this.#widen(block.stack, stack)) this.#dirty.add(block);
    verify(!block.stack.includes(UNUSABLE), 'the stack holds two types at one place');
    return block;
  }

  #widen(types: Type[], others: readonly Type[]): boolean {
    let changed = false;
    for (let index = 0; index < types.length; index++) {
      if (types[index] === others[index]) continue;
      const merged = mergeTypes(types[index], others[index], this.common);
      changed ||= merged !== types[index];
      types[index] = merged;
    }
    return changed;
  }
}

function successorsOf(last: Instruction, { locals }: TypeState): number[] {
  if (last.opcode === Op.RET) return [returnOffsetOf(locals[last.operand])];
  if (isConditional(last.opcode)) return [last.operand, last.next];
  return endsBlock(last.opcode) ? [...new Set(last.targets)] : [last.next];
}
