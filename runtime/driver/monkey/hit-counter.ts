/** A place is counted so far. From then on it runs at full speed, and shows no more progress. */
export const MOST_HITS = 48;

/** Takes a session's coverage, and counts how often one line of play has reached each place. */
export class HitCounter {
  /** The places that some line of play has reached `MOST_HITS` times. */
  readonly saturated = new Set<string>();
  /** The counts of the line of play that is running. */
  counts = new Map<string, number>();
  readonly #changed = new Set<string>();

  has(place: string): boolean {
    return this.saturated.has(place) || this.counts.get(place) === MOST_HITS;
  }

  add(place: string): void {
    if (this.has(place)) return;
    this.counts.set(place, (this.counts.get(place) ?? 0) + 1);
    this.#changed.add(place);
  }

  /** The places that were reached since the last call, with their counts. */
  drain(): [string, number][] {
    const hits = [...this.#changed].map((place): [string, number] => [place, this.counts.get(place)!]);
    this.#changed.clear();
    return hits;
  }

  /** A copy of the counts that still matter. */
  copyCounts(): Map<string, number> {
    return new Map([...this.counts].filter(([place]) => !this.saturated.has(place)));
  }
}
