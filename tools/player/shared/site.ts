import type { Profile } from '#kernel';

/** One build of the runtime. Its files are named by their content, so builds can lie side by side. */
export interface EngineBuild {
  readonly entry: string;
  readonly files: readonly string[];
  /** The file of each asset, by the name that the runtime asks for. */
  readonly assets: Readonly<Record<string, string>>;
}

/** What `bundlePlayer` made. Every name is that of a file in the folder `files`. */
export interface PlayerBuild {
  readonly script: string;
  readonly style: string;
  readonly icon: string;
  readonly pageFiles: readonly string[];
  readonly engine: EngineBuild;
}

/** What the library shows of a game without opening it. */
export interface GameCard {
  readonly id: string;
  readonly name: string;
  readonly vendor: string;
  readonly version: string;
  /** A data URL. */
  readonly icon: string | null;
  readonly entries: readonly string[];
  /** The id of the handset that suits it. */
  readonly device: string;
  /** The file of a game that comes with the site. A dropped game lies in the vault and has none. */
  readonly file?: string;
}

/** The options of `softkey run` or `softkey pack --web`. They hold for the first game. */
export interface FirstRun {
  readonly device?: string;
  readonly cpu?: number;
  readonly entry?: string;
  readonly seed?: number;
  readonly steps?: readonly unknown[];
  readonly network?: boolean;
}

/** All that the page knows when it loads. */
export interface Site {
  /** Whether `softkey run` is behind the page. */
  readonly served: boolean;
  /** The page opens on the first one. */
  readonly games: readonly GameCard[];
  readonly firstRun: FirstRun;
  readonly devices: readonly Profile[];
  readonly engine: EngineBuild;
  readonly buildError: string | null;
}

export const FILES = 'files';
