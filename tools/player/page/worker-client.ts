import type { AssetUrls, WorkerApi, WorkerListener, HistoryEntry, Setup } from '../worker/protocol';
import { Peer, namedError } from '#tools/rpc/peer';
import { packHistory } from '#tools/states/packed-history';
import { DEBUGGER } from '../contracts/debugging';
import type { WorkerBuild } from '../contracts/site';
import type { Entry } from '../contracts/storage';
import { showError } from './notices';
import { type PackedKeyframe, unpackKeyframe } from './packed-keyframe';
import { site, urlOf } from './site';

/** The worker of an earlier release has its own assets where they were kept, and else the present ones. */
function assetUrlsOf(build: WorkerBuild): AssetUrls {
  const urls: Record<string, string[]> = {};
  for (const { assets } of new Set([build, site.worker])) {
    for (const [name, file] of Object.entries(assets)) (urls[name] ??= []).push(urlOf(file));
  }
  return urls;
}

function startWorker({ entry }: WorkerBuild): Worker {
  return new Worker(urlOf(entry), { type: 'module' });
}

/** A worker that is busy for longer than this is not worth keeping for the next run. */
const HAND_OVER_MS = 150;

/** A worker of this release that has no run. */
let idle: Worker | null = null;

function keepIdle(worker: Worker): void {
  idle?.terminate();
  idle = worker;
  worker.onmessage = null;
  worker.onerror = () => (idle = null);
}

// The first worker loads while the page fetches the game and its saves.
keepIdle(startWorker(site.worker));

function workerOf(build: WorkerBuild): Worker {
  if (idle === null || build.entry !== site.worker.entry) return startWorker(build);
  const worker = idle;
  idle = null;
  return worker;
}

/** Has a new worker do one job apart from any run, and ends it if that takes over `ms`. */
export async function inSpareWorker<T>(
  ms: number,
  job: (worker: Peer<WorkerApi>, assets: AssetUrls) => Promise<T>,
): Promise<T> {
  const worker = startWorker(site.worker);
  const peer = new Peer<WorkerApi>((message) => worker.postMessage(message), {});
  const fail = (): void => peer.abandon(new Error('The worker gave no answer.'));
  const timer = setTimeout(fail, ms);
  worker.onmessage = ({ data }) => peer.receive(data);
  worker.onerror = fail;
  try {
    return await job(peer, assetUrlsOf(site.worker));
  } finally {
    clearTimeout(timer);
    worker.terminate();
  }
}

/** One worker that holds one copy of a run. */
export class WorkerClient {
  readonly peer: Peer<WorkerApi>;
  /** The phone time that it has been asked to replay to. */
  target = 0;
  entriesSent = 0;
  isReplaying = false;
  divergedAt: number | null = null;
  /** When it last gave a sign of life. */
  lastMessageAt = performance.now();
  onCrash: (error: Error) => void = () => undefined;

  #worker: Worker | null;
  #isHandingOver = false;
  #replayed: Promise<unknown>;
  #ended: Error | null = null;

  constructor(
    private readonly build: WorkerBuild,
    setup: Setup,
    stores: readonly Entry[],
    listener: WorkerListener,
    isDebugged: boolean,
  ) {
    const worker = (this.#worker = workerOf(build));
    this.peer = new Peer((message) => {
      if (this.#ended !== null) this.peer.abandon(this.#ended);
      // The reply to a later call would go to the worker's next run.
      else if (!(this.#isHandingOver && 'method' in message)) worker.postMessage(message);
    }, listener);
    worker.onmessage = ({ data }) => {
      this.lastMessageAt = performance.now();
      this.peer.receive(data).catch(showError);
    };
    worker.onerror = ({ message }) => {
      const error = new Error(message || "The player's worker could not be loaded.");
      this.end(error);
      this.onCrash(error);
    };
    const debuggerUrl = isDebugged ? new URL(DEBUGGER, location.href).href : undefined;
    this.#replayed = this.peer.call('start', setup, stores, assetUrlsOf(build), debuggerUrl);
    // The first replay reports a failed start, if there is to be one.
    this.#replayed.catch(() => undefined);
  }

  /** Replays the rest of `history` up to `time`, which is not before `target`. A new worker can skip to a keyframe. */
  async runTo(history: readonly HistoryEntry[], time: number, keyframe?: PackedKeyframe): Promise<void> {
    const unpacked = keyframe && unpackKeyframe(keyframe);
    const from = this.entriesSent;
    while ((history[this.entriesSent]?.time ?? Infinity) <= time) this.entriesSent++;
    const entries = history.slice(from, this.entriesSent);
    const more = this.build.hasKeyframes ? packHistory(entries) : entries;
    this.target = time;
    this.isReplaying = true;
    const replayed = (this.#replayed = this.#replayed.then(async () => {
      const divergedAt = await this.peer.call('replay', more, time, await unpacked);
      this.divergedAt ??= divergedAt;
    }));
    await replayed;
    this.isReplaying = replayed !== this.#replayed;
  }

  /** For the live worker, if its build `hasKeyframes`. It is sent `keyframe` only if it has no nearer one. */
  async rewind(time: number, entries: number, keyframe: PackedKeyframe | undefined): Promise<void> {
    this.target = time;
    const isNearer = keyframe && keyframe.time > (await this.peer.call('keyframeBefore', time));
    const from = isNearer ? await unpackKeyframe(keyframe) : undefined;
    this.divergedAt = await this.peer.call('rewind', time, entries, from);
  }

  /** Waits for `reply`, but gives up once the worker has sent nothing for `ms`. */
  async unlessSilent(ms: number, reply: Promise<void>): Promise<void> {
    const replied = reply.then(() => true);
    const timeout = (): Promise<boolean> => new Promise((resolve) => setTimeout(resolve, ms, false));
    while (!(await Promise.race([replied, timeout()])))
      if (performance.now() - this.lastMessageAt >= ms) return;
  }

  /** Ends its run, but leaves the worker to the next one, which then finds the code loaded and compiled. */
  async handOver(): Promise<void> {
    const stopped = this.peer.call('setSpeed', 0).then(
      () => true,
      () => false,
    );
    this.#isHandingOver = true;
    const timeout = new Promise((resolve) => setTimeout(resolve, HAND_OVER_MS, false));
    if ((await Promise.race([stopped, timeout])) && this.#worker !== null) {
      keepIdle(this.#worker);
      this.#worker = null;
    }
    this.end();
  }

  end(reason = namedError('AbortError', 'The game was closed.')): void {
    this.#ended ??= reason;
    this.#worker?.terminate();
    this.#worker = null;
    this.peer.abandon(reason);
  }
}
