import { type Slot, mergeSlots, slotsOf, verify } from './slots';

const ATOM = /^(?:\w+|\(-\d+\))$/;
const VARIABLE = /\b[ixajybt]\d+\b/g;
/** Longer expressions go into a variable, so that none nests too deeply for the engine's parser. */
const MAX_EXPRESSION = 240;

/** What is known about a `long` beyond its halves. It lets common arithmetic skip the 64-bit routines. */
export interface LongForm {
  /** An expression for the whole value, which a double holds exactly, and the most bits of its magnitude. */
  readonly exact?: { readonly code: string; readonly bits: number };
  /** Two ints of which it is the product. */
  readonly factors?: readonly [string, string];
}

/** A stack slot as an expression that has no effect, cannot throw and reads only variables. */
export interface Operand {
  readonly code: string;
  readonly slot: Slot;
  /** On the low half of a `long`. */
  readonly form?: LongForm;
  /** For the result of a comparison: the test that it stands in this relation, such as `<`, to zero. */
  readonly relation?: (operator: string) => string;
  /** It mentions no temporary from this one on. */
  readonly temporaries: number;
}

export function isAtom(code: string): boolean {
  return ATOM.test(code);
}

export function literal(value: number): string {
  if (!Number.isFinite(value)) return `(${Math.sign(value) || 0}/0)`;
  return value < 0 || Object.is(value, -0) ? `(-${-value})` : `${value}`;
}

/** The value of an expression that is an integer literal. */
export function valueOf(code: string): number | null {
  return /^(?:\d+|\(-\d+\))$/.test(code) ? Number(code.replace(/[()]/g, '')) : null;
}

function textOf({ code, form }: Operand): string {
  return form === undefined ? code : `${code} ${form.exact?.code} ${form.factors?.join()}`;
}

/** The operand stack at compile time. Values stay expressions until an effect forces them into variables. */
export class Operands {
  readonly stack: Operand[] = [];
  /** The statements so far. */
  text = '';
  #temporaries = 0;

  constructor(private readonly declared: Set<string>) {}

  emit(statement: string): void {
    this.text += statement;
  }

  /** Frees the temporaries that the stack does not mention. Call it between instructions. */
  release(): void {
    this.#temporaries = 0;
    for (const { temporaries } of this.stack)
      if (temporaries > this.#temporaries) this.#temporaries = temporaries;
  }

  temporary(): string {
    const name = `t${this.#temporaries++}`;
    this.declared.add(name);
    return name;
  }

  /** Evaluates `code` now, and gives the variable that holds it. */
  compute(code: string): string {
    const name = this.temporary();
    this.text += `${name}=${code};`;
    return name;
  }

  /** An expression that is cheap to repeat. */
  atom(code: string): string {
    return isAtom(code) ? code : this.compute(code);
  }

  push(slot: Slot, code: string, form?: LongForm, relation?: Operand['relation']): void {
    const short = code.length > MAX_EXPRESSION ? this.compute(code) : code;
    this.stack.push({ code: short, slot, form, relation, temporaries: this.#temporaries });
  }

  /** Pushes a value of a descriptor's type: one expression, or a `long`'s two. */
  pushValue(descriptor: string, codes: readonly string[]): void {
    slotsOf(descriptor).forEach((slot, index) => this.push(slot, codes[index] ?? '0'));
  }

  popAny(): Operand {
    const operand = this.stack.pop();
    verify(operand !== undefined, 'the stack is empty');
    return operand;
  }

  popOperand(slot: Slot): Operand {
    const operand = this.popAny();
    verify(mergeSlots(operand.slot, slot) === slot, 'an operand has the wrong type');
    return operand;
  }

  pop(slot: Slot): string {
    return this.popOperand(slot).code;
  }

  popValue(descriptor: string): string[] {
    const codes: string[] = [];
    const slots = slotsOf(descriptor);
    for (let index = slots.length - 1; index >= 0; index--) {
      const code = this.pop(slots[index]);
      if (slots[index] !== 'P') codes.unshift(code);
    }
    return codes;
  }

  /** Makes the operand at `index` a variable of its own. */
  settle(index: number): void {
    const { code, slot } = this.stack[index];
    this.stack[index] = { code: this.compute(code), slot, temporaries: this.#temporaries };
  }

  /** Assigns to a variable, after saving the operands that read its old value. */
  assign(variable: string, code: string): void {
    if (variable === code) return;
    for (let index = 0; index < this.stack.length; index++) {
      if (textOf(this.stack[index]).includes(variable)) this.settle(index);
    }
    this.declared.add(variable);
    this.text += `${variable}=${code};`;
  }

  /** The variables that the operands read. */
  mentioned(): string[] {
    return this.stack.flatMap((operand) => textOf(operand).match(VARIABLE) ?? []);
  }
}
