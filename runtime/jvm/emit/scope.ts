/** An indirect eval, whose code sees no scope but the global one. */
// oxlint-disable-next-line no-eval -- compiling to JavaScript is this folder's job
const evaluate = eval;

/** Tells pieces of code apart in a profile, and keeps V8 from sharing what it learns about equal texts. */
let pieceCount = 0;

/** Gives generated code its names for values. */
export interface Names {
  name(value: unknown): string;
}

/**
 * What one piece of generated code can reach. Names and strings from a class file are never written into
 * the code: they reach it only as values, under names made here.
 */
export class Scope implements Names {
  readonly #names = new Map<unknown, string>();

  constructor(fixedNames: Readonly<Record<string, unknown>> = {}) {
    for (const [name, value] of Object.entries(fixedNames)) this.#names.set(value, name);
  }

  /** The name of a constant that holds `value`. */
  name(value: unknown): string {
    let name = this.#names.get(value);
    if (name === undefined) this.#names.set(value, (name = `k${this.#names.size}`));
    return name;
  }

  evaluate<T>(expression: string, title: string): T {
    const names = [...this.#names.values()].join();
    const make = evaluate(
      `(function(${names}){'use strict';return(${expression})})\n//# sourceURL=${title}-${pieceCount++}`,
    );
    return make(...this.#names.keys());
  }
}
