import { STUCK } from '#driver/session/stuck';
import { formatDuration } from '#driver/steps/units';
import { InputError } from '#kernel/input-error';
import { JobWorker } from '#tools/node/job-worker';
import { stallLimit } from '#tools/node/script-guard';
import { namedError } from '#tools/rpc/peer';
import { type Case, type Outcome, crashed } from './case';

const LOOKS_PER_LIMIT = 10;

/** A worker thread that runs one case at a time. A case that hangs or kills it fails. */
export class CaseWorker {
  readonly #worker = new JobWorker<{ runCase(testCase: Case, progress?: Int32Array): Promise<Outcome> }>(
    'flows',
  );

  /** `limit` replaces the real time for which a script may be stuck. */
  async run(testCase: Case, timeout: number, limit?: number): Promise<Outcome> {
    const stall = stallLimit(
      testCase.builds.flatMap(({ phones }) => phones),
      limit,
    );
    const progress = stall === null ? undefined : new Int32Array(new SharedArrayBuffer(4));
    let [seen, looks] = [0, 0];
    const look = (): void => {
      const now = Atomics.load(progress!, 0);
      [seen, looks] = [now, now === seen && now % 2 !== 0 ? looks + 1 : 0];
      if (looks === LOOKS_PER_LIMIT) void this.#worker.close(namedError('The midlet failed', STUCK));
    };
    const watch = stall === null ? undefined : setInterval(look, stall / LOOKS_PER_LIMIT);
    try {
      return await this.#worker.run(timeout, 'runCase', testCase, progress);
    } catch (error) {
      if (error instanceof InputError) throw new InputError(`${testCase.flow}: ${error.message}`);
      if ((error as Error).name !== 'TimeoutError') return crashed(String(error));
      return crashed(
        `The case took more than ${formatDuration(timeout)} of real time. --timeout allows more.`,
      );
    } finally {
      clearInterval(watch);
    }
  }

  close(): Promise<void> {
    return this.#worker.close();
  }
}
