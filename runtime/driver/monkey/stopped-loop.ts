import type { Session } from '../session/session';
import { StepFailure } from '../steps/step-failure';
import type { WrittenStep } from '../steps/steps';
import { Explorer } from './explorer';
import { LoopWatch, STOPPED_LOOP } from './loop-watch';
import { runnerFor, take } from './take';

/** The step that a stopped loop fails, and how long the monkey tries to start one again. */
export const EXPECT_FRAMES: WrittenStep = { budget: { fps: 1, for: '5s' } };
const REVIVAL_MS = 300_000;

/**
 * The failure, if the steps leave a game that draws nothing, and random play cannot start it again. `exits` holds
 * the moves that are known to end the midlet, and gets those that it finds.
 */
export async function stoppedLoop(
  session: Session,
  steps: readonly WrittenStep[],
  exits: Set<string>,
): Promise<StepFailure | null> {
  const runner = runnerFor(session);
  const { handset } = runner;
  const loop = new LoopWatch(handset);
  const play = async (step: WrittenStep): ReturnType<typeof take> => {
    const result = await take(runner, step);
    loop.after(step, handset.text());
    return result;
  };
  for (const step of steps) if ((await play(step)) !== null) return null;
  if (!loop.onGame || (await play(EXPECT_FRAMES)) !== 'missed') return null;
  const found = new StepFailure(STOPPED_LOOP, handset);
  const explorer = new Explorer(handset, session.kernel.seed, { exits, choices: new Map() });
  const [signs, end] = [loop.signsOfLife, session.now + REVIVAL_MS];
  while (!loop.stopped && loop.signsOfLife === signs && !handset.phone.stopped && session.now < end)
    await play(explorer.next(true));
  if (handset.phone.stopped) explorer.next();
  return loop.stopped ? found : null;
}
