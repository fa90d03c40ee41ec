import { VerifyError } from '#api/java/lang/exceptions';
import type { Instruction } from '../classfile/instructions';
import { Op } from '../classfile/opcodes';
import { sawArray } from '../ir/feedback';
import { slotCount } from '../ir/types';
import type { JavaField } from '../link/members';
import { nullPointer } from './faults';
import { highHalfOf } from './layouts';
import type { Slots } from './stack-frame';

type Holder = Record<string, unknown>;

/** Runs one instruction that gets or puts a field of the JAR. */
export class FieldSite {
  readonly #isPut: boolean;
  readonly #slotCount: number;
  readonly #property: string;
  readonly #highHalf: string | null;
  /** Set while the field has given just one array. */
  #isWatched: boolean;

  /** A static field has a `holder`. */
  constructor(
    { opcode }: Instruction,
    private readonly field: JavaField,
    private readonly holder: Holder | null,
  ) {
    const { descriptor } = field.info;
    this.#isPut = opcode === Op.PUTFIELD || opcode === Op.PUTSTATIC;
    this.#slotCount = slotCount(descriptor);
    this.#property = field.property;
    this.#highHalf = descriptor === 'J' ? highHalfOf(field) : null;
    this.#isWatched = descriptor[0] === '[';
  }

  /** Gives the new top of the stack. */
  run(slots: Slots, top: number): number {
    const value = this.#isPut ? (top -= this.#slotCount) : 0;
    const holder: Holder | null = this.holder ?? slots[--top];
    if (holder === null) throw nullPointer();
    if (this.#isPut) {
      holder[this.#property] = slots[value];
      if (this.#highHalf !== null) holder[this.#highHalf] = slots[value + 1];
      return top;
    }
    const read = (slots[top] = holder[this.#property]);
    if (read === undefined)
      throw new VerifyError(`An object of another class has no field ${this.field.info.name}`);
    if (this.#slotCount === 2) slots[top + 1] = this.#highHalf === null ? 0 : holder[this.#highHalf];
    else if (this.#isWatched && read !== null) this.#isWatched = sawArray(this.field, read);
    return top + this.#slotCount;
  }
}
