import type { PhoneThread } from '#kernel';

/**
 * How often each thread has been suspended. Threads share one clock, and the run must not depend on the debugger, so
 * the whole phone stands still while any thread is suspended, and goes on when one is resumed.
 */
export class Suspension {
  readonly #counts = new Map<PhoneThread, number>();

  get holdsPhone(): boolean {
    return this.#counts.size > 0;
  }

  countOf(thread: PhoneThread): number {
    return this.#counts.get(thread) ?? 0;
  }

  suspend(threads: Iterable<PhoneThread>): void {
    for (const thread of threads) this.#counts.set(thread, this.countOf(thread) + 1);
  }

  resume(thread: PhoneThread): void {
    const count = this.countOf(thread);
    if (count === 1) this.clear();
    else if (count > 1) this.#counts.set(thread, count - 1);
  }

  resumeAll(): void {
    for (const [thread, count] of this.#counts) {
      if (count === 1) this.#counts.delete(thread);
      else this.#counts.set(thread, count - 1);
    }
  }

  clear(): void {
    this.#counts.clear();
  }
}
