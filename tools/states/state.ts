import type { Input } from '#driver/session/input';
import type { Installed } from '#driver/session/program';
import type { HostRequest, Profile, StorageKey } from '#kernel';
import { MANIFEST, SCRIPT_ATTRIBUTE } from '#suite/names';
import type { Suite } from '#suite/suite';
import { type Stores, sameBytes, storagePrefixOf } from './stores';

// The player stores these and sends them to the workers of earlier releases. Add to them, and change nothing.

export interface PhoneSetup {
  readonly suite: Installed;
  readonly profile: Profile;
  readonly entry: string | undefined;
}

export interface Setup {
  readonly phones: readonly PhoneSetup[];
  readonly seed: number;
  /** Undefined for the date of a headless run. */
  readonly epoch: number | undefined;
  readonly cpu: number;
  readonly network: boolean;
}

/** One entry of a run's history. A run up to some time is its setup, its stores and the entries up to that time. */
export type HistoryEntry = { readonly time: number } & (
  | { readonly phone: number; readonly input: Input }
  | { readonly answer: unknown }
  | { readonly hashes: readonly string[] }
);

/** All that a replay needs to reach a moment of a run, and to tell whether it has. */
export interface State {
  readonly setup: Setup;
  /** The saves that the run has looked at: as it found them, and as it left them. */
  readonly start: Stores;
  readonly end: Stores;
  readonly history: readonly HistoryEntry[];
}

/** A state as a file holds it. */
export interface LabelledState extends State {
  /** Phone time. */
  readonly time: number;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  readonly name?: string;
  /** The first phone's screen, as the data URL of a PNG. */
  readonly picture: string;
}

export const STATE_ENDING = '.softkey-state';

/** What a run that once had the network is told without it. Every connection fails. */
export function offlineAnswerTo({ kind }: HostRequest): unknown {
  return kind === 'poll' ? [{ type: 'failed', message: 'The network is off' }] : null;
}

/** Saves and states belong to a game by its name and vendor, so that they outlast an update. */
export function isSameGame(a: Pick<Suite, 'name' | 'vendor'>, b: Pick<Suite, 'name' | 'vendor'>): boolean {
  return a.name === b.name && a.vendor === b.vendor;
}

/** The prefixes of what each phone keeps for its game alone: its record stores, or its push registrations too. */
export function ownSavesOf({ phones }: Setup, kinds = ['stores', 'push']): StorageKey[] {
  return phones.flatMap(({ suite }, phone) =>
    kinds.map((kind) => [...storagePrefixOf(phone), kind, suite.vendor, suite.name]),
  );
}

/** Whether two suites hold the same code and resources, whatever their other attributes. */
export function isSameBuild(a: Suite, b: Suite): boolean {
  const [own, other] = [a, b].map(({ files }) => [...files].filter(([name]) => name !== MANIFEST));
  return (
    a.attributes.get(SCRIPT_ATTRIBUTE) === b.attributes.get(SCRIPT_ATTRIBUTE) &&
    own.length === other.length &&
    own.every(([name, bytes]) => sameBytes(bytes, b.files.get(name) ?? null))
  );
}
