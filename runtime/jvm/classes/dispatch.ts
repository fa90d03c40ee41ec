import type { Machine } from '../machine/machine';
import type { JavaClass } from './java-class';
import type { JavaMethod } from './members';

/** Selectors are numbered across launches, so that one property never holds methods of two types. */
let selectorCount = 0;

/** Virtual calls. The JAR is a closed world, so most of them are known to have a single target. */
export class Dispatch {
  readonly #machine: Machine;
  readonly #selectors = new Map<JavaMethod, string>();

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** The methods that a call of `declared` can run on the JAR's subtypes of `receiver`. */
  targets(receiver: JavaClass, declared: JavaMethod): Set<JavaMethod> {
    const targets = new Set<JavaMethod>();
    for (const type of this.#machine.loader.concreteSubtypes(receiver)) targets.add(type.select(declared));
    return targets;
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

function defineLazily(prototype: object, selector: string, method: JavaMethod): void {
  Object.defineProperty(prototype, selector, {
    configurable: true,
    get() {
      Object.defineProperty(prototype, selector, { value: method.run });
      return method.run;
    },
  });
}
