import { handedOut } from '#api/handed-out';
import { traceWith } from '#kernel';
import { NoSuchElementException } from './exceptions';

/** A series of elements, read one at a time. */
export interface Enumeration<T> {
  hasMoreElements(): boolean;
  nextElement(): T;
}

class Elements<T> implements Enumeration<T> {
  static readonly interfaces = ['java/util/Enumeration'];
  readonly #size: () => number;
  readonly #at: (index: number) => T;
  #next = 0;

  static {
    traceWith(Elements, (elements, visit) => {
      for (let index = elements.#next; index < elements.#size(); index++) visit(elements.#at(index));
      return 0;
    });
  }

  constructor(size: () => number, at: (index: number) => T) {
    this.#size = size;
    this.#at = at;
  }

  hasMoreElements(): boolean {
    return this.#next < this.#size();
  }

  nextElement(): T {
    if (this.#next >= this.#size()) throw new NoSuchElementException();
    return this.#at(this.#next++);
  }
}

/** An enumeration that sees changes to what it runs over, as a Vector's does. */
export function liveEnumeration<T>(size: () => number, at: (index: number) => T): Enumeration<T> {
  return new Elements(size, at);
}

export function enumerationOf<T>(items: readonly T[]): Enumeration<T> {
  return new Elements(
    () => items.length,
    (index) => items[index],
  );
}

handedOut(Elements);
