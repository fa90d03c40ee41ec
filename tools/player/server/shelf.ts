import { DEVICES } from '#devices/index';
import type { Installed } from '#driver/session/program';
import { chooseDevice } from '#inspect/choose';
import { BUILT_IN, loadMidlet } from '#tools/node/open-midlet';
import type { GameCard } from '../contracts/site';
import { gameFile } from '../site/player-files';

interface Shelved {
  /** As on the command line. */
  readonly spec: string;
  readonly card: GameCard;
  readonly content: Uint8Array;
}

function shelve(spec: string, suite: Installed): Shelved {
  return { spec, ...gameFile(suite, chooseDevice(suite, DEVICES).profile) };
}

/** The games that a server offers: the chosen one, and then Softkey's own. */
export class Shelf {
  private constructor(private games: Shelved[]) {}

  static async around(spec: string, suite: Installed): Promise<Shelf> {
    const first = shelve(spec, suite);
    // The chosen game does not depend on the others, so one that cannot be read is only left out.
    const loaded = await Promise.allSettled(
      BUILT_IN.map(async (name) => shelve(name, await loadMidlet(name))),
    );
    const others = loaded.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
    return new Shelf([first, ...others.filter(({ card }) => card.id !== first.card.id)]);
  }

  get cards(): GameCard[] {
    return this.games.map(({ card }) => card);
  }

  /** Takes a new build of the chosen game, and says whether it differs. It keeps its id under a new name. */
  update(suite: Installed): boolean {
    const [{ spec, card }, ...others] = this.games;
    const built = shelve(spec, suite);
    this.games = [{ ...built, card: { ...built.card, id: card.id } }, ...others];
    return built.card.file !== card.file;
  }

  contentOf(file: string): Uint8Array | undefined {
    return this.games.find(({ card }) => card.file === file)?.content;
  }

  specOf(id: string): string | undefined {
    return this.games.find(({ card }) => card.id === id)?.spec;
  }
}
