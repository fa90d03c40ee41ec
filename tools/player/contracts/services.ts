import type { TimedInput } from '#driver/session/input';
import type { Settings } from '#driver/session/settings';
import type { HostRequest, Profile } from '#kernel';
import type { Bundle } from '#suite/open';
import type { Catalogue } from './site';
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
  /** Whether a handset has used the room to grow that a chosen one has. */
  readonly hasGrown: boolean;
  readonly settings: Settings;
  readonly entry: string | undefined;
  readonly seed: number;
  readonly cpu: number;
  readonly log: readonly TimedInput[];
  readonly shots: readonly RecordedShot[];
  /** The phone time at which the flow ends. */
  readonly until: number;
}

/** What `softkey run` does for its page. */
export interface ServerServices extends PlayerStorage {
  /** Keeps these files of the player through upgrades, and drops the kept ones that are not named. */
  keepFiles(names: readonly string[]): Promise<void>;
  print(text: string, stream: 'out' | 'err'): void;
  ask(request: HostRequest): Promise<unknown>;
  /** Returns the command that runs the flow. */
  writeFlow(flow: RecordedFlow): Promise<string>;
}

/** What the server tells its pages. */
export interface ServerEvents {
  /** Sent when a page connects, and after each build. `launch` is as in `Site`. */
  serves(launch: string, catalogue: Catalogue): void;
}

/** Relative to the page's address. */
export const SOCKET_PATH = 'socket';
