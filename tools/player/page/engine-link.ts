import type { AssetUrls, Engine, EngineListener, Happening, Setup } from '../engine/protocol';
import { Peer, namedError } from '../contracts/peer';
import type { EngineBuild } from '../contracts/site';
import type { Entry } from '../contracts/vault';
import { complain } from './notices';
import { site, urlOf } from './site';

/** An earlier engine has its own assets where they were kept, and else the present ones. */
function assetUrlsOf(build: EngineBuild): AssetUrls {
  const urls: Record<string, string[]> = {};
  for (const { assets } of new Set([build, site.engine])) {
    for (const [name, file] of Object.entries(assets)) (urls[name] ??= []).push(urlOf(file));
  }
  return urls;
}

function startWorker({ entry }: EngineBuild): Worker {
  return new Worker(urlOf(entry), { type: 'module' });
}

/** The first worker loads while the page fetches the game and its saves. */
let early: Worker | null = startWorker(site.engine);
early.onerror = () => (early = null);

function workerOf(build: EngineBuild): Worker {
  if (early === null || build.entry !== site.engine.entry) return startWorker(build);
  const worker = early;
  early = null;
  return worker;
}

/** One worker that holds one copy of a run. */
export class EngineLink {
  readonly peer: Peer<Engine>;
  /** The phone time that it has been asked to replay to. */
  target = 0;
  linesSent = 0;
  isReplaying = false;
  divergedAt: number | null = null;
  /** When it last gave a sign of life. */
  heardAt = performance.now();
  onCrash: (error: Error) => void = () => undefined;

  readonly #worker: Worker;
  #replayed: Promise<unknown>;
  #ended: Error | null = null;

  constructor(build: EngineBuild, setup: Setup, stores: readonly Entry[], listener: EngineListener) {
    const worker = (this.#worker = workerOf(build));
    this.peer = new Peer((message) => {
      if (this.#ended === null) worker.postMessage(message);
      else this.peer.abandon(this.#ended);
    }, listener);
    worker.onmessage = ({ data }) => {
      this.heardAt = performance.now();
      this.peer.receive(data).catch(complain);
    };
    worker.onerror = ({ message }) => {
      const error = new Error(message || "The player's engine could not be loaded.");
      this.end(error);
      this.onCrash(error);
    };
    this.#replayed = this.peer.call('start', setup, stores, assetUrlsOf(build));
    // The first replay reports a failed start, if there is to be one.
    this.#replayed.catch(() => undefined);
  }

  /** Replays the rest of `history` up to `time`, which is not before `target`. */
  async runTo(history: readonly Happening[], time: number): Promise<void> {
    const from = this.linesSent;
    while ((history[this.linesSent]?.time ?? Infinity) <= time) this.linesSent++;
    const more = history.slice(from, this.linesSent);
    this.target = time;
    this.isReplaying = true;
    const replayed = (this.#replayed = this.#replayed.then(async () => {
      const divergedAt = await this.peer.call('replay', more, time);
      this.divergedAt ??= divergedAt;
    }));
    await replayed;
    this.isReplaying = replayed !== this.#replayed;
  }

  end(reason = namedError('AbortError', 'The game was closed.')): void {
    this.#ended ??= reason;
    this.#worker.terminate();
    this.peer.abandon(reason);
  }
}
