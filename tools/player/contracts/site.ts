import type { Settings } from '#driver/session/settings';
import type { Step } from '#driver/steps/steps';
import type { Profile } from '#kernel';

/** One build of the runtime. Its files are named by their content, so builds can lie side by side. */
export interface WorkerBuild {
  readonly entry: string;
  readonly files: readonly string[];
  /** The file of each asset, by the name that the runtime asks for. */
  readonly assets: Readonly<Record<string, string>>;
  /** Whether it can capture a Java midlet, and rewind by itself. That of 0.1 cannot. */
  readonly hasKeyframes?: boolean;
}

/** What `bundlePlayer` made. The files lie in the folder `FILES`. */
export interface PlayerBuild {
  readonly script: string;
  /** The files that `script` needs before it can run. */
  readonly imports: readonly string[];
  readonly style: string;
  /** The text of an SVG. */
  readonly icon: string;
  /** The text of a script that needs an `OfflineList` before it. */
  readonly serviceWorker: string;
  readonly pageFiles: readonly string[];
  readonly worker: WorkerBuild;
}

/** What the library shows of a game without opening it. */
export interface GameSummary {
  readonly id: string;
  readonly name: string;
  readonly vendor: string;
  readonly version: string;
  /** A data URL. */
  readonly icon: string | null;
  readonly entries: readonly string[];
  /** The handset that suits it, which may have been given a larger heap or screen for its sake. */
  readonly profile: Profile;
  /** Why that handset was chosen. Release 0.1 stored none. */
  readonly reasons?: readonly string[];
  /** Set while the choice of handset still awaits trial runs. */
  readonly needsTrial?: boolean;
  /** The JAR of a dropped game, by which the library knows it again. Release 0.1 did not note it. */
  readonly jar?: { readonly name: string; readonly size: number };
  /** The id of the handset that a second phone starts as. */
  readonly partner: string;
  /** The file of a game that comes with the site. A dropped game lies in storage and has none. */
  readonly file?: string;
}

/** What `--steps` said, with the pictures that it looks for, in base64 by file name. */
export interface FirstSteps {
  readonly steps: readonly Step[];
  readonly images: Readonly<Record<string, string>>;
}

/** What the user has chosen for one game. */
export interface GameSettings extends Settings {
  readonly device?: string;
  readonly cpu?: number;
  readonly entry?: string;
  /** The handset of a second phone that runs the same game. */
  readonly secondDevice?: string;
  /** What the gamepad's directions press. */
  readonly directions?: 'arrows' | 'digits';
}

/** The options of `softkey run`. They hold for the game that the page opens on. */
export interface FirstRun {
  readonly settings?: GameSettings;
  readonly seed?: number;
  readonly date?: number;
  readonly steps?: FirstSteps;
  readonly network?: boolean;
  readonly debug?: boolean;
}

/** The games that come with a site. Under `softkey run` this changes with each build. */
export interface Catalogue {
  readonly games: readonly GameSummary[];
  /** The id of the game that the page opens on. With null it opens on the library. */
  readonly opens: string | null;
  /** Why the game on the command line could not be built. */
  readonly buildError: string | null;
}

/** All that the page knows when it loads. */
export interface Site extends Catalogue {
  /** Whether `softkey run` is behind the page. */
  readonly served: boolean;
  /** Stands for the server's release and options. A page whose server comes back with others loads again. */
  readonly launch?: string;
  /** When the server started, in milliseconds since 1970. */
  readonly startedAt?: number;
  readonly firstRun: FirstRun;
  readonly devices: readonly Profile[];
  readonly worker: WorkerBuild;
}

export const FILES = 'files';

/** What a static site's service worker keeps, as names in `FILES`. */
export interface OfflineList {
  /** Changes with the page, so that a browser installs the site again. */
  readonly version: string;
  readonly needed: readonly string[];
  /** Kept once they have been used. */
  readonly optional: readonly string[];
}
