/**
 * The values that a triangle's setup works out once, and its spans read. They go through scratch arrays. In one
 * function, V8 would move the setup into the loop over rows, where the values are first needed.
 */
export class Handover {
  readonly #values: { name: string; array: 'INTEGERS' | 'REALS'; expression: string }[] = [];

  integer(name: string, expression = name): void {
    this.#values.push({ name, array: 'INTEGERS', expression });
  }

  real(name: string, expression = name): void {
    this.#values.push({ name, array: 'REALS', expression });
  }

  /** The statements that store, and those that load, the values which the given code uses. */
  statementsFor(code: string): { stores: string; loads: string } {
    const words = new Set(code.split(/\W+/));
    const used = this.#values.filter(({ name }) => words.has(name));
    // A value may be worked out from those that were named before it.
    const bindings = this.#values.reduceRight((later, { name, expression }) => {
      if (!words.has(name) || expression === name) return later;
      for (const word of expression.split(/\W+/)) words.add(word);
      return `const ${name} = ${expression};\n${later}`;
    }, '');
    return {
      stores: bindings + used.map(({ array, name }, i) => `${array}[${i}] = ${name};`).join('\n'),
      loads: used.map(({ array, name }, i) => `const ${name} = ${array}[${i}];`).join('\n'),
    };
  }
}
