import { handedOut } from '#api/handed-out';
import { traceWith } from '#kernel';
import { hasMonitor, synchronizedInJava } from '../lang/locks';
import { instant } from './collections';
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
  readonly #lock: object | null;
  #next = 0;

  static {
    traceWith(Elements, (elements, visit) => {
      for (let index = elements.#next; index < elements.#size(); index++) visit(elements.#at(index));
      return 0;
    });
  }

  constructor(size: () => number, at: (index: number) => T, lock: object | null = null) {
    this.#lock = lock;
    this.#size = size;
    this.#at = at;
  }

  hasMoreElements(): boolean {
    return this.#next < this.#size();
  }

  nextElement(): T {
    return this.#lock !== null && hasMonitor(this.#lock) ? this.#takeUnder(this.#lock) : this.#take();
  }

  #takeUnder(lock: object): T {
    return instant(synchronizedInJava(lock, () => this.#take()));
  }

  #take(): T {
    if (this.#next >= this.#size()) throw new NoSuchElementException();
    return this.#at(this.#next++);
  }
}

/** An enumeration that sees changes to what it runs over, as a Vector's does. It reads under `lock`'s monitor. */
export function liveEnumeration<T>(
  size: () => number,
  at: (index: number) => T,
  lock: object,
): Enumeration<T> {
  return new Elements(size, at, lock);
}

export function enumerationOf<T>(items: readonly T[]): Enumeration<T> {
  return new Elements(
    () => items.length,
    (index) => items[index],
  );
}

handedOut(Elements);
