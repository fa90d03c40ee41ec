import type { HostRequest } from '#kernel';
import type { GameCard } from './site';
import type { Vault } from './vault';

export interface RecordedPhone {
  readonly game: GameCard;
  readonly device: string;
  readonly entry: string | undefined;
}

export interface RecordedShot {
  readonly name: string;
  readonly phone: number;
  readonly png: Uint8Array;
}

export interface RecordedFlow {
  readonly name: string;
  readonly phones: readonly RecordedPhone[];
  readonly seed: number;
  readonly cpu: number;
  readonly steps: readonly unknown[];
  readonly shots: readonly RecordedShot[];
}

/** What `softkey run` does for its page. */
export interface ServerServices extends Vault {
  /** Keeps these files of the player through upgrades, and drops the kept ones that are not named. */
  keepFiles(names: readonly string[]): Promise<void>;
  ask(request: HostRequest): Promise<unknown>;
  /** Returns the path of the flow. */
  writeFlow(flow: RecordedFlow): Promise<string>;
}

/** What the server tells its pages. */
export interface ServerNews {
  built(game: GameCard): void;
  buildFailed(message: string): void;
}

export const SOCKET_PATH = '/socket';
