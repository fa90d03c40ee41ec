// Deep code waits behind a score, a level or a count of lives. So the monkey keeps the highest and the lowest value of
// each counter, and sets out to beat those that look like progress.
import type { Guard } from '#jvm/load';
import type { SeededRandom } from '#kernel';
import type { WrittenStep } from '../steps/steps';
import type { Archive, Branch, Feature } from './archive';
import type { Look } from './episode';
import { type Position, timeAt } from './play-tree';
import { type Tactic, isPlay, pickWeighted } from './styles';

/** A counter with no more values than this is a state or a setting, and each of its values is worth a visit. */
const FEW_VALUES = 10;
const MOST_WINNING_MOVES = 16;
const MOST_NUMBERS = 500;
/** How many times more a record is worth if beating it leads towards a branch that has never gone that way. */
const GUARD_WORTH = { towards: 12, perhaps: 1.5 };

/** The furthest that a counter has gone in one direction. */
export class Extreme {
  /** The value times `sign`, so that more is always better. */
  level = -Infinity;
  position!: Position;
  /** How often the counter has moved in this direction, and how often that took it to `level`. */
  moves = 0;
  arrivals = 0;
  /** How often the search has set out to beat it since it was set, and in all. */
  failures = 0;
  attempts = 0;
  /** The phone time that its line took to get here from the record before. */
  gap = 0;
  /** The tactic that has lately beaten it most often in one episode, and how often. */
  tactic: Tactic | null = null;
  /** The moves that were made just before it was beaten, the latest last. */
  readonly winningMoves: WrittenStep[] = [];
  #streak = 0;

  constructor(
    readonly counter: Counter,
    readonly sign: 1 | -1,
  ) {}

  /** From 0 to 1: how much it looks like progress. A score only rises, a position goes to and fro, and a clock never rests. */
  get promise(): number {
    const { changes, looks } = this.counter;
    const oneWay = Math.max(0, (2 * this.moves) / (changes + 1) - 0.8);
    return this.moves === 0 ? 0 : (0.04 + oneWay * oneWay) / (1 + (8 * changes) / looks) ** 1.5;
  }

  /** Takes the moves that led up to each time that an episode has beaten it. */
  credit(tactic: Tactic, runs: readonly (readonly WrittenStep[])[]): void {
    const { winningMoves } = this;
    const times = runs.length;
    winningMoves.push(...runs.flat().filter(isPlay));
    winningMoves.splice(0, winningMoves.length - MOST_WINNING_MOVES);
    if (times >= this.#streak) [this.tactic, this.#streak] = [tactic, times];
    else this.#streak *= 0.8;
  }

  /** Whether the counter's latest value is far behind it, as at the start of a new game. */
  get isFarOff(): boolean {
    return this.counter.last * this.sign < this.level - Math.abs(this.level) / 2 - 1;
  }

  /** Says whether a value beats it. */
  see(value: number, last: number, position: Position): boolean {
    const level = value * this.sign;
    const hasMoved = level > last * this.sign;
    if (hasMoved) this.moves++;
    if (level < this.level) return false;
    if (level === this.level) {
      if (hasMoved) this.arrivals++;
      if (hasMoved && timeAt(position) < 0.8 * timeAt(this.position)) this.position = position;
      return false;
    }
    this.gap = this.level === -Infinity ? 0 : Math.abs(timeAt(position) - timeAt(this.position));
    [this.level, this.position, this.arrivals, this.failures] = [level, position, 0, 0];
    return hasMoved;
  }
}

/** A field of a Java midlet, or a number on the screen. */
class Counter {
  readonly extremes = [new Extreme(this, 1), new Extreme(this, -1)];
  guards: Guard[] = [];
  /** Null once there are too many. */
  values: Map<number, Feature> | null = new Map();
  looks = 0;
  changes = 0;
  /** Its latest value, and the episode that saw it. */
  last = NaN;
  episode = -1;
}

export class Records {
  readonly #fields: Counter[] = [];
  readonly #numbers = new Map<string, Counter>();

  constructor(private readonly archive: Archive) {}

  addGuards(guards: readonly Guard[]): void {
    for (const guard of guards) (this.#fields[guard.counter] ??= new Counter()).guards.push(guard);
  }

  /** Gives the records that a look has beaten. */
  add({ numbers, counters }: Look, branch: Branch): Extreme[] {
    const beaten: Extreme[] = [];
    for (const [name, value] of numbers) {
      if (!this.#numbers.has(name) && this.#numbers.size < MOST_NUMBERS)
        this.#numbers.set(name, new Counter());
      if (this.#numbers.has(name)) this.#see(this.#numbers.get(name)!, value, branch, beaten);
    }
    for (let index = 0; index < (counters?.length ?? 0); index++) {
      const value = counters![index];
      if (!Number.isNaN(value)) this.#see((this.#fields[index] ??= new Counter()), value, branch, beaten);
    }
    return beaten;
  }

  /** Prefers a record that looks like progress, guards new code, and has been neither equalled nor tried often. */
  pick(random: SeededRandom, cost: (time: number) => number): Extreme | undefined {
    const counters = [...this.#fields, ...this.#numbers.values()].filter((each) => each?.changes > 0);
    const picked = pickWeighted(
      random,
      counters.flatMap(({ extremes }) => extremes),
      (extreme) => {
        const tried = (1 + extreme.failures / 4) * (1 + extreme.attempts / 8) * (1 + extreme.arrivals);
        return (this.worthOf(extreme) / tried) ** 1.5 / cost(timeAt(extreme.position));
      },
    );
    if (picked !== undefined) [picked.failures, picked.attempts] = [picked.failures + 1, picked.attempts + 1];
    return picked;
  }

  worthOf({ counter, sign, level, promise }: Extreme): number {
    const { places } = this.archive;
    let worth = 0;
    counter.guards = counter.guards.filter(({ way }) => !places.has(way));
    for (const { range, otherWay } of promise > 0 ? counter.guards : []) {
      const liesBeyond = range !== null && (sign > 0 ? range[0] : -range[1]) > level;
      const share = places.has(otherWay) ? 1 : 0.3;
      worth = Math.max(worth, share * (liesBeyond ? GUARD_WORTH.towards : GUARD_WORTH.perhaps));
    }
    return promise * (1 + worth);
  }

  #see(counter: Counter, value: number, branch: Branch, beaten: Extreme[]): void {
    const { position } = branch;
    const last = counter.episode === position.segment.id ? counter.last : NaN;
    counter.looks++;
    if (value === last) return;
    [counter.last, counter.episode] = [value, position.segment.id];
    if (!Number.isNaN(last)) counter.changes++;
    for (const extreme of counter.extremes) if (extreme.see(value, last, position)) beaten.push(extreme);
    const { values } = counter;
    if (values === null) return;
    this.archive.see(values, value, 'value', branch);
    if (values.size === 2) this.archive.values.add(values);
    if (values.size <= FEW_VALUES) return;
    this.archive.values.delete(values);
    counter.values = null;
  }
}
