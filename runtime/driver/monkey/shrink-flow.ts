// A game runs on while keys are pressed, so most presses of a failing run only pass the time, or repeat each other.
import type { WrittenStep } from '../steps/steps';
import { millisecondsOf } from '../steps/units';
import { cutTo, fillersFor, sweepsFor } from './fillers';
import { type Reproducer, type TimedStep, waitFor } from './reproducer';
import { shrink } from './shrink';

/** A game that is left alone takes longer to end, so it gets twice the failing run's time, and at least this. */
const LEAST_PATIENCE_MS = 180_000;
/** So many steps mostly take a game from a new screen into play. */
const LEAD_IN = 12;
/** The game that failed began by the latest way to its screen or, if that only resumed it, by the one before. */
const MOST_ENTRANCES = 2;
const LEAST_REPEATS = 4;
const SPARE_MS = 5000;
/** The first fillers are the likeliest, and are tried with each way into the game. */
const FILLERS_WITH_EVERY_HEAD = 1;
/** The shares of the budget that are left after dropping stretches for the first time, sweeps and fillers. */
const RESERVES = { thinning: 0.92, sweeps: 0.7, shortFillers: 0.3, fillers: 0.15 };
/** A flow of this length is short enough to read, and not worth long replays. */
const SHORT = 8;

const totalMs = (steps: readonly TimedStep[]): number => steps.reduce((sum, { ms = 0 }) => sum + ms, 0);
const isWait = ({ step }: TimedStep): boolean => typeof step === 'object' && 'wait' in step;

export function simpler(step: WrittenStep): WrittenStep[] {
  if (typeof step === 'string') return [];
  if ('hold' in step) {
    const keys = [step.hold.key].flat();
    const alone = keys.length > 1 ? keys.map((key) => ({ hold: { ...step.hold, key } })) : [];
    return [...keys.map((press) => ({ press })), ...alone];
  }
  if ('repeat' in step) {
    const { times, steps } = step.repeat;
    const others = steps.flatMap((each, at) => [
      ...(steps.length > 1 ? [steps.toSpliced(at, 1)] : []),
      ...simpler(each).map((other) => steps.with(at, other)),
    ]);
    return others.map((each) => ({ repeat: { times, steps: each } }));
  }
  if ('drag' in step && !Array.isArray(step.drag)) return [{ tap: step.drag.from }];
  if ('call' in step && step.call !== '1s') return [{ call: '1s' }];
  if (!('wait' in step) || step.wait === '1s') return [];
  const seconds = Math.floor(millisecondsOf(step.wait) / 1000);
  const shorter = new Set([1, Math.floor(seconds / 2), seconds].filter((each) => each > 0));
  return [...shorter].map((each) => ({ wait: `${each}s` })).filter(({ wait }) => wait !== step.wait);
}

/** Leaves out each stretch that comes back to the screen on which it began, and the steps that stay on a screen. */
function shortestWay(steps: readonly TimedStep[]): TimedStep[] {
  const lastVisit = new Map(steps.map(({ screen }, index) => [screen, index]));
  const way: TimedStep[] = [];
  for (let index = 0; index < steps.length; index++)
    way.push(steps[(index = lastVisit.get(steps[index].screen)!)]);
  return way;
}

/** The shortest way to each step that led to the last screen, such as the choice of a mode. The latest come first. */
function entrancesOf(steps: readonly TimedStep[]): TimedStep[][] {
  const goal = steps.at(-1)!.screen;
  const ways = new Map<string, TimedStep[]>();
  for (let index = steps.length - 2; index >= 0 && ways.size < MOST_ENTRANCES; index--) {
    const { step, screen } = steps[index];
    const name = JSON.stringify([screen, step]);
    if (screen === goal || steps[index + 1].screen !== goal || step === 'restart' || ways.has(name)) continue;
    ways.set(name, shortestWay(steps.slice(0, index + 1)));
  }
  return ways.size > 0 ? [...ways.values()] : [steps.slice(0, 1)];
}

/** Joins waits that follow each other, which changes no run. The last keeps its length for a fault that ends it. */
function joinWaits(steps: readonly TimedStep[]): TimedStep[] {
  const joined: TimedStep[] = [];
  steps.forEach((each, index) => {
    const last = joined.at(-1);
    if (last === undefined || !isWait(last) || !isWait(each)) return void joined.push(each);
    const ms = totalMs([last, each]) + (index === steps.length - 1 ? 1000 : 0);
    joined[joined.length - 1] = { ...waitFor(ms), screen: last.screen };
  });
  return joined;
}

/** Writes each run of equal steps as one `repeat`, which changes no run. */
export function foldRepeats(steps: readonly WrittenStep[]): WrittenStep[] {
  const runs: { times: number; steps: readonly WrittenStep[] }[] = [];
  for (const step of steps) {
    const run =
      typeof step === 'object' && 'repeat' in step ? { ...step.repeat } : { times: 1, steps: [step] };
    const last = runs.at(-1);
    if (last && JSON.stringify(last.steps) === JSON.stringify(run.steps)) last.times += run.times;
    else runs.push(run);
  }
  const folded = runs.flatMap(({ times, steps: inner }): WrittenStep[] =>
    times < LEAST_REPEATS && inner.length === 1
      ? Array<WrittenStep>(times).fill(inner[0])
      : [{ repeat: { times, steps: [...inner] } }],
  );
  return folded;
}

class FlowShrinker {
  constructor(
    private readonly reproducer: Reproducer,
    public best: readonly TimedStep[],
  ) {}

  /** Takes a candidate that fails, unless it comes out longer. */
  async attempt(candidate: readonly TimedStep[], patience = 0): Promise<boolean> {
    const taken = await this.reproducer.run(candidate, patience);
    const joined = taken && joinWaits(taken);
    if (joined === null || joined.length > this.best.length) return false;
    // A change to an earlier step may make the fault come later, so the last one keeps some time to spare.
    const last = joined.at(-1)!;
    this.best = joined.with(-1, { ...last, step: cutTo(last.step, 2 * last.ms! + SPARE_MS) });
    return true;
  }

  /** A fault mostly follows from the last few steps, and the way to their screen. */
  async keepTheEnd(): Promise<void> {
    const steps = this.best;
    const patience = Math.max(LEAST_PATIENCE_MS, 2 * totalMs(steps));
    for (let length = 0; length <= 16 && length < steps.length; length = length * 2 || 1)
      if (await this.attempt(steps.slice(steps.length - length))) return;
    for (const length of [1, 4, 16].filter((each) => each < steps.length)) {
      const way = shortestWay(steps.slice(0, steps.length - length + 1)).slice(0, -1);
      const candidate = [...way.filter((each) => !isWait(each)), ...steps.slice(-length)];
      if (await this.attempt(candidate, patience)) return;
    }
  }

  /** Keeps the steps that lead to another screen, and the time between them. */
  async waitOnEachScreen(): Promise<void> {
    const steps = this.best;
    const stays = (index: number): boolean => steps[index].screen === steps[index + 1]?.screen;
    const waiting = steps.map((each, index) => (stays(index) ? waitFor(each.ms!) : each));
    await this.attempt(joinWaits(waiting));
  }

  /** Finds the fewest first steps after which the game only has to be left alone, until it ends or its time is up. */
  async waitOutTheEnd(): Promise<void> {
    const steps = this.best;
    const rest = [waitFor(Math.max(LEAST_PATIENCE_MS, totalMs(steps))), ...steps.slice(-2)];
    for (let [tooFew, enough] = [0, steps.length - rest.length]; enough - tooFew > 1 + enough / 8;) {
      const length = (tooFew + enough) >> 1;
      if (await this.attempt([...steps.slice(0, length), ...rest])) enough = length;
      else tooFew = length;
    }
  }

  /** Lets a sweep stand for the play on a Canvas. */
  async sweep(reserve: number): Promise<void> {
    const steps = this.best;
    if (!steps.at(-1)!.screen?.startsWith('canvas')) return;
    const heads = entrancesOf(steps);
    for (const [turn, step] of sweepsFor(steps, LEAST_PATIENCE_MS).entries()) {
      const head = heads[turn % heads.length];
      if (this.reproducer.budget < reserve || (await this.#attemptPlay(head, step))) return;
    }
  }

  /**
   * Keeps the way into the game, and lets one long step stand for the play. A game of chance and timing is seldom won
   * by a part of the same moves, but often by a few of them over and over. That step goes on for `span`.
   * It leaves `reserve` of the budget.
   */
  async replacePlay(span: number, reserve: number): Promise<void> {
    const steps = this.best;
    const { screen } = steps.at(-1)!;
    const arrival = steps.findIndex((each) => each.screen === screen);
    const way = shortestWay(steps.slice(0, arrival + 1)).slice(0, -1);
    const heads = [
      ...[1, LEAD_IN].map((length) => [...way, ...steps.slice(arrival, arrival + length)]),
      ...[1, 2, 4].map((times) => steps.slice(0, times * LEAD_IN)),
    ].filter(({ length }) => length + 3 < steps.length);
    let turn = 0;
    for (const step of heads.length > 0 ? fillersFor(steps, span) : []) {
      const tried = turn < FILLERS_WITH_EVERY_HEAD ? heads : [heads[turn % heads.length]];
      turn++;
      for (const head of tried) {
        if (this.reproducer.budget < reserve || (await this.#attemptPlay(head, step))) return;
      }
    }
  }

  #attemptPlay(head: readonly TimedStep[], play: WrittenStep): Promise<boolean> {
    const tail = this.best.slice(-2).map(({ step }) => ({ step: cutTo(step, SPARE_MS) }));
    return this.attempt([...head, { step: play }, ...tail]);
  }

  /** Drops steps until it can drop no more, or only `reserve` of the budget is left. */
  async thinOut(reserve: number): Promise<void> {
    for (let before = Infinity; this.best.length < before;) {
      before = this.best.length;
      await this.#dropStretches(reserve);
    }
  }

  /** Drops ever smaller stretches, or else puts a wait of the same length in their place. */
  async #dropStretches(reserve: number): Promise<void> {
    for (let size = Math.ceil(this.best.length / 2); size >= 1; size = size > 1 ? Math.ceil(size / 2) : 0) {
      for (
        let end = this.best.length - 1;
        end > 0 && this.reproducer.budget > reserve;
        end = Math.min(end - size, this.best.length - 1)
      ) {
        const start = Math.max(0, end - size);
        const stretch = this.best.slice(start, end);
        const waiting = joinWaits(this.best.toSpliced(start, stretch.length, waitFor(totalMs(stretch))));
        if (await this.attempt(this.best.toSpliced(start, stretch.length))) continue;
        if (waiting.length < this.best.length) await this.attempt(waiting);
      }
    }
  }
}

/** Makes the steps of a failing run as few and as simple as it can, while they still run into the same fault. */
export async function shrinkFlow(
  steps: readonly WrittenStep[],
  reproducer: Reproducer,
): Promise<WrittenStep[]> {
  const { budget } = reproducer;
  const shrinker = new FlowShrinker(
    reproducer,
    steps.map((step) => ({ step })),
  );
  if (!(await shrinker.attempt(shrinker.best))) return foldRepeats(steps);
  await shrinker.keepTheEnd();
  if (shrinker.best.length > SHORT) await shrinker.waitOnEachScreen();
  if (shrinker.best.length > SHORT) await shrinker.waitOutTheEnd();
  if (shrinker.best.length <= 4 * SHORT) await shrinker.thinOut(budget * RESERVES.thinning);
  if (shrinker.best.length > SHORT) await shrinker.sweep(budget * RESERVES.sweeps);
  // Most games end within minutes, however long the run was, and a short filler leaves time to try many.
  const longSpan = 2 * totalMs(shrinker.best);
  if (shrinker.best.length > SHORT)
    await shrinker.replacePlay(LEAST_PATIENCE_MS, budget * RESERVES.shortFillers);
  if (shrinker.best.length > SHORT && longSpan > LEAST_PATIENCE_MS)
    await shrinker.replacePlay(longSpan, budget * RESERVES.fillers);
  await shrinker.thinOut(0);
  const last = shrinker.best.at(-1)!;
  const thinned = shrinker.best.map(({ step }) => step).with(-1, cutTo(last.step, last.ms!));
  const fails = async (candidate: readonly WrittenStep[]): Promise<boolean> =>
    (await reproducer.run(candidate.map((step) => ({ step })))) !== null;
  return foldRepeats(await shrink(thinned, fails, simpler));
}
