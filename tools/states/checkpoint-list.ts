import { partsOf } from '#checkpoint/graph';
import type { Checkpoint } from '#driver/checkpoints/checkpoint';

/** The memory that a run's checkpoints may take. */
const BUDGET_BYTES = 96 * 1024 * 1024;
const MAX_COUNT = 400;
/** Moments younger than this are wanted about equally. */
const RECENT_MS = 10_000;

/**
 * The index of the checkpoint whose loss leaves the smallest gap for its age. They come oldest first, and the
 * launch stands before them.
 */
export function leastUseful(all: readonly Pick<Checkpoint, 'time'>[]): number {
  const now = all.at(-1)!.time;
  const gaps = all
    .slice(0, -1)
    .map(({ time }, at) => (all[at + 1].time - (all[at - 1]?.time ?? 0)) / (now - time + RECENT_MS));
  return gaps.indexOf(Math.min(...gaps));
}

/** The checkpoints of a run, oldest first. Within a fixed budget, they are the sparser the older they are. */
export class CheckpointList<T extends Checkpoint> {
  readonly #all: T[] = [];
  /** How many checkpoints hold each array. They share those that did not change. */
  readonly #users = new Map<ArrayBufferView, number>();
  #bytes = 0;

  constructor(private readonly budget = BUDGET_BYTES) {}

  get bytes(): number {
    return this.#bytes;
  }

  /** The newest one that is not after `time`. */
  latestAt(time: number): T | undefined {
    return this.#all.findLast((each) => each.time <= time);
  }

  thinnedTo(most: number): T[] {
    const kept = [...this.#all];
    while (kept.length > most) kept.splice(leastUseful(kept), 1);
    return kept;
  }

  /** It must not be older than any other. */
  add(checkpoint: T): void {
    this.#all.push(checkpoint);
    this.#count(checkpoint, 1);
    while (this.#all.length > 1 && (this.#bytes > this.budget || this.#all.length > MAX_COUNT))
      this.#count(this.#all.splice(leastUseful(this.#all), 1)[0], -1);
  }

  /** Drops the newest for as long as they are `unwanted`. */
  dropWhile(unwanted: (checkpoint: T) => boolean): void {
    while (this.#all.length > 0 && unwanted(this.#all.at(-1)!)) this.#count(this.#all.pop()!, -1);
  }

  #count({ graph }: T, change: 1 | -1): void {
    this.#bytes += change * graph.strings.length * 2;
    for (const part of partsOf(graph)) {
      const before = this.#users.get(part) ?? 0;
      if (before === 0 || before + change === 0) this.#bytes += change * part.byteLength;
      if (before + change === 0) this.#users.delete(part);
      else this.#users.set(part, before + change);
    }
  }
}
