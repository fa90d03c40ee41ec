// The runs of scripts live in one child process, to which the worker thread passes their requests.
import type { AnswerRequest } from '#kernel/canned-reply';
import { JobWorker, type Port, serveJobs } from '#tools/node/job-worker';
import { SCRIPT_CRASH } from '#tools/node/scripts/process';
import type { LoadedMidlet, OpenRun, Request, TestSide, Value } from './protocol';

interface ProcessSide {
  /** The first request of a run comes with its midlets. */
  handle(id: number, request: Request, folder: string, midlets?: readonly LoadedMidlet[]): Promise<Value>;
  close(id: number, because: string): Promise<void>;
}

interface ThreadSide {
  answer(id: number, request: AnswerRequest): Promise<object>;
}

const open = new Map<number, ScriptRun>();
let worker: JobWorker<ProcessSide> | undefined;
let lastId = 0;

export class ScriptRun implements OpenRun {
  readonly #id = ++lastId;
  #closedBecause = 'close() was called';

  constructor(
    private readonly midlets: readonly LoadedMidlet[],
    readonly callServer: TestSide['answer'],
  ) {
    const local: ThreadSide = { answer: (id, request) => open.get(id)!.callServer(request) };
    worker ??= new JobWorker('phones', { forScripts: true, local });
    open.set(this.#id, this);
  }

  static get hasProcess(): boolean {
    return worker !== undefined;
  }

  async handle(request: Request): Promise<Value> {
    if (!open.has(this.#id)) {
      if (request.kind === 'close') return {};
      throw new Error(`This phone is closed: ${this.#closedBecause}`);
    }
    try {
      const midlets = request.kind === 'open' ? this.midlets : undefined;
      const value = await worker!.run(0, 'handle', this.#id, request, process.cwd(), midlets);
      // Bytes arrive as a view of the whole message.
      return value.bytes === undefined ? value : { bytes: (value.bytes as Uint8Array).map((each) => each) };
    } catch (error) {
      if ((error as Error).name !== SCRIPT_CRASH) throw error;
      for (const run of open.values()) run.#closedBecause = 'a script ended the process that it ran in';
      open.clear();
      throw new Error(String(error));
    } finally {
      if (request.kind === 'close') open.delete(this.#id);
    }
  }

  async close(because: string): Promise<void> {
    if (!open.has(this.#id)) return;
    this.#closedBecause = because;
    await worker!.run(0, 'close', this.#id, because).finally(() => open.delete(this.#id));
  }
}

/** The child process's side. */
export async function serveScriptRuns(port: Port, warm: () => void): Promise<void> {
  const { Run } = await import('./run');
  const runs = new Map<number, OpenRun>();
  const thread = serveJobs<ThreadSide>(port, {
    handle(id, request, folder, midlets) {
      if (folder !== process.cwd()) process.chdir(folder);
      if (midlets) runs.set(id, new Run(midlets, (asked) => thread.call('answer', id, asked)));
      if (request.kind === 'steps') warm();
      const run = runs.get(id);
      if (run === undefined) throw new Error('This phone is closed: the process that it ran in was ended');
      if (request.kind === 'close') runs.delete(id);
      return run.handle(request);
    },
    async close(id, because) {
      const run = runs.get(id);
      runs.delete(id);
      await run?.close(because);
    },
  } satisfies ProcessSide);
}
