import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import type { Suite } from '#suite/suite';
import { DebuggerListener } from '#tools/debugger/listener';
import { type DebugPort, JDWP_PORT, announce } from '#tools/debugger/open';
import { inspectorMapOf, isScript } from '#tools/debugger/source-map';
import type { DebugLaunch, RelayedMessage } from '../contracts/debugging';

/** How long a suspended worker's request is kept waiting before it must ask again. */
const WAIT_MS = 5000;

/** Carries JDWP between a debugger's socket and the worker that has most recently launched the midlet. */
export class DebuggerRelay {
  readonly #listener = new DebuggerListener((message) => {
    this.#arrived.push(typeof message === 'string' ? message : [...message]);
    this.#wake();
  });
  #suite: Suite | null = null;
  #port: number | null = null;
  #arrived: RelayedMessage[] = [];
  #launch = 0;
  #wake = (): void => {};

  constructor(private readonly wantedPort: DebugPort) {}

  /** Takes each build. A script is debugged in the browser, and needs no port. */
  async update(suite: Suite): Promise<void> {
    this.#suite = suite;
    if (isScript(suite)) inspectorMapOf(suite);
    else this.#port ??= await this.#listener.listen(this.wantedPort === true ? JDWP_PORT : this.wantedPort);
  }

  /** Answers a worker's request for `/debugger/LAUNCH/VERB`. */
  async answer(path: string, request: IncomingMessage): Promise<string> {
    const [, , launch, verb] = path.split('/');
    if (verb === 'launch') return JSON.stringify(this.#begin());
    const isCurrent = (): boolean => Number(launch) === this.#launch;
    if (isCurrent() && verb === 'send') this.#listener.send(await buffer(request));
    if (isCurrent() && verb === 'end') await this.#listener.drop();
    if (verb === 'send' || verb === 'end') return '[]';
    if (isCurrent() && verb === 'wait' && this.#arrived.length === 0) {
      await new Promise<void>((resolve) => setTimeout((this.#wake = resolve), WAIT_MS).unref());
    }
    return JSON.stringify(isCurrent() ? this.#arrived.splice(0) : ['detached']);
  }

  close(): Promise<void> {
    return this.#listener.close();
  }

  /** To a debugger, each launch is another machine. One that has attached but has heard nothing yet is kept. */
  #begin(): DebugLaunch {
    const suite = this.#suite!;
    if (isScript(suite)) return { sourceMap: inspectorMapOf(suite) };
    const latest = this.#arrived.lastIndexOf('attached');
    const isWaiting = latest >= 0 && this.#arrived.at(-1) !== 'detached';
    this.#arrived = isWaiting ? this.#arrived.slice(latest) : [];
    if (!isWaiting) void this.#listener.drop();
    this.#wake();
    announce('a Java debugger', this.#port!);
    return { launch: ++this.#launch };
  }
}
