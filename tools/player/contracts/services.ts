import type { TimedInput } from '#driver/session/input';
import type { HostRequest, Profile } from '#kernel';
import type { Bundle } from '#suite/open';
import type { GameSummary } from './site';
import type { PlayerStorage } from './storage';

/** A screen that the flow must show. */
export interface RecordedShot {
  readonly time: number;
  readonly phone: number;
  readonly rgba: Uint8ClampedArray;
}

export interface RecordedFlow {
  readonly name: string;
  readonly gameId: string;
  /** The files of a game that was dropped on the page. */
  readonly bundle: Bundle | undefined;
  readonly profiles: readonly Profile[];
  readonly entry: string | undefined;
  readonly seed: number;
  readonly cpu: number;
  readonly log: readonly TimedInput[];
  /** In order of time. The last ends the flow. */
  readonly shots: readonly RecordedShot[];
}

/** What `softkey run` does for its page. */
export interface ServerServices extends PlayerStorage {
  /** Keeps these files of the player through upgrades, and drops the kept ones that are not named. */
  keepFiles(names: readonly string[]): Promise<void>;
  print(text: string, stream: 'out' | 'err'): void;
  ask(request: HostRequest): Promise<unknown>;
  /** Returns the path of the flow. */
  writeFlow(flow: RecordedFlow): Promise<string>;
}

/** What the server tells its pages. */
export interface ServerEvents {
  built(game: GameSummary): void;
  buildFailed(message: string): void;
}

/** Relative to the page's address. */
export const SOCKET_PATH = 'socket';
