import type { WrittenStep } from '../steps/steps';
import type { Leg } from './episode';
import type { HitCounter } from './hit-counter';
import type { Launches } from './launches';
import { Line, type SavedLine } from './line';

const MB = 1024 * 1024;
/** The memory for savepoints, and what a script's session is taken to hold. */
const BUDGET_BYTES = 160 * MB;
const SESSION_BYTES = 2 * MB;
/** Replaying this much phone time costs about as much as a savepoint. A long replay leaves fewer of them. */
const SAVE_EVERY_MS = { play: 3000, replay: 15_000 };

/**
 * Brings a session to any moment of play. A Java midlet is rolled back to the nearest savepoint on the way. A script
 * has none, so its session is kept at the end of each episode, and is used up by the next one that starts there.
 */
export class LineCache {
  /** By segment and number of steps, with the least recently used first. */
  readonly #saved = new Map<string, SavedLine>();
  #bytes = 0;
  /** What the first launch reached. One that is a rollback runs no code. */
  #launchCounts: ReadonlyMap<string, number> | undefined;

  constructor(
    private readonly launches: Launches,
    private readonly counter: HitCounter,
    private readonly hasSavepoints: boolean,
  ) {}

  async follow(route: readonly Leg[]): Promise<Line> {
    const [line, legsDone, stepsDone] = await this.#nearest(route);
    this.counter.counts = line.counts;
    for (let index = legsDone; index < route.length; index++) {
      const { id, text, steps } = route[index];
      const from = index === legsDone ? stepsDone : 0;
      if (from === steps) continue;
      for (const step of (JSON.parse(text) as WrittenStep[]).slice(from, steps)) await line.take(step);
      this.#save(line, id, steps, index === route.length - 1 ? SAVE_EVERY_MS.play : SAVE_EVERY_MS.replay);
    }
    this.counter.drain();
    if (route.length === 0) this.counter.touchAll();
    return line;
  }

  /** Keeps a line that has taken so many steps of a segment, and that the caller has done with. */
  keep(line: Line, id: number, steps: number): void {
    if (this.hasSavepoints) this.#save(line, id, steps, SAVE_EVERY_MS.play);
    else this.#add(`${id} ${steps}`, { bytes: SESSION_BYTES, resume: () => line });
  }

  /** Gives a line, with the number of whole legs and of further steps that it has taken. */
  async #nearest(route: readonly Leg[]): Promise<[Line, number, number]> {
    for (let index = route.length - 1; index >= 0; index--) {
      for (let { id, steps } = route[index]; steps > 0; steps--) {
        const key = `${id} ${steps}`;
        const saved = this.#remove(key);
        if (saved === undefined) continue;
        if (this.hasSavepoints) this.#add(key, saved);
        return [saved.resume(), index, steps];
      }
    }
    const counts = (this.counter.counts = new Map());
    const session = await this.launches.start();
    return [Line.atLaunch(session, (this.#launchCounts ??= counts)), 0, 0];
  }

  #save(line: Line, id: number, steps: number, everyMs: number): void {
    if (!this.hasSavepoints || line.session.now < line.savedAt + everyMs) return;
    const saved = line.save(this.counter.saturated);
    if (saved !== null) this.#add(`${id} ${steps}`, saved);
  }

  #add(key: string, saved: SavedLine): void {
    this.#remove(key);
    this.#saved.set(key, saved);
    this.#bytes += saved.bytes;
    for (const oldest of this.#saved.keys()) {
      if (this.#bytes <= BUDGET_BYTES) break;
      this.#remove(oldest);
    }
  }

  #remove(key: string): SavedLine | undefined {
    const saved = this.#saved.get(key);
    this.#saved.delete(key);
    this.#bytes -= saved?.bytes ?? 0;
    return saved;
  }
}
