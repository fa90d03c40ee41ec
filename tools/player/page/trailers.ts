import type { Happening } from '../engine/protocol';
import type { EngineLink } from './engine-link';

export const REWIND_MS = 5000;
/** How far behind the live run each copy stays. One takes over at a rewind, and the other at the next. */
const LAGS_MS = [REWIND_MS, 3 * REWIND_MS];

/** Silent copies of a run that follow it at a distance, so that a short rewind need not replay it all. */
export class Trailers {
  /** The most advanced comes first. */
  #links: EngineLink[] = [];

  constructor(private readonly launch: () => EngineLink) {}

  follow(history: readonly Happening[], now: number): void {
    LAGS_MS.forEach((lag, order) => {
      if (now <= lag) return;
      const link = (this.#links[order] ??= this.launch());
      // One that fails stays marked as replaying, and says why if a rewind comes to need it.
      if (!link.isReplaying && link.target < now - lag) link.runTo(history, now - lag).catch(() => undefined);
    });
  }

  /** Gives up the copy that is nearest before `time`, or a new one. Those that are past it end. */
  take(time: number): EngineLink {
    for (const link of this.#links) if (link.target > time) link.end();
    this.#links = this.#links.filter(({ target }) => target <= time).sort((a, b) => b.target - a.target);
    return this.#links.shift() ?? this.launch();
  }

  end(): void {
    for (const link of this.#links.splice(0)) link.end();
  }
}
