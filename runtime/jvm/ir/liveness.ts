import type { Instruction } from '../classfile/instructions';
import { Op, isLoad, isStore } from '../classfile/opcodes';
import type { MethodBody } from './method-body';
import type { BasicBlock } from './verifier';

/** A set of local variables, one bit for each. A `long` or a `double` goes by its first slot. */
export type Locals = bigint;

export function includes(locals: Locals, index: number): boolean {
  return ((locals >> BigInt(index)) & 1n) === 1n;
}

/** Which local variables may still be read at each place in a method, by its own code or by a handler. */
export class Liveness {
  readonly #atStart = new Map<BasicBlock, Locals>();

  constructor(private readonly body: MethodBody) {
    const backwards = body.flow.order.toReversed();
    for (let changed = true; changed;) {
      changed = false;
      for (const block of backwards) {
        const [live] = this.within(block);
        changed ||= live !== this.atStartOf(block);
        this.#atStart.set(block, live);
      }
    }
  }

  atStartOf(block: BasicBlock): Locals {
    return this.#atStart.get(block) ?? 0n;
  }

  /** What is live before each of a block's instructions, in their order. */
  within(block: BasicBlock): Locals[] {
    const caught = block.catches.reduce((live, { target }) => live | this.atStartOf(target), 0n);
    let live = block.successors.reduce((all, next) => all | this.atStartOf(next), caught);
    return this.body
      .instructionsOf(block)
      .reverse()
      .map((instruction) => (live = liveBefore(instruction, live, caught)))
      .reverse();
  }
}

function liveBefore({ opcode, operand }: Instruction, after: Locals, caught: Locals): Locals {
  if (isLoad(opcode) || opcode === Op.IINC || opcode === Op.RET) return after | (1n << BigInt(operand));
  return isStore(opcode) ? (after & ~(1n << BigInt(operand))) | caught : after;
}
