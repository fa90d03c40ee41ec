import type { Happening } from '../engine/protocol';
import type { EngineLink } from './engine-link';

export const REWIND_MS = 5000;
/** How far behind the live run each copy stays. One takes over at a rewind, and the other at the next. */
const LAGS_MS = [REWIND_MS, 3 * REWIND_MS];

/** A save state that lies on the run's own history. */
export interface Bookmark {
  readonly id: string;
  readonly time: number;
  readonly history: readonly Happening[];
}

/**
 * Silent copies of a run, so that going back need not replay it all. Two follow it at a distance, and one
 * waits at the last save state.
 */
export class Trailers {
  bookmark: Bookmark | null = null;
  /** The most advanced comes first. */
  #links: EngineLink[] = [];
  #parked: EngineLink | null = null;

  constructor(private readonly launch: () => EngineLink) {}

  follow(history: readonly Happening[], now: number): void {
    // A new copy has the whole history to replay. One at a time leaves a core to the game.
    if (!this.#all().some(({ isReplaying }) => isReplaying)) {
      if (this.bookmark !== null && this.#parked === null) this.#parked = this.launch();
      else if (now > (LAGS_MS.at(this.#links.length) ?? Infinity)) this.#links.push(this.launch());
    }
    const send = (link: EngineLink, lines: readonly Happening[], time: number): void => {
      // One that fails stays marked as replaying, and says why if it is ever needed.
      if (!link.isReplaying && link.target < time) link.runTo(lines, time).catch(() => undefined);
    };
    this.#links.forEach((link, order) => send(link, history, now - LAGS_MS[order]));
    if (this.#parked !== null) send(this.#parked, this.bookmark!.history, this.bookmark!.time);
  }

  /** The hindmost follower goes on to the new bookmark, and the copy at the old one takes its place. */
  park(bookmark: Bookmark): void {
    const earlier = this.#parked;
    this.bookmark = bookmark;
    this.#parked = this.#links.pop() ?? earlier;
    if (earlier !== null && earlier !== this.#parked) this.#links.push(earlier);
  }

  /** Gives up the copy that is nearest before `time`, or a new one. Those that are past it end. */
  take(history: readonly Happening[], time: number): EngineLink {
    const usable = this.#all().filter(
      ({ target, linesSent }) => target <= time && linesSent <= history.length,
    );
    const [nearest = this.launch(), ...others] = usable.sort((a, b) => b.target - a.target);
    for (const link of this.#all()) if (!usable.includes(link)) link.end();
    if (time < (this.bookmark?.time ?? 0)) this.bookmark = null;
    if (this.bookmark === null || !others.includes(this.#parked!)) this.#parked = null;
    this.#links = others.filter((link) => link !== this.#parked);
    return nearest;
  }

  end(): void {
    for (const link of this.#all()) link.end();
  }

  #all(): EngineLink[] {
    return this.#parked === null ? this.#links : [...this.#links, this.#parked];
  }
}
