import { STUCK } from '#driver/session/stuck';
import { allSteps } from '#driver/steps/check-steps';
import { formatDuration } from '#driver/steps/units';
import { InputError } from '#kernel/input-error';
import { JobWorker } from '#tools/node/job-worker';
import { stallLimit, watchProgress } from '#tools/node/script-guard';
import { namedError } from '#tools/rpc/peer';
import { type Case, type Outcome, type Progress, crashed } from './case';

const sharedNumber = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

/** A worker thread that runs one case at a time. A case that hangs or kills it fails. */
export class CaseWorker {
  readonly #worker = new JobWorker<{ runCase(testCase: Case, progress: Progress): Promise<Outcome> }>(
    'flows',
  );

  /** `limit` replaces the real time for which a script may be stuck. */
  async run(testCase: Case, timeout: number, limit?: number): Promise<Outcome> {
    const stall =
      testCase.debug !== undefined
        ? null
        : stallLimit(
            testCase.builds.flatMap(({ phones }) => phones),
            limit,
          );
    const progress = { strides: stall === null ? undefined : sharedNumber(), step: sharedNumber().fill(-1) };
    const giveUp = (): void => void this.#worker.close(namedError('The midlet failed', STUCK));
    const watch = stall === null ? undefined : watchProgress(progress.strides!, stall, giveUp);
    try {
      return await this.#worker.run(timeout, 'runCase', testCase, progress);
    } catch (error) {
      if (error instanceof InputError) throw new InputError(`${testCase.flow}: ${error.message}`);
      const step = allSteps(testCase.steps)[Atomics.load(progress.step, 0)];
      if ((error as Error).name !== 'TimeoutError') return crashed(String(error), step);
      return crashed(
        `The case took more than ${formatDuration(timeout)} of real time. --timeout allows more.`,
        step,
      );
    } finally {
      clearInterval(watch);
    }
  }

  close(): Promise<void> {
    return this.#worker.close();
  }
}
