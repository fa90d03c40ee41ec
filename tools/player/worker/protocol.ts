import type { Stereo } from '#audio/types';
import type { Variable } from '#driver/session/fields';
import type { Input } from '#driver/session/input';
import type { Installed } from '#driver/session/program';
import type { RequestSummary } from '#driver/session/requests';
import type { Effect, HostRequest, MidletError, MidletState, Profile, StorageKey } from '#kernel';
import type { PackedHistory } from '#tools/states/packed-history';
import type { HistoryEntry, PhoneSetup, Setup } from '#tools/states/state';
import type { Stores } from '#tools/states/stores';
import type { Keyframe } from '#tools/states/timeline';
import type { HandsetChoice } from '../contracts/game-summary';
import type { FirstSteps } from '../contracts/site';
import type { Change, Entry } from '../contracts/storage';
import type { Condition, Matches } from './field-search';

// A save state opens on the worker build that made it, so the page also talks to workers of earlier releases.
// Add to this file, and change nothing that is in it.

export type { HistoryEntry, PhoneSetup, Setup };

/** Where to look for each asset, best first. */
export type AssetUrls = Readonly<Record<string, readonly string[]>>;

export interface PhoneStatus {
  readonly state: MidletState;
  readonly acceptsText: boolean;
  readonly inRange: boolean;
  /** The factor on the handset's speed. */
  readonly cpu: number;
  /** The words on the screen, for screen readers. */
  readonly text: string;
  /** For how many milliseconds of phone time it has computed without rest and shown nothing. */
  readonly stuckFor: number;
  /** Whether a flow could check its screen now. The workers of 0.1 leave it out, and know no editing keys. */
  readonly hasScreen?: boolean;
  readonly hasGrown?: boolean;
}

export interface Status {
  readonly time: number;
  readonly phones: readonly PhoneStatus[];
  /** The prefixes of all the keys that the run has looked at. */
  readonly scope: readonly StorageKey[];
  readonly assetsUsed: readonly string[];
}

export interface Frame {
  readonly phone: number;
  readonly rgba: Uint8ClampedArray<ArrayBuffer>;
  readonly time: number;
}

export interface Inspection {
  readonly heap: number;
  /** The phone milliseconds between the frames since the last inspection. */
  readonly frameTimes: readonly number[];
  /** The frames of the last second of phone time. */
  readonly fps?: number;
  /** Its latest connections, each with what became of it. */
  readonly requests?: readonly (RequestSummary & { readonly outcome: string })[];
}

export interface FieldListing {
  /** The first ones of `size`. */
  readonly variables: readonly Variable[];
  readonly size: number;
  readonly matches: Matches | null;
}

/** One run at a time. It starts silent, may replay a history, and then goes live. */
export interface WorkerApi {
  /** With `debuggerUrl`, the first phone is debugged by way of the server. */
  start(setup: Setup, stores: readonly Entry[], assets: AssetUrls, debuggerUrl?: string): Promise<void>;
  /**
   * Goes on through `more` of a history, which may be packed for a build that `hasKeyframes`. Returns the time at
   * which the screens first differed, or null.
   */
  replay(
    more: readonly HistoryEntry[] | PackedHistory,
    until: number,
    from?: Keyframe,
  ): Promise<number | null>;
  /** Only in a build that `hasKeyframes`. It keeps so many entries of its history, and must go live again. */
  rewind(time: number, entries: number, from?: Keyframe): Promise<number | null>;
  /** The time of its nearest keyframe that is not after `time`. The launch counts as one. */
  keyframeBefore(time: number): Promise<number>;
  /** Returns what the midlets have written so far. */
  goLive(): Promise<Stores>;
  perform(steps: FirstSteps): Promise<void>;
  input(phone: number, input: Input): Promise<void>;
  /** Phone time per wall time. 0 pauses. */
  setSpeed(speed: number): Promise<void>;
  /** Null stops the mixing. */
  setSampleRate(rate: number | null, soundFont?: File | null): Promise<void>;
  /** Rejects with the reason if songs cannot play on it. */
  checkSoundFont(file: File): Promise<void>;
  stepFrame(): Promise<void>;
  /**
   * Notes the screens' hashes in the history, and reports all up to this moment before it returns. A build that
   * `hasKeyframes` gives up to so many, oldest first. The last is of this moment, if that can be captured.
   */
  checkpoint(keyframes?: number): Promise<Keyframe[] | undefined>;
  inspect(phone: number): Promise<Inspection>;
  /** Null unless the phone runs a Java midlet. With `condition`, it first narrows the search for a value. */
  listFields(
    phone: number,
    path: readonly string[],
    limit: number,
    condition?: Condition,
  ): Promise<FieldListing | null>;
  /** It goes into the history, so a replay sets it too. */
  setField(phone: number, path: readonly string[], value: string): Promise<void>;
  /** Ends the midlets as a handset would, so that they can save. */
  close(): Promise<void>;
  /** Runs a game by itself, in place of `start`, and gives the frame that looks most like its title screen. */
  findCover(phone: PhoneSetup, assets: AssetUrls): Promise<Frame | null>;
  /** Chooses a handset by trial runs, in place of `start`. */
  chooseHandset(suite: Installed, devices: readonly Profile[], assets: AssetUrls): Promise<HandsetChoice>;
  /** Answers at once, unless the worker is hung. */
  ping(): void;
}

/** What the worker tells and asks its page. */
export interface WorkerListener {
  frame(frame: Frame): void;
  /** New errors come with it, so that the page never takes a crash for an exception that play survives. */
  status(status: Status, entries: readonly HistoryEntry[], errors?: readonly MidletError[]): void;
  print(text: string, stream: 'out' | 'err'): void;
  /** From the worker of a state of 0.1. */
  error(error: MidletError): void;
  effect(effect: Effect): void;
  sound(samples: Stereo): void;
  /** The phone time that a replay has reached. */
  progress(time: number): void;
  /** Phone time waits for this. The run answers for all that lies under the `claimed` prefixes. */
  commit(claimed: readonly StorageKey[], writes: readonly Change[]): Promise<void>;
  ask(request: HostRequest): Promise<unknown>;
}
