// Cheat codes and crashes hide behind runs of keys, which neither steering nor menus would ever press.
import type { Profile, SeededRandom } from '#kernel';
import type { Outcome } from './episode';
import { type Position, lastPresses } from './play-tree';
import { type Tactic, keyRuns } from './styles';

const LONGEST_CODE = 7;
/** So many discoveries of one episode are extended, and extensions take at most this share of the play. */
const LEADS_PER_EPISODE = 4;
const EXTENDING_SHARE = 0.15;

/** Says when to work through the runs of three keys, and which runs of keys to extend by one more. */
export class CodeBreaker {
  readonly #runs: number;
  #runsDone = 0;
  #isRunning = false;
  /** The moments at which key presses reached new code, the latest last. */
  readonly #leads: Position[] = [];
  #extendedMs = 0;

  constructor(profile: Profile) {
    this.#runs = keyRuns(profile).length;
  }

  /** The longer nothing new has turned up, the likelier it is to ask for the next stretch of the runs. */
  nextRuns(random: SeededRandom, staleness: number): Tactic | null {
    if (this.#isRunning || this.#runsDone >= this.#runs || random.next() >= 0.03 + staleness * staleness)
      return null;
    this.#isRunning = true;
    return { style: 'keyRuns', variant: this.#runsDone };
  }

  nextExtension(played: number): { from: Position; tactic: Tactic } | null {
    const from = this.#extendedMs <= played * EXTENDING_SHARE ? this.#leads.pop() : undefined;
    return from
      ? { from, tactic: { style: 'extending', variant: 0, keys: lastPresses(from, LONGEST_CODE) } }
      : null;
  }

  /** Takes the outcome of any episode. In ordinary play, only a discovery that was long in coming is a lead. */
  note(
    { style }: Tactic,
    { played, styled }: Outcome,
    discoveries: Iterable<Position>,
    wasStale: boolean,
  ): void {
    if (style === 'extending') this.#extendedMs += played;
    // The next stretch overlaps this one, so that no run is cut in two.
    if (style === 'keyRuns')
      [this.#isRunning, this.#runsDone] = [false, this.#runsDone + Math.max(1, styled - 2)];
    if (!wasStale && style !== 'keyRuns' && style !== 'extending') return;
    const leads = [...discoveries].filter((position) => lastPresses(position, 1).length > 0);
    this.#leads.push(...leads.slice(0, LEADS_PER_EPISODE).reverse());
  }
}
