import { currentPhone, traceWith } from '#kernel';

/** Points at an object without keeping it in the heap. */
export abstract class Reference<T = unknown> {
  #referent: T | null;

  static {
    traceWith<Reference>(Reference, (reference, _visit, weakly) => {
      weakly(reference.#referent, () => (reference.#referent = null));
      return 12;
    });
  }

  protected constructor(referent: T | null) {
    this.#referent = referent;
    currentPhone().heap.hasWeakReferences = true;
  }

  /** The object, or null once it has been collected or cleared. */
  get(): T | null {
    return this.#referent;
  }

  clear(): void {
    this.#referent = null;
  }
}
