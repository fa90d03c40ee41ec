// What the build turns a generator into, because a suspended generator cannot be copied. To suspend, the body
// saves its variables and throws. To resume, it runs again from the top, and skips to the `yield` where it stopped.

const SUSPENSION = Symbol('suspension');

/** Where a `for…of` has got to. It sees changes to an array or a set, as the language's own iterators do. */
class Cursor {
  readonly #items: readonly unknown[] | ReadonlySet<unknown>;
  readonly #given: unknown[] = [];
  #repeats = false;

  constructor(items: Iterable<unknown>) {
    this.#items = Array.isArray(items) || items instanceof Set ? items : [...items];
  }

  /** Makes the next item the last one again. */
  repeating(): this {
    this.#repeats = true;
    return this;
  }

  next(): IteratorResult<unknown> {
    const [items, given] = [this.#items, this.#given];
    if (!this.#repeats) {
      const [rest, at] =
        'length' in items ? [items, given.length] : [[...items].filter((item) => !given.includes(item)), 0];
      if (at >= rest.length) return { done: true, value: undefined };
      given.push(rest[at]);
    }
    this.#repeats = false;
    return { done: false, value: given.at(-1) };
  }

  [Symbol.iterator](): this {
    return this;
  }
}

export class Routine {
  /** The number of the `yield` at which it is suspended, from 1. It is 0 while the body runs as written. */
  at = 0;
  /** The variables that were in scope there. */
  locals: object | null = null;
  /** What is being yielded, or what the `yield` is to give or throw. */
  value: unknown = null;
  #throws = false;
  #inner: Generator | null = null;
  #cursors: Cursor[] | null = null;
  readonly #body: (routine: Routine) => unknown;

  constructor(body: (routine: Routine) => unknown) {
    this.#body = body;
  }

  next(value?: unknown): IteratorResult<unknown> {
    return this.#run(value, false);
  }

  throw(error: unknown): IteratorResult<unknown> {
    return this.#run(error, true);
  }

  [Symbol.iterator](): this {
    return this;
  }

  /** Starts a `yield*`, and says whether it has ended already. */
  delegate(inner: Generator): boolean {
    const { done, value } = inner.next();
    this.value = value;
    if (!done) this.#inner = inner;
    return done === true;
  }

  suspend(at: number, locals: object, value = this.value): never {
    this.at = at;
    this.locals = locals;
    this.value = value;
    throw SUSPENSION;
  }

  resume(): unknown {
    const { value } = this;
    this.at = 0;
    this.locals = this.value = null;
    if (this.#throws) throw value;
    return value;
  }

  /** Starts the loop of this number, or goes on with it if the body is resuming. */
  iterate(loop: number, items: Iterable<unknown>): Cursor {
    const cursors = (this.#cursors ??= []);
    return this.at === 0 ? (cursors[loop] = new Cursor(items)) : cursors[loop].repeating();
  }

  #run(value: unknown, throws: boolean): IteratorResult<unknown> {
    if (this.#inner !== null) {
      try {
        const step = throws ? this.#inner.throw(value) : this.#inner.next(value);
        if (!step.done) return step;
        [value, throws] = [step.value, false];
      } catch (error) {
        [value, throws] = [error, true];
      }
      this.#inner = null;
    }
    this.value = value;
    this.#throws = throws;
    try {
      return { done: true, value: this.#body(this) };
    } catch (error) {
      if (error !== SUSPENSION) throw error;
      return { done: false, value: this.value };
    }
  }
}
