// The threads on which the monkey plays.
import type { Player } from '#driver/monkey/episode';
import { EpisodePlayer, type Launcher } from '#driver/monkey/episode-player';
import type { Installed } from '#driver/session/program';
import type { Profile } from '#kernel';
import { JobWorker, type Port, serveJobs } from './job-worker';
import { nodeHost } from './node-host';
import { scriptGuard } from './scripts/guard';
import { hasForeignScript } from './scripts/process';

/** For about this long V8 compiles on the other cores, and a second thread would only make it do so twice. */
const ALONE_MS = 8000;

/** What the monkey plays. It is plain data. */
export interface Target {
  readonly suite: Installed;
  readonly profile: Profile;
  readonly entry?: string;
  readonly seed?: number;
}

interface MonkeyJobs extends Player {
  prepare(target: Target): void;
}

function launcherOf({ suite, profile, entry, seed }: Target): Launcher {
  const guard = scriptGuard([{ suite }]);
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

  constructor(
    private readonly target: Target,
    private readonly threads: number,
  ) {}

  playerFor(lane: number): Player {
    const index = performance.now() - this.#began < ALONE_MS ? 0 : lane % this.threads;
    return (this.#players[index] ??= this.#startWorker());
  }

  /** Drops the episodes that are still to be played. */
  async close(): Promise<void> {
    await Promise.all(this.#closers.map((close) => close()));
  }

  #startWorker(): Player {
    const { target } = this;
    const worker = new JobWorker<MonkeyJobs>('monkey', { forScripts: hasForeignScript([target]) });
    this.#closers.push(() => worker.close());
    // If the worker cannot start, the first episode says so.
    worker.run(0, 'prepare', target).catch(() => {});
    return {
      play: (episode) => worker.run(0, 'play', episode),
      examine: (finding) => worker.run(0, 'examine', finding),
    };
  }
}

/** The worker thread's side. */
export function serveEpisodes(port: Port, warm: () => void): void {
  let player: Player;
  serveJobs(port, {
    prepare(target) {
      player = new EpisodePlayer(launcherOf(target));
    },
    play: (episode) => player.play(episode).finally(warm),
    examine: (finding) => player.examine(finding),
  } satisfies MonkeyJobs);
}
