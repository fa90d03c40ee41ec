import type { RunList } from './run-list';
import { SpanMask } from './span-mask';

const { imul } = Math;

const MOST_KEPT = 1024;
const SLOT_BITS = 11;

/** Span masks by a key of 31 bits. A shape is kept when it comes again, so those that never do make no garbage. */
export class ShapeCache {
  readonly #kept = new Map<number, SpanMask>();
  /** The latest key that was offered, for each hash. */
  readonly #seen = new Int32Array(1 << SLOT_BITS);

  find(key: number): SpanMask | undefined {
    return this.#kept.get(key);
  }

  offer(key: number, runs: RunList): void {
    const slot = imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);
    if (this.#seen[slot] === key) {
      if (this.#kept.size === MOST_KEPT) this.#kept.clear();
      this.#kept.set(key, new SpanMask(runs));
    }
    this.#seen[slot] = this.#seen[slot] === key ? 0 : key;
  }
}
