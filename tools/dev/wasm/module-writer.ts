import * as scalar from '#jvm/emit/wasm/instructions';
import { type Code, PAGE_BYTES, leb128, list, moduleOf, nameOf, sized } from '#wasm/binary-format';
import { type Instruction, type Operand, add, codeOf } from './instructions';

const TYPES = { int: scalar.valueTypeOf('I'), double: scalar.valueTypeOf('D'), vector: 0x7b };

/** A parameter or a local variable. As code, it is its value. */
export type Variable = Code & { set(value: Operand): Code; add(value: Operand): Code };

function variable(index: number): Variable {
  const get = scalar.get(index);
  const set = (value: Operand): Code => scalar.set(index, codeOf(value));
  return Object.assign(get, { set, add: (value: Operand) => set(add(get, value)) });
}

export type Type = keyof typeof TYPES;

/** The variables of one function. Its parameters come first. */
export class Locals {
  readonly types: Type[] = [];

  declare(type: Type): Variable {
    return variable(this.types.push(type) - 1);
  }
}

/** Puts functions and a memory of fixed size together as a WebAssembly module. */
export class ModuleWriter {
  readonly #types: Code[] = [];
  readonly #bodies: Code[] = [];
  readonly #exports: Code[] = [];

  /** Adds a function that returns nothing, and exports it if it has a name. The result writes a call to it. */
  define(parameterCount: number, locals: Locals, body: Code, name?: string): Instruction {
    const types = locals.types.map((type) => TYPES[type]);
    const index = leb128(this.#types.push([0x60, list(types.slice(0, parameterCount)), list([])]) - 1);
    this.#bodies.push(
      sized([list(types.slice(parameterCount).map((type) => [1, type])), body, scalar.Instruction.END]),
    );
    if (name !== undefined) this.#export(name, [0x00, index]);
    return (...operands) => [operands.map(codeOf), scalar.Instruction.CALL, index];
  }

  /** The memory is exported as `memory`. */
  finish(memoryBytes: number): Uint8Array<ArrayBuffer> {
    const pages = leb128(Math.ceil(memoryBytes / PAGE_BYTES));
    this.#export('memory', [0x02, 0]);
    return moduleOf({
      type: this.#types,
      function: this.#types.map((_, index) => leb128(index)),
      memory: [[0x01, pages, pages]],
      export: this.#exports,
      code: this.#bodies,
    });
  }

  #export(name: string, what: Code): void {
    this.#exports.push([nameOf(name), what]);
  }
}
