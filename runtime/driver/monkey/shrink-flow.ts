// A game runs on while keys are pressed, so most presses of a failing run only pass the time, or repeat each other.
import type { KeyName } from '#kernel';
import { PRESS_MS, RELEASE_MS } from '../steps/actor';
import type { WrittenStep } from '../steps/steps';
import { formatDuration, millisecondsOf } from '../steps/units';
import { type Reproducer, type TimedStep, waitFor } from './reproducer';
import { shrink } from './shrink';

/** A game that is left alone takes longer to end, so it gets twice the failing run's time, and at least this. */
const LEAST_PATIENCE_MS = 240_000;
/** So many steps mostly take a game from a new screen into play. */
const LEAD_IN = 12;
const LEAST_REPEATS = 4;
/** A flow of this length is short enough to read, and not worth long replays. */
const SHORT = 6;

const totalMs = (steps: readonly TimedStep[]): number => steps.reduce((sum, { ms = 0 }) => sum + ms, 0);
const isWait = ({ step }: TimedStep): boolean => typeof step === 'object' && 'wait' in step;
const wholeSeconds = (ms: number): string => formatDuration(Math.ceil((ms + 1) / 1000) * 1000);

export function simpler(step: WrittenStep): WrittenStep[] {
  if (typeof step === 'string') return [];
  if ('hold' in step) {
    const keys = [step.hold.key].flat();
    const alone = keys.length > 1 ? keys.map((key) => ({ hold: { ...step.hold, key } })) : [];
    return [...keys.map((press) => ({ press })), ...alone];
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

/** Single steps that go on for `ms`, each of which may do what a long run of presses did. */
function fillersFor(steps: readonly TimedStep[], ms: number): WrittenStep[] {
  const counts = new Map<KeyName, number>();
  for (const { step } of steps) {
    const keys =
      typeof step === 'string' ? [] : 'press' in step ? step.press : 'hold' in step ? step.hold.key : [];
    for (const key of [keys].flat() as KeyName[]) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const keys = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
  const cycle = (length: number): WrittenStep => ({
    repeat: {
      times: Math.ceil(ms / (PRESS_MS + RELEASE_MS) / length),
      steps: keys.slice(0, length).map((press) => ({ press })),
    },
  });
  const lengths = [1, 4].filter((length) => length <= keys.length);
  const holds = keys.slice(0, 2).map((key) => ({ hold: { key, for: formatDuration(ms) } }));
  return [waitFor(ms).step, ...holds, ...lengths.map(cycle)];
}

/** The last step, cut to what it did before the fault came. */
function trimmed({ step, ms = 0 }: TimedStep): WrittenStep {
  if (typeof step === 'string') return step;
  if ('wait' in step) return { wait: wholeSeconds(ms) };
  if ('hold' in step && millisecondsOf(step.hold.for) > ms + 1000)
    return { hold: { key: step.hold.key, for: wholeSeconds(ms) } };
  if (!('repeat' in step)) return step;
  const { times, steps } = step.repeat;
  return {
    repeat: { times: Math.min(times, Math.ceil((ms + 1) / (PRESS_MS + RELEASE_MS) / steps.length)), steps },
  };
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
function foldRepeats(steps: readonly WrittenStep[]): WrittenStep[] {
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
    this.best = joined.map((each, at) =>
      at === joined.length - 1 ? { ...each, step: trimmed(each) } : each,
    );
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

  /** Keeps the way into the game, and lets one long step stand for the play. */
  async replacePlay(): Promise<void> {
    const steps = this.best;
    const span = Math.max(LEAST_PATIENCE_MS, 2 * totalMs(steps));
    const { screen } = steps.at(-1)!;
    const arrival = steps.findIndex((each) => each.screen === screen);
    const entered = [
      ...shortestWay(steps.slice(0, arrival + 1)).slice(0, -1),
      ...steps.slice(arrival, arrival + LEAD_IN),
    ];
    const heads =
      arrival > LEAD_IN ? [entered, steps.slice(0, 2 * LEAD_IN)] : [steps.slice(0, arrival + LEAD_IN)];
    const tail = steps.slice(-2).map(({ step }) => ({ step }));
    for (const step of fillersFor(steps, span)) {
      for (const head of heads)
        if (this.best.length > head.length + 3 && (await this.attempt([...head, { step }, ...tail]))) return;
    }
  }

  /** Drops ever smaller stretches, or else puts a wait of the same length in their place. */
  async thinOut(): Promise<void> {
    for (let size = Math.ceil(this.best.length / 2); size >= 1; size = size > 1 ? Math.ceil(size / 2) : 0) {
      for (
        let end = this.best.length - 1;
        end > 0 && !this.reproducer.isSpent;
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
  const shrinker = new FlowShrinker(
    reproducer,
    steps.map((step) => ({ step })),
  );
  if (!(await shrinker.attempt(shrinker.best))) return foldRepeats(steps);
  await shrinker.keepTheEnd();
  if (shrinker.best.length > SHORT) await shrinker.waitOnEachScreen();
  if (shrinker.best.length > SHORT) await shrinker.replacePlay();
  for (let before = Infinity; shrinker.best.length < before;) {
    before = shrinker.best.length;
    await shrinker.thinOut();
  }
  const fails = async (candidate: readonly WrittenStep[]): Promise<boolean> =>
    (await reproducer.run(candidate.map((step) => ({ step })))) !== null;
  return foldRepeats(
    await shrink(
      shrinker.best.map(({ step }) => step),
      fails,
      simpler,
    ),
  );
}
