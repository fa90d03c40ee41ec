import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { formatDuration } from '#driver/steps/units';
import { InputError } from '#kernel/input-error';
import { packageRoot } from '#tools/node/paths';
import type { Case, Outcome } from './case';

/** What a worker answers to a case. */
export type CaseReply = { outcome: Outcome } | { badInput: string } | { crash: string };

/** A worker thread that runs one case at a time. One that hangs or dies is replaced. */
export class CaseWorker {
  #thread: Worker | null = startThread();

  async run(testCase: Case, timeout: number): Promise<Outcome> {
    const thread = (this.#thread ??= startThread());
    let timer: NodeJS.Timeout | undefined;
    const reply = await new Promise<CaseReply>((resolve) => {
      const abandon = (crash: string): void => {
        void this.close();
        resolve({ crash });
      };
      const limit = `The case took more than ${formatDuration(timeout)} of real time. --timeout allows more.`;
      if (timeout > 0) timer = setTimeout(abandon, Math.min(timeout, 2 ** 31 - 1), limit);
      thread.removeAllListeners('error').once('error', (error) => abandon(String(error)));
      thread.once('message', resolve).postMessage(testCase);
    });
    clearTimeout(timer);
    if ('badInput' in reply) throw new InputError(`${testCase.flow}: ${reply.badInput}`);
    if ('outcome' in reply) return reply.outcome;
    return {
      phoneTime: 0,
      output: '',
      written: [],
      failure: { message: reply.crash, path: [], pictures: {}, film: [] },
    };
  }

  async close(): Promise<void> {
    const thread = this.#thread;
    this.#thread = null;
    await thread?.terminate();
  }
}

function startThread(): Worker {
  return new Worker(join(packageRoot, 'dist', 'worker.cjs'), { workerData: 'flows' });
}
