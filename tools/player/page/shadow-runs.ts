import type { HistoryEntry } from '../worker/protocol';
import type { WorkerClient } from './worker-client';

export const REWIND_MS = 5000;
/** How far behind the live run each copy stays. One takes over at a rewind, and the other at the next. */
const LAGS_MS = [REWIND_MS, 3 * REWIND_MS];

/** A save state that lies on the run's own history. */
export interface Bookmark {
  readonly id: string;
  readonly time: number;
  readonly history: readonly HistoryEntry[];
}

/**
 * Silent copies of a run that has no keyframes, so that going back need not replay it all. Two follow it at a distance, and one
 * waits at the last save state.
 */
export class ShadowRuns {
  bookmark: Bookmark | null = null;
  /** The most advanced comes first. */
  #followers: WorkerClient[] = [];
  #parked: WorkerClient | null = null;

  constructor(private readonly launch: () => WorkerClient) {}

  follow(history: readonly HistoryEntry[], now: number): void {
    // A new copy has the whole history to replay. One at a time leaves a core to the game.
    if (!this.#all().some(({ isReplaying }) => isReplaying)) {
      if (this.bookmark !== null && this.#parked === null) this.#parked = this.launch();
      else if (now > (LAGS_MS.at(this.#followers.length) ?? Infinity)) this.#followers.push(this.launch());
    }
    const send = (worker: WorkerClient, entries: readonly HistoryEntry[], time: number): void => {
      // One that fails stays marked as replaying, and says why if it is ever needed.
      if (!worker.isReplaying && worker.target < time) worker.runTo(entries, time).catch(() => undefined);
    };
    this.#followers.forEach((worker, order) => send(worker, history, now - LAGS_MS[order]));
    if (this.#parked !== null) send(this.#parked, this.bookmark!.history, this.bookmark!.time);
  }

  /** The hindmost follower goes on to the new bookmark, and the copy at the old one takes its place. */
  park(bookmark: Bookmark): void {
    const earlier = this.#parked;
    this.bookmark = bookmark;
    this.#parked = this.#followers.pop() ?? earlier;
    if (earlier !== null && earlier !== this.#parked) this.#followers.push(earlier);
  }

  /** Gives up the copy that is nearest before `time`, or a new one. Those that are past it end. */
  take(history: readonly HistoryEntry[], time: number): WorkerClient {
    const usable = this.#all().filter(
      ({ target, entriesSent }) => target <= time && entriesSent <= history.length,
    );
    const [nearest = this.launch(), ...others] = usable.sort((a, b) => b.target - a.target);
    for (const worker of this.#all()) if (!usable.includes(worker)) worker.end();
    if (this.bookmark === null || !others.includes(this.#parked!)) this.#parked = null;
    this.#followers = others.filter((worker) => worker !== this.#parked);
    return nearest;
  }

  /** Call it before going back to a time. */
  forgetAfter(time: number): void {
    if (time < (this.bookmark?.time ?? 0)) this.bookmark = null;
  }

  end(): void {
    for (const worker of this.#all()) worker.end();
  }

  #all(): WorkerClient[] {
    return this.#parked === null ? this.#followers : [...this.#followers, this.#parked];
  }
}
