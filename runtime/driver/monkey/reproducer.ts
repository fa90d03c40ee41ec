import { StepFailure } from '../steps/step-failure';
import type { WrittenStep } from '../steps/steps';
import { formatDuration } from '../steps/units';
import { screenName } from './explorer';
import type { Launches } from './launches';
import { runnerFor, take } from './take';

/** A launch costs about as much as this much phone time. */
const LAUNCH_MS = 2000;
const POLL_MS = 1000;

/** A step of a failing run, with the screen on which it was taken and how long it took. */
export interface TimedStep {
  readonly step: WrittenStep;
  readonly screen?: string;
  readonly ms?: number;
}

/** What two failures share if they are the same fault: the kind and the place, whatever the values. */
function signature(problem: string): string {
  const [message, place = ''] = problem.split('\n');
  return message.replace(/-?\d+/g, '') + place;
}

export const waitFor = (ms: number): TimedStep => ({ step: { wait: formatDuration(ms) }, ms });

/** Replays steps from the launch, to see whether they run into one fault, until its phone time is used up. */
export class Reproducer {
  /** The message of the last run that failed in the right way. */
  message: string | null = null;
  #budget: number;

  constructor(
    private readonly launches: Launches,
    private readonly problem: string,
    budget: number,
  ) {
    this.#budget = budget;
  }

  /** The phone time that it has left. */
  get budget(): number {
    return this.#budget;
  }

  get isSpent(): boolean {
    return this.#budget <= 0;
  }

  /**
   * Gives the steps up to the fault, or null if it does not come. With `patience`, it waits up to so long for the
   * screen on which each step was taken before, and adds that wait to the steps.
   */
  async run(steps: readonly TimedStep[], patience = 0): Promise<TimedStep[] | null> {
    if (this.isSpent) return null;
    if (steps.length === 0) return null;
    const [session, first] = await this.launches.startFor(steps[0].step);
    const runner = runnerFor(session);
    const showing = (): string => screenName(runner.handset.text());
    const taken: TimedStep[] = [];
    let result: Awaited<ReturnType<typeof take>> = null;
    for (const [index, { step, screen: wanted }] of steps.entries()) {
      let [screen, waited] = [showing(), 0];
      const isEarly = (): boolean => index > 0 && wanted !== undefined && wanted !== screen && !session.ended;
      for (; result === null && waited < patience && isEarly(); waited += POLL_MS) {
        result = await take(runner, waitFor(POLL_MS).step);
        screen = showing();
      }
      if (waited > 0) taken.push(waitFor(waited));
      if (result !== null || (patience > 0 && waited >= patience)) break;
      const began = index === 0 ? 0 : session.now;
      result = await take(runner, index === 0 ? first : step);
      taken.push({ step, screen, ms: session.now - began });
      if (result !== null) break;
    }
    this.#budget -= session.now + LAUNCH_MS;
    if (!(result instanceof StepFailure) || signature(result.problem) !== signature(this.problem))
      return null;
    this.message = result.message;
    return taken;
  }
}
