import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { InputError } from '#kernel/input-error';
import { type Message, type Methods, Peer, namedError } from '#tools/rpc/peer';
import { packageRoot } from './paths';
import { type ProcessKind, crashOf, startScriptProcess } from './scripts/process';

/** What a worker of the installed package is for. `tools/cli/entries.ts` starts each. */
export type WorkerRole = Exclude<ProcessKind, 'command'> | 'debugger' | 'original';

/** One end of the channel between a worker and its parent. */
export interface Port {
  postMessage(message: Message): void;
  on(event: 'message', listener: (message: Message) => void): unknown;
}

interface Started extends Port {
  once(event: 'error', listener: (error: Error) => void): unknown;
  terminate(): Promise<unknown>;
}

export function startWorker(role: WorkerRole): Worker {
  return new Worker(join(packageRoot, 'dist', 'worker.cjs'), { workerData: role, execArgv: [] });
}

/** A script's process, in the guise of a worker thread. */
function startProcess(role: ProcessKind): Started {
  const child = startScriptProcess(role);
  let said = '';
  child.stderr!.on('data', (text: Buffer) => (said += text.toString()));
  const closed = new Promise((resolve) => child.once('close', resolve));
  child.once('close', (_, signal) => {
    child.emit('error', crashOf(signal) ?? new Error(`The script's process ended. ${said}`.trim()));
  });
  child.on('error', () => {});
  return {
    // A message to a process that has ended is lost, and its end then gives the reason.
    postMessage: (message) => void child.send(message, () => {}),
    on: (event, listener) => child.on(event, listener),
    once: (event, listener) => child.once(event, listener),
    terminate: () => (child.kill('SIGKILL'), closed),
  };
}

export interface JobWorkerOptions {
  /** Whether it runs scripts that are not ours, and must therefore be a process. It is a thread otherwise. */
  readonly forScripts?: boolean;
  /** The methods that the worker can call in its parent. */
  readonly local?: object;
}

/** A worker that does jobs. One that hangs or dies is replaced at the next job. */
export class JobWorker<Jobs extends Methods<Jobs>> {
  #running: { readonly worker: Started; readonly peer: Peer<Jobs> } | null;

  constructor(
    private readonly role: Exclude<WorkerRole, 'debugger'>,
    private readonly options: JobWorkerOptions = {},
  ) {
    this.#running = this.#start();
  }

  /**
   * Rejects with an error named `TimeoutError` after `timeout` ms of real time, unless that is 0, and with one
   * named `SCRIPT_CRASH` if a script ends the worker's process.
   */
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

  async close(reason = new Error('The worker was closed')): Promise<void> {
    const running = this.#running;
    this.#running = null;
    running?.peer.abandon(reason);
    await running?.worker.terminate();
  }

  #start(): { worker: Started; peer: Peer<Jobs> } {
    const { forScripts = false, local = {} } = this.options;
    const worker: Started = forScripts ? startProcess(this.role as ProcessKind) : startWorker(this.role);
    const peer = serveJobs<Jobs>(worker, local);
    worker.once('error', (error) => this.#running?.worker === worker && void this.close(error));
    return { worker, peer };
  }
}

/** Answers each call that comes through a port with a method of `jobs`, and gives the way to call the other end. */
export function serveJobs<Other extends Methods<Other> = object>(port: Port, jobs: object): Peer<Other> {
  const peer = new Peer<Other>((message) => port.postMessage(message), jobs);
  port.on('message', (message) => void peer.receive(message));
  return peer;
}
