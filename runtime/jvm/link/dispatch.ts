import type { Machine } from '../vm/machine';
import type { JavaClass } from './java-class';
import type { JavaMethod } from './members';

/** Selectors are numbered across launches, so that one property never holds methods of two types. */
let selectorCount = 0;

/** Virtual calls. The JAR is a closed world, so most of them are known to have a single target. */
export class Dispatch {
  readonly #machine: Machine;
  readonly #targets = new Map<JavaMethod, Map<JavaClass, readonly JavaMethod[]>>();
  readonly #selectors = new Map<JavaMethod, string>();

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** The methods that a call of `declared` can run on the JAR's subtypes of `receiver`. */
  targets(receiver: JavaClass, declared: JavaMethod): readonly JavaMethod[] {
    if (!this.#targets.has(declared)) this.#targets.set(declared, new Map());
    const known = this.#targets.get(declared)!;
    if (!known.has(receiver)) {
      const types = this.#machine.loader.concreteSubtypes(receiver);
      known.set(receiver, [...new Set(types.map((type) => type.select(declared)))]);
    }
    return known.get(receiver)!;
  }

  /** The property under which the JAR's objects hold their version of a method, as a compiled function. */
  selector(declared: JavaMethod): string {
    let selector = this.#selectors.get(declared);
    if (selector !== undefined) return selector;
    this.#selectors.set(declared, (selector = `m${selectorCount++}`));
    for (const type of this.#machine.loader.concreteSubtypes(declared.owner)) {
      this.#machine.layouts.whenMade(type, (prototype) =>
        defineLazily(prototype, selector, type.select(declared)),
      );
    }
    return selector;
  }
}

/** The getter stays, because a prototype whose property is redefined becomes slow for good. */
function defineLazily(prototype: object, selector: string, method: JavaMethod): void {
  Object.defineProperty(prototype, selector, { get: () => method.run });
}
