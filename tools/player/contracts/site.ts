import type { Step } from '#driver/steps/steps';
import type { Profile } from '#kernel';

/** One build of the runtime. Its files are named by their content, so builds can lie side by side. */
export interface WorkerBuild {
  readonly entry: string;
  readonly files: readonly string[];
  /** The file of each asset, by the name that the runtime asks for. */
  readonly assets: Readonly<Record<string, string>>;
}

/** What `bundlePlayer` made. The files lie in the folder `FILES`. */
export interface PlayerBuild {
  readonly script: string;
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

/** The options of `softkey run` or `softkey pack --web`. They hold for the first game. */
export interface FirstRun {
  readonly device?: string;
  readonly cpu?: number;
  readonly entry?: string;
  readonly seed?: number;
  readonly date?: number;
  readonly steps?: FirstSteps;
  readonly network?: boolean;
}

/** All that the page knows when it loads. */
export interface Site {
  /** Whether `softkey run` is behind the page. */
  readonly served: boolean;
  /** The page opens on the first one. */
  readonly games: readonly GameSummary[];
  readonly firstRun: FirstRun;
  readonly devices: readonly Profile[];
  readonly worker: WorkerBuild;
  readonly buildError: string | null;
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
