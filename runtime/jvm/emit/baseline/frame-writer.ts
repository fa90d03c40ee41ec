import type { Instruction } from '../../classfile/instructions';
import type { FrameStatus } from '../../ir/graph';
import type { MethodBody } from '../../ir/method-body';
import type { TypeState } from '../../ir/type-state';
import type { BaselineUnit, ExitPoint } from '../../vm/baseline';
import type { Executable } from '../../vm/executable';
import type { Machine } from '../../vm/machine';
import { thread } from '../../vm/unwinding';
import { Scope } from '../scope';

/** What one slot of the operand stack holds: an expression that changes nothing, and needs no brackets round it. */
export interface Operand {
  readonly text: string;
  /** Whether it is a variable or a constant, which may be repeated or dropped. */
  readonly isAtom: boolean;
}

function fail(): never {
  throw null;
}

/**
 * Writes the statements of baseline code. Slot N of the frame is the variable `vN`, `c` counts the cycles that are yet
 * to be charged, and `k` is the exit point. Operands stay expressions until a statement needs them.
 */
export class FrameWriter {
  readonly scope: Scope;
  readonly machine: Machine;
  text = '';
  /** The variables beside those of the slots. */
  readonly temporaries = new Set(['k', 'e', 'r', 'x', 'y']);
  /** The instruction that is being written, and the verifier's types before it. */
  at!: Instruction;
  types!: TypeState;
  stack: Operand[] = [];
  /** The instructions of the block from `at` on. */
  ahead = 0;
  readonly variables: readonly Operand[];
  readonly #base: number;
  /** The last place at which the variables held the whole frame, and whether `k` names it yet. */
  #point!: ExitPoint;
  #isPointSet = false;

  constructor(
    readonly code: Executable,
    readonly body: MethodBody,
    readonly unit: BaselineUnit,
  ) {
    this.scope = new Scope({ K: code, U: unit, T: thread, B: fail });
    this.machine = code.machine;
    this.#base = body.hiddenSlot + 1;
    this.variables = Array.from({ length: this.#base + body.code.maxStack }, (_, slot) => ({
      text: `v${slot}`,
      isAtom: true,
    }));
  }

  name(value: unknown): string {
    return this.scope.name(value);
  }

  /** The first free slot. */
  get top(): number {
    return this.#base + this.stack.length;
  }

  /** Starts a stretch of code that finds the frame in its variables. */
  begin(offset: number, height: number, ahead: number): void {
    this.stack = this.variables.slice(this.#base, this.#base + height);
    this.ahead = ahead;
    this.#pass(offset, 'deoptimised', ahead);
  }

  push(text: string, isAtom = false): void {
    this.stack.push({ text, isAtom });
  }

  pop(): string {
    return this.stack.pop()!.text;
  }

  popMany(count: number): string[] {
    return this.stack.splice(this.stack.length - count).map(({ text }) => text);
  }

  /** Must come before any text that may throw or `break X`. */
  mayLeave(): void {
    if (!this.#isPointSet) this.text += `k=${this.unit.points.push(this.#point) - 1};`;
    this.#isPointSet = true;
  }

  leaveIf(condition: string): void {
    this.mayLeave();
    this.text += `if(${condition})break X;`;
  }

  /** Leaves with the frame as it is at the start of a block. */
  exitAt(offset: number, height: number): string {
    const point = { offset, status: 'ready', top: this.#base + height, ahead: 0, blame: null } as const;
    return `{k=${this.unit.points.push(point) - 1};break X}`;
  }

  /** Puts each operand in its slot's variable, unless that is so for all but the top `count`. */
  settle(count = 0): void {
    const { stack } = this;
    for (let index = stack.length - count - 1; index >= 0; index--)
      if (stack[index] !== this.variables[this.#base + index]) return this.#store(this.at.offset, this.ahead);
  }

  /** Makes the top operands atoms. */
  evaluate(count: number): void {
    for (let index = this.stack.length - count; index < this.stack.length; index++)
      if (!this.stack[index].isAtom) return this.settle();
  }

  /** Ends the instruction by putting its result, and all beneath that, in their variables. */
  settleResult(): void {
    this.#store(this.at.next, this.ahead - 1);
  }

  /** Ends the instruction with a change, for which the stack must be settled. It fails before it changes anything. */
  commit(statement: string): void {
    this.text += statement;
    this.#pass(this.at.next, 'deoptimised', this.ahead - 1);
  }

  /** Charges the cycles up to and with this instruction, which is to run other code. */
  beginCall(blame: ExitPoint['blame'] = null): void {
    const ahead = this.ahead - 1;
    this.text += `K.spend(c-${ahead});c=${ahead};`;
    this.#pass(this.at.offset, 'calling', ahead, blame);
    this.mayLeave();
  }

  /** Pushes the variable of the next slot, and gives its name. */
  pushVariable(): string {
    const variable = this.variables[this.top];
    this.stack.push(variable);
    return variable.text;
  }

  /** A slot that the last exit point holds is written only once nothing more can fail or read it. */
  #store(offset: number, ahead: number): void {
    const { stack, variables } = this;
    let last = stack.length - 1;
    while (last >= 0 && stack[last] === variables[this.#base + last]) last--;
    let moves = '';
    for (let index = 0; index <= last; index++) {
      const slot = this.#base + index;
      if (stack[index] === variables[slot]) continue;
      const isDeferred = slot < this.#point.top && index < last;
      this.text += `${isDeferred ? 't' : 'v'}${slot}=${stack[index].text};`;
      if (isDeferred) moves += `v${slot}=t${slot};`;
      if (isDeferred) this.temporaries.add(`t${slot}`);
      stack[index] = variables[slot];
    }
    this.text += moves;
    this.#pass(offset, 'deoptimised', ahead);
  }

  #pass(offset: number, status: FrameStatus, ahead: number, blame: ExitPoint['blame'] = null): void {
    this.#point = { offset, status, top: this.top, ahead, blame };
    this.#isPointSet = false;
  }
}
