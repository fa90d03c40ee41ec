import type { Installed } from '#driver/session/program';
import { type Settings, suiteWith } from '#driver/session/settings';
import { choiceFor } from '#tools/node/open-device';
import { BUILT_IN, loadMidlet } from '#tools/node/open-midlet';
import type { Catalogue } from '../contracts/site';
import { type GameFile, gameFile } from '../site/player-files';

export interface ServedGame extends GameFile {
  /** As on the command line. */
  readonly spec: string;
  readonly hash: string;
}

/** A page may still ask for a build that has been replaced since it heard of it. */
const KEPT_BUILDS = 4;

async function servedGame(spec: string, suite: Installed, settings: Settings = {}): Promise<ServedGame> {
  // The page sets the attributes itself, but they count as evidence for the handset.
  return { spec, hash: suite.hash, ...gameFile(suite, await choiceFor(suiteWith(suite, settings))) };
}

/** The games that a server offers: the one on the command line, once it has been built, and Softkey's own. */
export class ServedGames {
  /** Of the chosen game, newest first. */
  #builds: ServedGame[] = [];
  #buildError: string | null = null;

  private constructor(
    private readonly spec: string,
    private readonly builtIn: readonly ServedGame[],
  ) {}

  static async load(spec: string): Promise<ServedGames> {
    // The chosen game does not depend on the others, so one that cannot be read is only left out.
    const loaded = await Promise.allSettled(
      BUILT_IN.filter((name) => name !== spec).map(async (name) => servedGame(name, await loadMidlet(name))),
    );
    return new ServedGames(
      spec,
      loaded.flatMap((result) => (result.status === 'fulfilled' ? result.value : [])),
    );
  }

  get #chosen(): ServedGame | undefined {
    return this.#builds.at(0);
  }

  get all(): ServedGame[] {
    const chosen = this.#chosen;
    return [chosen ?? [], this.builtIn.filter(({ summary }) => summary.id !== chosen?.summary.id)].flat();
  }

  get catalogue(): Catalogue {
    const games = this.all.map(({ summary }) => summary);
    return { games, opens: this.#chosen?.summary.id ?? null, buildError: this.#buildError };
  }

  contentOf(file: string): ServedGame['content'] | undefined {
    return [...this.#builds, ...this.builtIn].find(({ summary }) => summary.file === file)?.content;
  }

  /** Takes a build of the chosen game. It keeps its id under a new name. */
  async update(suite: Installed, settings: Settings): Promise<void> {
    this.#buildError = null;
    if (suite.hash === this.#chosen?.hash) return;
    const built = await servedGame(this.spec, suite, settings);
    const id = this.#chosen?.summary.id ?? built.summary.id;
    this.#builds = [{ ...built, summary: { ...built.summary, id } }, ...this.#builds].slice(0, KEPT_BUILDS);
  }

  fail(buildError: string): void {
    this.#buildError = buildError;
  }
}
