import { formatDuration } from '#driver/steps/units';
import { InputError } from '#kernel/input-error';
import { JobWorker } from '#tools/node/job-worker';
import { type Case, type Outcome, crashed } from './case';

/** A worker thread that runs one case at a time. A case that hangs or kills it fails. */
export class CaseWorker {
  readonly #worker = new JobWorker<{ runCase(testCase: Case): Promise<Outcome> }>('flows');

  async run(testCase: Case, timeout: number): Promise<Outcome> {
    try {
      return await this.#worker.run(timeout, 'runCase', testCase);
    } catch (error) {
      if (error instanceof InputError) throw new InputError(`${testCase.flow}: ${error.message}`);
      if ((error as Error).name !== 'TimeoutError') return crashed(String(error));
      return crashed(
        `The case took more than ${formatDuration(timeout)} of real time. --timeout allows more.`,
      );
    }
  }

  close(): Promise<void> {
    return this.#worker.close();
  }
}
