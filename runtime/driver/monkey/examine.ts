import type { WrittenStep } from '../steps/steps';
import type { Failure, Finding } from './episode';
import type { Launches } from './launches';
import { STOPPED_LOOP } from './loop-watch';
import { Reproducer } from './reproducer';
import { shrink } from './shrink';
import { shrinkFlow, simpler } from './shrink-flow';
import { EXPECT_FRAMES, stoppedLoop } from './stopped-loop';

/** Shrinking stops with what it has after replaying this much phone time. */
const SHRINK_BUDGET_MS = 16 * 3_600_000;

/** Shrinks a finding. It gives null for a loop that seemed to have stopped, but that draws again by itself. */
export async function examine(
  { problem, message, steps, exits }: Finding,
  launches: Launches,
): Promise<Failure | null> {
  if (problem !== STOPPED_LOOP) {
    const reproducer = new Reproducer(launches, problem, SHRINK_BUDGET_MS);
    return { steps: await shrinkFlow(steps, reproducer), message: reproducer.message ?? message };
  }
  let [budget, last] = [SHRINK_BUDGET_MS, message];
  const fails = async (candidate: readonly WrittenStep[]): Promise<boolean> => {
    if (budget < 0) return false;
    if (candidate.length === 0) return false;
    const [session, first] = await launches.startFor(candidate[0]);
    const found = await stoppedLoop(session, candidate.with(0, first), exits);
    budget -= session.now + 1000;
    last = found?.message ?? last;
    return found !== null;
  };
  if (!(await fails(steps))) return null;
  return { steps: [...(await shrink(steps, fails, simpler)), EXPECT_FRAMES], message: last };
}
