import { InputError } from '#kernel/input-error';
import { type Port, serveJobs } from '#tools/node/job-worker';
import { type Case, type Outcome, type Oversight, crashed } from './case';
import { runCase } from './run-case';
import { saveCoverage } from './test-phone';

export interface CaseJobs {
  /** A thread keeps the index of its step in `step`. A process shares no memory, and sends it. */
  runCase(testCase: Case, step: Int32Array | null, stuckLimit?: number): Promise<Outcome>;
}

/** The worker's side of `softkey test`. */
export function serveCases(port: Port, warm: () => void): void {
  const parent = serveJobs<Pick<Oversight, 'atStep'>>(port, {
    async runCase(testCase, step, stuckLimit) {
      const atStep = (index: number): void =>
        step === null ? parent.notify('atStep', index) : void Atomics.store(step, 0, index);
      try {
        const outcome = await runCase(testCase, { atStep, stuckLimit });
        await saveCoverage();
        warm();
        return outcome;
      } catch (error) {
        if (error instanceof InputError) throw error;
        return crashed(String((error as Error).stack));
      }
    },
  } satisfies CaseJobs);
}
