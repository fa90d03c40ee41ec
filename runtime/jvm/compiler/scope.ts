import { runtime } from '../vm/runtime';

/** An indirect eval, whose code sees no scope but the global one. */
// oxlint-disable-next-line no-eval -- compiling to JavaScript is this folder's job
const evaluate = eval;

const RUNTIME_NAME = /\$\w+/g;

let runtimeMembers: Record<string, unknown> | undefined;

/**
 * What one piece of generated code can reach. Names and strings from a class file are never written into
 * the code: they reach it only as values, under names made here.
 */
export class Scope {
  readonly #names = new Map<unknown, string>();

  get size(): number {
    return this.#names.size;
  }

  /** The name of a constant that holds `value`. */
  name(value: unknown): string {
    let name = this.#names.get(value);
    if (name === undefined) this.#names.set(value, (name = `k${this.#names.size}`));
    return name;
  }

  valueNamed(name: string): unknown {
    return [...this.#names.keys()][Number(name.slice(1))];
  }

  /** Evaluates an expression, in which `$x` stands for that member of the runtime. Stack traces call it `url`. */
  evaluate<T>(expression: string, url: string): T {
    const helpers = [...new Set(expression.match(RUNTIME_NAME))];
    const names = [...helpers, ...this.#names.values()];
    const make = evaluate(
      `(function(${names.join()}){'use strict';return(${expression})})\n//# sourceURL=${url}`,
    );
    const members = (runtimeMembers ??= runtime());
    return make(...helpers.map((helper) => members[helper]), ...this.#names.keys());
  }
}
