import { allSteps } from '#driver/steps/check-steps';
import { formatDuration } from '#driver/steps/units';
import { InputError } from '#kernel/input-error';
import { JobWorker } from '#tools/node/job-worker';
import { hasForeignScript } from '#tools/node/scripts/process';
import { type Case, type Outcome, crashed } from './case';
import type { CaseJobs } from './flow-worker';

/** Runs one case at a time, in a thread or, for a script, in a process. A case that hangs or kills its worker fails. */
export class CaseWorker {
  /** The index in `allSteps` of the step that is being played, or -1 before the first. */
  readonly #step = new Int32Array(new SharedArrayBuffer(4));
  #thread: JobWorker<CaseJobs> | undefined;
  #process: JobWorker<CaseJobs> | undefined;

  /** Starts the thread before its first case is known. */
  prepare(): this {
    this.#workerFor(false);
    return this;
  }

  /** `stuckLimit` replaces the real time for which a script may be stuck. */
  async run(testCase: Case, timeout: number, stuckLimit?: number): Promise<Outcome> {
    const forScripts =
      testCase.debug === undefined && testCase.builds.some(({ phones }) => hasForeignScript(phones));
    const worker = this.#workerFor(forScripts);
    this.#step[0] = -1;
    try {
      return await worker.run(timeout, 'runCase', testCase, forScripts ? null : this.#step, stuckLimit);
    } catch (error) {
      if (error instanceof InputError) throw new InputError(`${testCase.flow}: ${error.message}`);
      const step = allSteps(testCase.steps)[Atomics.load(this.#step, 0)];
      if ((error as Error).name !== 'TimeoutError') return crashed(String(error), step);
      return crashed(
        `The case took more than ${formatDuration(timeout)} of real time. --timeout allows more.`,
        step,
      );
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#thread?.close(), this.#process?.close()]);
  }

  #workerFor(forScripts: boolean): JobWorker<CaseJobs> {
    if (!forScripts) return (this.#thread ??= new JobWorker('flows'));
    const local = { atStep: (index: number) => void (this.#step[0] = index) };
    return (this.#process ??= new JobWorker('flows', { forScripts, local }));
  }
}
