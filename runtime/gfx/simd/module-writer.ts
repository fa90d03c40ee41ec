import { type Code, PAGE_BYTES, leb128, list, moduleOf, nameOf, sized } from '#wasm/binary-format';
import { I32, type Operand, codeOf } from './instructions';

const INTEGER = 0x7f;
const VECTOR = 0x7b;

/** A parameter or a local variable. As code, it is its value. */
export type Variable = Code & { set(value: Operand): Code; add(value: Operand): Code };

function variable(index: number): Variable {
  const get = [0x20, leb128(index)];
  const set = (value: Operand): Code => [codeOf(value), 0x21, leb128(index)];
  return Object.assign(get, { set, add: (value: Operand) => set(I32.add(get, value)) });
}

/** Declares the local variables of one function. */
export class Locals {
  readonly types: number[] = [];

  constructor(private readonly parameterCount: number) {}

  integer(): Variable {
    return variable(this.parameterCount + this.types.push(INTEGER) - 1);
  }

  vector(): Variable {
    return variable(this.parameterCount + this.types.push(VECTOR) - 1);
  }
}

/** Writes the body of a function that takes integers and returns nothing. Its own parameters say how many. */
export type Template = (locals: Locals, ...parameters: Variable[]) => Code;

/** Puts functions and a memory of fixed size together as a WebAssembly module. */
export class ModuleWriter {
  readonly #types: Code[] = [];
  readonly #bodies: Code[] = [];
  readonly #exports: Code[] = [];

  /** Adds a function, and exports it if it has a name. The result writes a call to it. */
  define(template: Template, name?: string): (...operands: Operand[]) => Code {
    const parameters = Array.from({ length: template.length - 1 }, (_, index) => variable(index));
    const locals = new Locals(parameters.length);
    const body = template(locals, ...parameters);
    const index = leb128(this.#types.push([0x60, list(parameters.map(() => INTEGER)), list([])]) - 1);
    this.#bodies.push(sized([list(locals.types.map((type) => [1, type])), body, 0x0b]));
    if (name !== undefined) this.#export(name, [0x00, index]);
    return (...operands) => [operands.map(codeOf), 0x10, index];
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
