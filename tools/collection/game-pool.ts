import { formatDuration } from '#driver/steps/units';
import { JobWorker } from '#tools/node/job-worker';
import { SCRIPT_CRASH } from '#tools/node/scripts/process';
import { messageOf } from '#tools/rpc/peer';
import { type PlaySettings, type Played, unplayed } from './game';
import type { GameJobs } from './game-worker';
import { hashOfJar } from './identity';
import { join } from 'node:path';

/** A thread is replaced after so many games, which gives back whatever they have left in its heap. */
const GAMES_PER_THREAD = 25;

function causeOf(error: Error, timeout: number): string {
  if (error.name === SCRIPT_CRASH) return error.message;
  return error.name === 'TimeoutError'
    ? `The game took more than ${formatDuration(timeout)} of real time. --timeout allows more.`
    : `Softkey itself failed on this game: ${messageOf(error)}`;
}

/** A worker that plays one game at a time. A game that hangs or kills it fails, and the next gets a new one. */
export class GameWorker extends JobWorker<GameJobs> {
  #games = 0;
  #scripts: JobWorker<GameJobs> | undefined;

  constructor() {
    super('games');
  }

  async play(folder: string, file: string, settings: PlaySettings, timeout: number): Promise<Played> {
    if (++this.#games % GAMES_PER_THREAD === 0) await this.close();
    try {
      const played = await this.run(timeout, 'play', folder, file, settings);
      if (played !== null) return played;
      this.#scripts ??= new JobWorker('games', { forScripts: true });
      return (await this.#scripts.run(timeout, 'play', folder, file, settings))!;
    } catch (error) {
      await this.close();
      const cause = causeOf(error as Error, timeout);
      return { game: { ...unplayed(file, 'failed', cause), hash: hashOfJar(join(folder, file)) }, pngs: {} };
    }
  }

  override async close(reason?: Error): Promise<void> {
    await Promise.all([super.close(reason), this.#scripts?.close(reason)]);
  }
}

/** Gives each item to the next worker that is free. The first error ends the work, and is thrown. */
export async function shareOut<T>(
  items: readonly T[],
  workers: readonly GameWorker[],
  work: (item: T, worker: GameWorker) => Promise<void>,
): Promise<void> {
  let next = 0;
  const drain = async (worker: GameWorker): Promise<void> => {
    while (next < items.length) await work(items[next++], worker);
  };
  await Promise.all(workers.map(drain)).finally(() => (next = items.length));
}
