import type { MessagePort } from 'node:worker_threads';
import { InputError } from '#kernel/input-error';
import { serveJobs } from '#tools/node/job-worker';
import { type Case, type Outcome, type Progress, crashed } from './case';
import { runCase } from './run-case';
import { saveCoverage } from './test-phone';

/** The worker thread's side of `softkey test`. */
export function serveCases(port: MessagePort, warm: () => void): void {
  serveJobs(port, {
    async runCase(testCase: Case, progress: Progress): Promise<Outcome> {
      try {
        const outcome = await runCase(testCase, progress);
        await saveCoverage();
        warm();
        return outcome;
      } catch (error) {
        if (error instanceof InputError) throw error;
        return crashed(String((error as Error).stack));
      }
    },
  });
}
