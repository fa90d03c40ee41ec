import { join } from 'node:path';
import { type MessagePort, Worker } from 'node:worker_threads';
import { InputError } from '#kernel/input-error';
import { type Message, type Methods, Peer, namedError } from '#tools/rpc/peer';
import { packageRoot } from './paths';

/** What a worker thread of the installed package is for. `tools/cli/entries.ts` starts each. */
export type WorkerRole = 'flows' | 'games' | 'monkey' | 'phones' | 'trial' | 'debugger';

export function startWorker(role: WorkerRole): Worker {
  return new Worker(join(packageRoot, 'dist', 'worker.cjs'), { workerData: role, execArgv: [] });
}

/** A worker thread that does one job at a time. One that hangs or dies is replaced. */
export class JobWorker<Jobs extends Methods<Jobs>> {
  #running: { readonly thread: Worker; readonly peer: Peer<Jobs> } | null;

  constructor(private readonly role: WorkerRole) {
    this.#running = this.#start();
  }

  /** Rejects with an error named `TimeoutError` after `timeout` ms of real time, unless that is 0. */
  async run<Name extends keyof Jobs & string>(
    timeout: number,
    job: Name,
    ...args: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const { peer } = (this.#running ??= this.#start());
    const giveUp = (): void => void this.close(namedError('TimeoutError', 'The job took too long'));
    const timer = timeout > 0 ? setTimeout(giveUp, Math.min(timeout, 2 ** 31 - 1)) : undefined;
    try {
      return await peer.call(job, ...args);
    } catch (error) {
      throw (error as Error).name === 'InputError' ? new InputError((error as Error).message) : error;
    } finally {
      clearTimeout(timer);
    }
  }

  async close(reason = new Error('The worker thread was closed')): Promise<void> {
    const running = this.#running;
    this.#running = null;
    running?.peer.abandon(reason);
    await running?.thread.terminate();
  }

  #start(): { thread: Worker; peer: Peer<Jobs> } {
    const thread = startWorker(this.role);
    const peer = new Peer<Jobs>((message) => thread.postMessage(message), {});
    thread.on('message', (message: Message) => void peer.receive(message));
    thread.once('error', (error) => this.#running?.thread === thread && void this.close(error));
    return { thread, peer };
  }
}

/** The worker thread's side: answers each call with a method of `jobs`. */
export function serveJobs(port: MessagePort, jobs: object): void {
  const peer = new Peer<object>((message) => port.postMessage(message), jobs);
  port.on('message', (message: Message) => void peer.receive(message));
}
