import type { Visitor } from '#kernel';
import { Op } from '../classfile/opcodes';
import type { FrameStatus } from '../ir/graph';
import type { MethodBody } from '../ir/method-body';
import { slotCount } from '../ir/types';
import type { Executable } from './executable';
import { thread } from './unwinding';

/** Frames hold numbers and objects side by side. The verifier has shown that each slot is what its instruction takes. */
// oxlint-disable-next-line typescript/no-explicit-any -- see above
export type Slots = any[];

/**
 * A call of a Java method, as plain data. The interpreter runs on it, and compiled code makes one whenever
 * it stops early. A `long` takes two slots, its low half first, and a `double` the first of two.
 */
export class StackFrame {
  /** Set while the frame is suspended. */
  caller: StackFrame | null = null;
  /** The words of stack that it and its callers take. Set while the frame is suspended. */
  depth = 0;

  constructor(
    readonly code: Executable,
    readonly body: MethodBody,
    /** The instruction that runs next, or that waits for a result. */
    public offset: number,
    public status: FrameStatus,
    /** The local variables, the method's hidden slot, and then the operand stack. */
    readonly slots: Slots,
    /** The first free slot. */
    public top: number,
  ) {}

  /** Pushes what a call or a field gave. The high half of a `long` is in `thread.high`. */
  push(descriptor: string, value: unknown): void {
    const count = slotCount(descriptor);
    if (count > 0) this.slots[this.top] = value;
    if (count > 1) this.slots[this.top + 1] = descriptor === 'J' ? thread.high : 0;
    this.top += count;
  }

  /** Ends an instruction that called or allocated, with its result. */
  complete(result: unknown): void {
    const { body, slots } = this;
    const instruction = body.instructions[this.offset]!;
    const link = instruction.opcode === Op.MONITORENTER ? null : body.link(instruction);
    if (link?.kind !== 'call') {
      if (link !== null) slots[this.top++] = result;
    } else if (link.method.makesObject) {
      const placeholder = slots[--this.top];
      for (let slot = 0; slot < this.top; slot++) if (slots[slot] === placeholder) slots[slot] = result;
    } else {
      return this.completeCall(link.method.signature.result, result);
    }
    this.offset = instruction.next;
    this.status = 'ready';
  }

  /** The same for a call of anything but a constructor that makes its object. */
  completeCall(descriptor: string, result: unknown): void {
    this.push(descriptor, result);
    this.offset = this.body.instructions[this.offset]!.next;
    this.status = 'ready';
  }

  /** Visits what it holds. A local variable counts only where the verifier knows that it is a reference. */
  visit(visitor: Visitor): void {
    for (const slot of this.code.referencesAt(this.offset)) visitor(this.slots[slot]);
    for (let slot = this.body.hiddenSlot; slot < this.top; slot++) visitor(this.slots[slot]);
  }
}
