// The threads on which the monkey plays.
import type { MessagePort } from 'node:worker_threads';
import { type Player, PlayerLost } from '#driver/monkey/episode';
import { EpisodePlayer, type Launcher } from '#driver/monkey/episode-player';
import type { Installed } from '#driver/session/program';
import type { SessionSetup } from '#driver/session/session';
import type { Profile } from '#kernel';
import { JobWorker, serveJobs } from './job-worker';
import { nodeHost } from './node-host';
import { countingGuard, scriptGuard, stallLimit, watchProgress } from './script-guard';

/** A thread takes about this long to start and warm up, so a run that ends sooner is better off with one. */
const ALONE_MS = 1000;

/** What the monkey plays. It is plain data. */
export interface Target {
  readonly suite: Installed;
  readonly profile: Profile;
  readonly entry?: string;
  readonly seed?: number;
}

interface MonkeyJobs extends Player {
  prepare(target: Target, progress: Int32Array | null): void;
}

function launcherOf({ suite, profile, entry, seed }: Target, guard: SessionSetup['guard']): Launcher {
  return (coverage) => ({
    phones: [{ suite, profile, entry, coverage, host: nodeHost({ print() {} }) }],
    seed,
    guard,
  });
}

/** Worker threads, which are started as the search opens lanes for them. */
export class MonkeyPlayers {
  readonly #players: Player[] = [];
  readonly #closers: (() => Promise<void>)[] = [];
  readonly #began = performance.now();
  /** Once a script has stuck in a worker, this thread plays on under a guard that is slower, but names the step. */
  #guarded: Player | undefined;

  constructor(
    private readonly target: Target,
    private readonly threads: number,
  ) {}

  playerFor(lane: number): Player {
    const index = performance.now() - this.#began < ALONE_MS ? 0 : lane % this.threads;
    return this.#guarded ?? (this.#players[index] ??= this.#startWorker());
  }

  /** Drops the episodes that are still to be played. */
  async close(): Promise<void> {
    await Promise.all(this.#closers.map((close) => close()));
  }

  #startWorker(): Player {
    const { target } = this;
    const worker = new JobWorker<MonkeyJobs>('monkey');
    const limit = stallLimit([target]);
    const progress = limit === null ? null : new Int32Array(new SharedArrayBuffer(4));
    const giveUp = (): void => {
      this.#guarded ??= new EpisodePlayer(launcherOf(target, scriptGuard([target])));
      void worker.close(new PlayerLost());
    };
    const watch = limit === null ? undefined : watchProgress(progress!, limit, giveUp);
    this.#closers.push(() => (clearInterval(watch), worker.close()));
    // If the thread cannot start, the first episode says so.
    worker.run(0, 'prepare', target, progress).catch(() => {});
    return {
      play: (episode) => worker.run(0, 'play', episode),
      examine: (finding) => worker.run(0, 'examine', finding),
    };
  }
}

/** The worker thread's side. */
export function serveEpisodes(port: MessagePort, warm: () => void): void {
  let player: Player;
  serveJobs(port, {
    prepare(target, progress) {
      player = new EpisodePlayer(launcherOf(target, progress ? countingGuard(progress) : undefined));
    },
    play: (episode) => player.play(episode).finally(warm),
    examine: (finding) => player.examine(finding),
  } satisfies MonkeyJobs);
}
