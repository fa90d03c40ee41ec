import type { Code } from '../classfile/class-file';
import { operandVariable, scan, storedVariable } from './leaders';
import { type Slot, UNUSABLE } from './slots';

const RET = 169;
/** `goto`, the switches, the returns, `athrow` and `goto_w`. */
const NO_NEXT = [167, 170, 171, 172, 173, 174, 175, 176, 177, 191, 200];

/**
 * Knows where a return address can still be used. Blocks are copied for each set of addresses that reaches
 * them, so one that was left behind by a jump or an exception would copy the rest of the method.
 */
export class Subroutines {
  readonly #sources = new Map<number, number[]>();
  readonly #returns = new Map<number, number[]>();
  readonly #live = new Map<number, Set<number>>();

  constructor(
    private readonly code: Code,
    private readonly spend: (work: number) => void,
  ) {
    const add = (lists: Map<number, number[]>, key: number, offset: number): void => {
      if (!lists.get(key)?.push(offset)) lists.set(key, [offset]);
    };
    scan(code, (offset, targets, next) => {
      const opcode = code.bytes[offset];
      const returning = operandVariable(code.bytes, offset, RET);
      if (returning >= 0) add(this.#returns, returning, offset);
      else if (!NO_NEXT.includes(opcode)) add(this.#sources, next, offset);
      for (const target of targets) add(this.#sources, target, offset);
      spend(code.handlers.length >> 3);
      for (const { start, end, target } of code.handlers) {
        if (offset < start || offset >= end) continue;
        spend(10);
        add(this.#sources, target, offset);
      }
    });
  }

  /** The local variables at an offset, without the return addresses that are dead there. */
  prune(offset: number, locals: readonly Slot[], stack: readonly Slot[]): Slot[] {
    const pruned = locals.map((slot) => (slot[0] === 'R' ? UNUSABLE : slot));
    const places = new Set([offset, ...stack.filter((slot) => slot[0] === 'R').map(returnOffsetOf)]);
    for (const place of places) {
      this.spend(locals.length);
      locals.forEach((slot, index) => {
        if (slot[0] === 'R' && this.#liveOffsets(index).has(place))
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
        if (storedVariable(this.code, source) !== variable) live.add(source);
      }
    }
    return live;
  }
}

export function returnOffsetOf(address: Slot): number {
  return Number(address.slice(1));
}
