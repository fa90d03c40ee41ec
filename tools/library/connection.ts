import { join } from 'node:path';
import { MessageChannel, Worker, receiveMessageOnPort } from 'node:worker_threads';
import { packageRoot } from '#tools/node/paths';
import type { Reply, Request } from './protocol';

/** A look at a phone waits for other tests' steps at most this long. */
const READ_TIMEOUT_MS = 60_000;

/** jest gives each test file its own globals and modules but Node's real classes, so one worker hangs on there. */
const SHARED = Symbol.for(`softkey worker ${packageRoot}`);
const holder = Worker as unknown as { [SHARED]?: Worker };

function sharedWorker(): Worker {
  if (holder[SHARED] === undefined || holder[SHARED].threadId === -1) {
    holder[SHARED] = new Worker(join(packageRoot, 'dist', 'worker.cjs'), {
      workerData: 'phones',
      execArgv: [],
    });
    holder[SHARED].unref();
  }
  return holder[SHARED];
}

const abandoned = new FinalizationRegistry<{ close(): void }>((port) => port.close());

/** The line from a test to its phones in the worker. */
export class Connection {
  readonly #port;
  readonly #replied = new Int32Array(new SharedArrayBuffer(4));
  #busy = false;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    sharedWorker().postMessage({ port: port2, replied: this.#replied }, [port2]);
    abandoned.register(this, port1);
  }

  /** A failure's stack leads to the line of the test that awaited it. */
  async ask<T>(request: Request): Promise<T> {
    this.#send(request);
    const port = this.#port;
    const reply = await new Promise<Reply>((resolve) => {
      const settle = (message: Reply = { error: "Softkey's worker thread has ended" }): void => {
        port.off('message', settle).off('close', lost);
        resolve(message);
      };
      const lost = (): void => settle();
      port.on('message', settle).on('close', lost);
    });
    return this.#unwrap(reply);
  }

  /** Waits for the answer without giving up the thread, so that a phone's state reads as plain properties. */
  read<T>(request: Request): T {
    this.#send(request);
    const deadline = process.uptime() * 1000 + READ_TIMEOUT_MS;
    for (;;) {
      const received = receiveMessageOnPort(this.#port);
      if (received !== undefined) return this.#unwrap(received.message);
      if (process.uptime() * 1000 > deadline) throw new Error("Softkey's worker thread does not answer");
      Atomics.wait(this.#replied, 0, 0, 1000);
      Atomics.store(this.#replied, 0, 0);
    }
  }

  #send(request: Request): void {
    if (this.#busy) throw new Error('The last step on this phone has not finished. Put await before it.');
    this.#port.postMessage(request);
    this.#busy = true;
  }

  #unwrap<T>({ json, bytes, error }: Reply): T {
    this.#busy = false;
    if (error !== undefined) throw new Error(error);
    return bytes ?? (json === undefined ? undefined : JSON.parse(json));
  }
}
