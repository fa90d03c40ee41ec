import type { Code } from '../classfile/class-file';
import type { Instruction } from '../classfile/instructions';
import { Op, endsBlock, isConditional, isStore } from '../classfile/opcodes';
import { type Type, UNUSABLE, isReturnAddress } from './types';

/**
 * Knows where a return address can still be used. Blocks are copied for each set of addresses that reaches
 * them, so one that was left behind by a jump or an exception would copy the rest of the method.
 */
export class Subroutines {
  readonly #sources = new Map<number, number[]>();
  readonly #returns = new Map<number, number[]>();
  readonly #live = new Map<number, Set<number>>();

  constructor(
    code: Code,
    private readonly instructions: readonly (Instruction | undefined)[],
    private readonly spend: (work: number) => void,
  ) {
    const add = (lists: Map<number, number[]>, key: number, offset: number): void => {
      if (!lists.get(key)?.push(offset)) lists.set(key, [offset]);
    };
    for (let at = instructions[0]; at !== undefined; at = instructions[at.next]) {
      const { opcode, offset } = at;
      if (opcode === Op.RET) add(this.#returns, at.operand, offset);
      else if (!endsBlock(opcode) || isConditional(opcode) || opcode === Op.JSR)
        add(this.#sources, at.next, offset);
      for (const target of at.targets) add(this.#sources, target, offset);
      spend(code.handlers.length >> 3);
      for (const { start, end, target } of code.handlers) {
        if (offset < start || offset >= end) continue;
        spend(10);
        add(this.#sources, target, offset);
      }
    }
  }

  /** The local variables at an offset, without the return addresses that are dead there. */
  prune(offset: number, locals: readonly Type[], stack: readonly Type[]): Type[] {
    const pruned = locals.map((slot) => (isReturnAddress(slot) ? UNUSABLE : slot));
    const places = new Set([offset, ...stack.filter(isReturnAddress).map(returnOffsetOf)]);
    for (const place of places) {
      this.spend(locals.length);
      locals.forEach((slot, index) => {
        if (isReturnAddress(slot) && this.#liveOffsets(index).has(place))
          places.add(returnOffsetOf((pruned[index] = slot)));
      });
    }
    return pruned;
  }

  #liveOffsets(variable: number): Set<number> {
    let live = this.#live.get(variable);
    if (live !== undefined) return live;
    this.#live.set(variable, (live = new Set(this.#returns.get(variable))));
    for (const offset of live) {
      for (const source of this.#sources.get(offset) ?? []) {
        this.spend(10);
        const { opcode, operand } = this.instructions[source]!;
        if (!isStore(opcode) || operand !== variable) live.add(source);
      }
    }
    return live;
  }
}

export function returnOffsetOf(address: Type): number {
  return Number(address.slice(1));
}
