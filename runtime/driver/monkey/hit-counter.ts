/** A place is counted so far. From then on it runs at full speed, and shows no more progress. */
export const MOST_HITS = 48;

/** Takes a session's coverage, and counts how often one line of play has reached each place. */
export class HitCounter {
  /** The places that some line of play has reached `MOST_HITS` times. */
  readonly saturated = new Set<string>();
  /** The counts of the line of play that is running. */
  counts = new Map<string, number>();
  readonly #changed = new Set<string>();
  #isIgnoring = false;

  has(place: string): boolean {
    return this.saturated.has(place) || this.counts.get(place) === MOST_HITS;
  }

  add(place: string): void {
    if (this.#isIgnoring || this.has(place)) return;
    this.counts.set(place, (this.counts.get(place) ?? 0) + 1);
    this.#changed.add(place);
  }

  /** The places that were reached since the last call, with their counts. */
  drain(): [string, number][] {
    const hits = [...this.#changed].map((place): [string, number] => [place, this.counts.get(place)!]);
    this.#changed.clear();
    return hits;
  }

  /** Makes the next `drain` give every place that has a count. */
  touchAll(): void {
    for (const place of this.counts.keys()) this.#changed.add(place);
  }

  /** Counts nothing while `work` runs, and changes nothing that a later line of play could tell. */
  async ignoring<Result>(work: () => Promise<Result>): Promise<Result> {
    [this.counts, this.#isIgnoring] = [new Map(), true];
    return work().finally(() => (this.#isIgnoring = false));
  }
}
