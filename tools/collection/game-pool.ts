import { formatDuration } from '#driver/steps/units';
import { JobWorker } from '#tools/node/job-worker';
import { messageOf } from '#tools/rpc/peer';
import { type PlaySettings, type Played, unplayed } from './game';
import type { GameJobs } from './game-worker';
import { hashOfJar } from './identity';
import { join } from 'node:path';

/** A thread is replaced after so many games, which gives back whatever they have left in its heap. */
const GAMES_PER_THREAD = 25;

/** A worker thread that plays one game at a time. A game that hangs or kills it fails, and the next gets a new one. */
export class GameWorker extends JobWorker<GameJobs> {
  #games = 0;

  constructor() {
    super('games');
  }

  async play(folder: string, file: string, settings: PlaySettings, timeout: number): Promise<Played> {
    if (++this.#games % GAMES_PER_THREAD === 0) await this.close();
    try {
      return await this.run(timeout, 'play', folder, file, settings);
    } catch (error) {
      await this.close();
      const cause =
        (error as Error).name === 'TimeoutError'
          ? `The game took more than ${formatDuration(timeout)} of real time. --timeout allows more.`
          : `Softkey itself failed on this game: ${messageOf(error)}`;
      return { game: { ...unplayed(file, 'failed', cause), hash: hashOfJar(join(folder, file)) }, pngs: {} };
    }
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
