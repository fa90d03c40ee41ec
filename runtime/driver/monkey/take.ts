import type { Session } from '../session/session';
import { checkSteps } from '../steps/check-steps';
import { StepFailure } from '../steps/step-failure';
import { StepRunner } from '../steps/step-runner';
import type { WrittenStep } from '../steps/steps';

/** A runner for the steps that a monkey makes, none of which needs a file. */
export function runnerFor(session: Session, failOnError = true): StepRunner {
  return new StepRunner(session, { screenshot: () => null, readImage: () => new Uint8Array(), failOnError });
}

/** Gives the fault of the midlet that a step ran into. A step that only missed its target gives 'missed'. */
export async function take(runner: StepRunner, step: WrittenStep): Promise<StepFailure | 'missed' | null> {
  try {
    await runner.run(checkSteps([step]));
    return null;
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    return runner.handset.errorCount > 0 || (step === 'responds' && error.problem.startsWith('The screen'))
      ? error
      : 'missed';
  }
}
