import { DEVICES } from '#devices/index';
import type { Installed } from '#driver/session/program';
import { chooseDevice } from '#inspect/choose';
import { BUILT_IN, loadMidlet } from '#tools/node/open-midlet';
import type { GameSummary } from '../contracts/site';
import { gameFile } from '../site/player-files';

interface ServedGame {
  /** As on the command line. */
  readonly spec: string;
  readonly summary: GameSummary;
  readonly content: Uint8Array;
}

function servedGame(spec: string, suite: Installed): ServedGame {
  return { spec, ...gameFile(suite, chooseDevice(suite, DEVICES).profile) };
}

/** The games that a server offers: the chosen one, and then Softkey's own. */
export class ServedGames {
  private constructor(private games: ServedGame[]) {}

  static async load(spec: string, suite: Installed): Promise<ServedGames> {
    const first = servedGame(spec, suite);
    // The chosen game does not depend on the others, so one that cannot be read is only left out.
    const loaded = await Promise.allSettled(
      BUILT_IN.map(async (name) => servedGame(name, await loadMidlet(name))),
    );
    const others = loaded.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
    return new ServedGames([first, ...others.filter(({ summary }) => summary.id !== first.summary.id)]);
  }

  get summaries(): GameSummary[] {
    return this.games.map(({ summary }) => summary);
  }

  /** Takes a new build of the chosen game, and says whether it differs. It keeps its id under a new name. */
  update(suite: Installed): boolean {
    const [{ spec, summary }, ...others] = this.games;
    const built = servedGame(spec, suite);
    this.games = [{ ...built, summary: { ...built.summary, id: summary.id } }, ...others];
    return built.summary.file !== summary.file;
  }

  contentOf(file: string): Uint8Array | undefined {
    return this.games.find(({ summary }) => summary.file === file)?.content;
  }

  specOf(id: string): string | undefined {
    return this.games.find(({ summary }) => summary.id === id)?.spec;
  }
}
