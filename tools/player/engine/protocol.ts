import type { Effect, HostRequest, KeyName, MidletError, MidletState, Profile, StorageKey } from '#kernel';
import type { Suite } from '#suite/suite';
import type { Change, Entry } from '../shared/vault';

// A save state opens on the engine that made it, so the page also talks to engines of earlier releases.
// Add to this file, and change nothing that is in it.

export interface PhoneSetup {
  readonly suite: Suite;
  readonly profile: Profile;
  readonly entry: string | undefined;
}

export interface Setup {
  readonly phones: readonly PhoneSetup[];
  readonly seed: number;
  /** Absent for the date of a headless run. */
  readonly epoch: number | undefined;
  readonly cpu: number;
  readonly network: boolean;
}

export interface Surroundings {
  /** What the vault holds now. */
  readonly stores: readonly Entry[];
  /** Where to look for each asset, best first. */
  readonly assets: Readonly<Record<string, readonly string[]>>;
}

export type Input =
  | { kind: 'key'; key: KeyName; down: boolean }
  | { kind: 'pointer'; action: 'down' | 'drag' | 'up'; x: number; y: number }
  | { kind: 'type'; text: string }
  | { kind: 'call'; duration: number }
  | { kind: 'cpu'; factor: number }
  | { kind: 'infrared'; address: number; command: number; toggle: boolean }
  | { kind: 'range'; inRange: boolean };

/** A run up to some moment. */
export interface Snapshot {
  readonly time: number;
  /** The prefixes of all the keys that the run has looked at. The two lists of stores cover only these. */
  readonly scope: readonly StorageKey[];
  readonly startStores: readonly Entry[];
  readonly endStores: readonly Entry[];
  /** The input log and frame hashes, in a form that only the engine that made them need understand. */
  readonly history: unknown;
  readonly assetsUsed: readonly string[];
}

export interface PhoneStatus {
  readonly state: MidletState;
  readonly acceptsText: boolean;
  /** For how many milliseconds of phone time it has computed without rest and shown nothing. */
  readonly stuckFor: number;
}

export interface Status {
  readonly time: number;
  readonly phones: readonly PhoneStatus[];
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
}

export interface Engine {
  /** Starts the midlets, plays `steps`, and then waits for a speed. */
  launch(setup: Setup, surroundings: Surroundings, steps: readonly unknown[]): Promise<void>;
  /** Returns the phone time at which the replay first differed from the snapshot, or null. */
  restore(setup: Setup, surroundings: Surroundings, snapshot: Snapshot): Promise<number | null>;
  input(phone: number, input: Input): Promise<void>;
  /** Phone time per wall time. 0 pauses. */
  setSpeed(speed: number): void;
  /** Null stops the mixing. */
  setSampleRate(rate: number | null): void;
  stepFrame(): Promise<void>;
  rewindTo(time: number): Promise<void>;
  snapshot(): Promise<Snapshot>;
  inspect(phone: number): Promise<Inspection>;
  /** What the phones have stored, committed or not. */
  stores(): Promise<Entry[]>;
  /** The flow steps since the last call, and the frames that they lead to. */
  takeSteps(): Promise<{ steps: unknown[]; frames: Frame[] }>;
}

/** What the engine tells and asks its page. */
export interface EngineListener {
  frame(frame: Frame): void;
  status(status: Status): void;
  print(phone: number, text: string, stream: 'out' | 'err'): void;
  error(phone: number, error: MidletError): void;
  effect(effect: Effect): void;
  /** One array for each channel. */
  sound(samples: Float32Array<ArrayBuffer>[]): void;
  /** How far a replay has come, from 0 to 1. */
  progress(fraction: number): void;
  /** Phone time waits for this. */
  commit(changes: Change[]): Promise<void>;
  ask(request: HostRequest): Promise<unknown>;
}
