import type { RunList } from './run-list';
import { SpanMask } from './span-mask';

const MOST_KEPT = 1024;
const MOST_SEEN = 2048;

/** Span masks by a key of 31 bits. A shape is kept when it comes again, so those that never do make no garbage. */
export class ShapeCache {
  readonly #kept = new Map<number, SpanMask>();
  readonly #seen = new Set<number>();

  find(key: number): SpanMask | undefined {
    return this.#kept.get(key);
  }

  offer(key: number, runs: RunList): void {
    if (this.#seen.delete(key)) {
      if (this.#kept.size === MOST_KEPT) this.#kept.clear();
      this.#kept.set(key, new SpanMask(runs));
    } else {
      if (this.#seen.size === MOST_SEEN) this.#seen.clear();
      this.#seen.add(key);
    }
  }
}
