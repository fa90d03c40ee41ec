import { checkSteps } from './check-steps';
import { Explorer } from './explorer';
import { hashPixels } from './report';
import type { Session } from './session';
import { shrink } from './shrink';
import { StepFailure } from './step-failure';
import { StepRunner } from './step-runner';
import type { WrittenStep } from './steps';

/** How often the monkey looks whether the picture has changed, and how long a still one makes it suspicious. */
const LOOK_MS = 2000;
const STILL_MS = 20_000;
/** Shrinking stops with what it has after replaying this much phone time, or this many times the play's. */
const SHRINK_BUDGET = { ms: 4 * 3_600_000, plays: 10 };

export interface MonkeyFailure {
  readonly message: string;
  /** A flow's steps that fail in the same way. */
  readonly steps: readonly WrittenStep[];
  readonly stepsBeforeShrinking: number;
}

export interface MonkeyResult {
  readonly time: number;
  readonly moves: number;
  readonly screens: number;
  readonly failure: MonkeyFailure | null;
}

function runnerFor(session: Session): StepRunner {
  return new StepRunner(session, {
    screenshot: () => null,
    readImage: () => new Uint8Array(),
    failOnError: true,
  });
}

/** Gives the fault of the midlet that a step ran into. A step that only missed its target gives 'missed'. */
async function take(runner: StepRunner, step: WrittenStep): Promise<StepFailure | 'missed' | null> {
  try {
    await runner.run(checkSteps([step]));
    return null;
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    return runner.handset.errors.length > 0 || step === 'responds' ? error : 'missed';
  }
}

/** What two failures share if they are the same fault: the kind and the place, whatever the values. */
function signature({ problem }: StepFailure): string {
  const [message, place = ''] = problem.split('\n');
  return message.replace(/-?\d+/g, '') + place;
}

function simpler(step: WrittenStep): WrittenStep[] {
  if (typeof step === 'string') return [];
  if ('hold' in step) return [{ press: step.hold.key }];
  if ('drag' in step && !Array.isArray(step.drag)) return [{ tap: step.drag.from }];
  if ('call' in step && step.call !== '1s') return [{ call: '1s' }];
  return 'wait' in step && step.wait !== '1s' ? [{ wait: '1s' }] : [];
}

/** Plays a midlet at random for `span` ms, or until it fails. `start` launches it afresh, with empty stores. */
export async function playMonkey(
  start: () => Promise<Session>,
  span: number,
  onFailure?: (message: string) => void,
): Promise<MonkeyResult> {
  const session = await start();
  const runner = runnerFor(session);
  const { handset } = runner;
  const explorer = new Explorer(handset, session.kernel.seed);
  const steps: WrittenStep[] = [];
  const picture = { hash: '', lookedAt: 0, changedAt: 0, changes: 0 };

  /** A midlet whose picture has never changed is not frozen, only plain. */
  function looksFrozen(): boolean {
    if (handset.phone.stopped || handset.text().kind === 'none' || session.now - picture.lookedAt < LOOK_MS)
      return false;
    const hash = hashPixels(handset.picture().pixels);
    if (hash !== picture.hash)
      Object.assign(picture, { hash, changedAt: session.now, changes: picture.changes + 1 });
    picture.lookedAt = session.now;
    if (session.now - picture.changedAt < STILL_MS) return false;
    picture.changedAt = session.now;
    return handset.unhandledInputs > 0 || (picture.changes > 1 && handset.text().kind === 'canvas');
  }

  let failure: StepFailure | null = null;
  while (failure === null && session.now < span) {
    const step = looksFrozen() ? 'responds' : explorer.next();
    steps.push(step);
    const outcome = await take(runner, step);
    if (outcome instanceof StepFailure) failure = outcome;
  }
  const played = { time: session.now, moves: steps.length, screens: explorer.screensSeen };
  if (failure === null) return { ...played, failure };
  onFailure?.(failure.problem);

  let budget = Math.max(SHRINK_BUDGET.ms, session.now * SHRINK_BUDGET.plays);
  let last = failure;
  const wanted = signature(failure);
  const fails = async (candidate: readonly WrittenStep[]): Promise<boolean> => {
    if (budget < 0) return false;
    const replay = runnerFor(await start());
    let outcome: Awaited<ReturnType<typeof take>> = null;
    for (const step of candidate) if ((outcome = await take(replay, step)) instanceof StepFailure) break;
    budget -= replay.session.now + LOOK_MS;
    if (!(outcome instanceof StepFailure) || signature(outcome) !== wanted) return false;
    last = outcome;
    return true;
  };
  const shrunk = await shrink(steps, fails, simpler);
  return { ...played, failure: { message: last.message, steps: shrunk, stepsBeforeShrinking: steps.length } };
}
