import { MessageChannel, Worker, receiveMessageOnPort } from 'node:worker_threads';
import { startWorker } from '#tools/node/job-worker';
import { packageRoot } from '#tools/node/paths';
import { type Message, Peer, messageOf } from '#tools/rpc/peer';
import type { Request, TestSide, Value, WorkerSide } from './protocol';
import { Servers } from './servers';

/** A look at a phone waits for other tests' steps at most this long. */
const READ_TIMEOUT_MS = 60_000;
/** `Peer` numbers its calls from 1, so this id is free for one that is waited for outside it. */
const READ_ID = 0;

/** jest gives each test file its own globals and modules but Node's real classes, so one worker hangs on there. */
const SHARED = Symbol.for(`softkey worker ${packageRoot}`);
const holder = Worker as unknown as { [SHARED]?: Worker };

function sharedWorker(): Worker {
  if (holder[SHARED] === undefined || holder[SHARED].threadId === -1) {
    holder[SHARED] = startWorker('phones');
    // The step that waits fails when its port closes, and the next launch starts another worker.
    holder[SHARED].on('error', (error) => console.error(error)).unref();
  }
  return holder[SHARED];
}

const abandoned = new FinalizationRegistry<{ close(): void }>((port) => port.close());

function unpack<T>({ json, bytes }: Value): T {
  return bytes ?? (json === undefined ? undefined : JSON.parse(json));
}

function testSide(servers: Servers): TestSide {
  return { answer: (request) => servers.answer(request) };
}

/** The channel from a test to its phones in the worker. */
export class Connection {
  readonly servers = new Servers();
  readonly #port;
  readonly #peer: Peer<WorkerSide>;
  readonly #replied = new Int32Array(new SharedArrayBuffer(4));
  #busy = false;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#peer = new Peer((message) => port1.postMessage(message), testSide(this.servers));
    sharedWorker().postMessage({ port: port2, replied: this.#replied }, [port2]);
    abandoned.register(this, port1);
  }

  /** A failure's stack leads to the line of the test that awaited it. */
  async ask<T>(request: Request): Promise<T> {
    this.#requireIdle();
    const receive = (message: Message): void => void this.#peer.receive(message);
    const lose = (): void => this.#peer.abandon(new Error("Softkey's worker thread has ended"));
    // A port that has listeners keeps the process alive, so it has them only while a call waits.
    this.#port.on('message', receive).on('close', lose);
    this.#busy = true;
    try {
      return unpack(await this.#peer.call('handle', request));
    } catch (error) {
      this.servers.rethrow();
      throw new Error(messageOf(error));
    } finally {
      this.#busy = false;
      this.#port.off('message', receive).off('close', lose);
    }
  }

  /** Waits for the answer without giving up the thread, so that a phone's state reads as plain properties. */
  read<T>(request: Request): T {
    this.#requireIdle();
    this.#port.postMessage({ id: READ_ID, method: 'handle', args: [request] } satisfies Message);
    const deadline = process.uptime() * 1000 + READ_TIMEOUT_MS;
    for (;;) {
      const reply = receiveMessageOnPort(this.#port)?.message as Message | undefined;
      if (reply !== undefined && 'error' in reply) throw new Error(reply.error.message);
      if (reply !== undefined && 'value' in reply) return unpack(reply.value as Value);
      if (process.uptime() * 1000 > deadline) {
        // The answer may still come, and must not be taken for that of a later call.
        this.#busy = true;
        throw new Error("Softkey's worker thread does not answer");
      }
      Atomics.wait(this.#replied, 0, 0, 1000);
      Atomics.store(this.#replied, 0, 0);
    }
  }

  #requireIdle(): void {
    if (this.#busy) throw new Error('The last step on this phone has not finished. Put await before it.');
  }
}
