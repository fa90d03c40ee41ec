import { checkSteps } from '../steps/check-steps';
import { Explorer } from './explorer';
import { LoopWatch } from './loop-watch';
import { hashPixels } from '../session/report';
import type { Session } from '../session/session';
import { STUCK } from '../session/stuck';
import { shrink } from './shrink';
import { StepFailure } from '../steps/step-failure';
import { StepRunner } from '../steps/step-runner';
import type { WrittenStep } from '../steps/steps';

/** How often the monkey looks whether the picture has changed, and how long a still one makes it suspicious. */
const LOOK_MS = 2000;
const STILL_MS = 20_000;
/** Shrinking stops with what it has after replaying this much phone time, or this many times the play's. */
const SHRINK_BUDGET = { ms: 4 * 3_600_000, plays: 10 };

const STOPPED_LOOP =
  'The game loop has stopped: the Canvas draws no more frames, and no key or command starts it again.';
/** The step that a stopped loop fails, and how long the monkey tries to start one again. */
const EXPECT_FRAMES: WrittenStep = { budget: { fps: 1, for: '5s' } };
const REVIVAL_MS = 300_000;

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

async function firstFault(runner: StepRunner, steps: readonly WrittenStep[]): Promise<StepFailure | null> {
  for (const step of steps) {
    const outcome = await take(runner, step);
    if (outcome instanceof StepFailure) return outcome;
  }
  return null;
}

/** The failure, if the steps leave a game that draws nothing, and random play cannot start it again. */
async function stoppedLoop(
  runner: StepRunner,
  steps: readonly WrittenStep[],
  exits: Set<string>,
): Promise<StepFailure | null> {
  const { handset, session } = runner;
  const loop = new LoopWatch(handset);
  const play = (step: WrittenStep): ReturnType<typeof take> => loop.during(step, () => take(runner, step));
  for (const step of steps) if ((await play(step)) !== null) return null;
  if (!loop.onGame || (await play(EXPECT_FRAMES)) !== 'missed') return null;
  const found = new StepFailure(STOPPED_LOOP, handset);
  const explorer = new Explorer(handset, session.kernel.seed, exits);
  const [signs, end] = [loop.signsOfLife, session.now + REVIVAL_MS];
  while (!loop.stopped && loop.signsOfLife === signs && !handset.phone.stopped && session.now < end) {
    await play(explorer.next(true));
  }
  return loop.stopped ? found : null;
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
    if (handset.phone.stopped || handset.window.kind === 'none' || session.now - picture.lookedAt < LOOK_MS)
      return false;
    const hash = hashPixels(handset.picture().pixels);
    if (hash !== picture.hash)
      Object.assign(picture, { hash, changedAt: session.now, changes: picture.changes + 1 });
    picture.lookedAt = session.now;
    if (session.now - picture.changedAt < STILL_MS) return false;
    picture.changedAt = session.now;
    return handset.unhandledInputs > 0 || (picture.changes > 1 && handset.window.kind === 'canvas');
  }

  let failure: StepFailure | null = null;
  const loop = new LoopWatch(handset);
  while (failure === null && !loop.stopped && session.now < span) {
    const step = looksFrozen() ? 'responds' : explorer.next();
    steps.push(step);
    const outcome = await loop.during(step, () => take(runner, step));
    if (outcome instanceof StepFailure) failure = outcome;
  }
  const played = { time: session.now, moves: steps.length, screens: explorer.screensSeen };
  if (failure === null && !loop.stopped) return { ...played, failure };
  let last = failure ?? new StepFailure(STOPPED_LOOP, handset);
  onFailure?.(last.problem);

  // Each replay of a script that is stuck would take the guard's whole limit of real time.
  let budget = last.problem.includes(STUCK)
    ? -1
    : Math.max(SHRINK_BUDGET.ms, session.now * SHRINK_BUDGET.plays);
  const wanted = signature(last);
  const fails = async (candidate: readonly WrittenStep[]): Promise<boolean> => {
    if (budget < 0) return false;
    const replay = runnerFor(await start());
    const found = await (failure
      ? firstFault(replay, candidate)
      : stoppedLoop(replay, candidate, explorer.exits));
    budget -= replay.session.now + LOOK_MS;
    if (found === null || signature(found) !== wanted) return false;
    last = found;
    return true;
  };
  const shrunk = [...(await shrink(steps, fails, simpler)), ...(failure ? [] : [EXPECT_FRAMES])];
  return { ...played, failure: { message: last.message, steps: shrunk, stepsBeforeShrinking: steps.length } };
}
