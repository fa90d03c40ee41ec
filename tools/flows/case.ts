import type { Installed } from '#driver/session/program';
import type { RequestSummary } from '#driver/session/requests';
import type { Step } from '#driver/steps/steps';
import type { Profile } from '#kernel';
import { MAX_EXPORT_BYTES } from '#suite/limits';
import { readUserFile } from '#tools/node/files';
import type { OpenState } from '#tools/states/headless/open-state';
import type { Mismatch } from './screenshot';

export interface CasePhone {
  readonly name?: string;
  readonly suite: Installed;
  readonly profile: Profile;
  readonly cpu?: number;
  readonly entry?: string;
  /** An exported file to start from. */
  readonly saves?: { readonly path: string; readonly bytes: Uint8Array };
}

export function savesAt(path: string): CasePhone['saves'] {
  return { path, bytes: readUserFile(path, MAX_EXPORT_BYTES) };
}

/** One flow on one handset, or on its set of phones. Plain data. */
export interface Case {
  /** The flow's path. */
  readonly flow: string;
  /** The flow's name for its screenshots. */
  readonly id: string;
  readonly device: string;
  /** Each is played in turn against the same screenshots. There are several when a flow lists several midlets. */
  readonly builds: readonly {
    readonly midlet: string;
    readonly phones: readonly CasePhone[];
    readonly state?: OpenState;
  }[];
  readonly steps: readonly Step[];
  readonly seed?: number;
  readonly epoch?: number;
  readonly update: boolean;
  /** The folder for the frames of a failure. */
  readonly evidence: string;
  /** The port on which the first phone waits for a debugger, or true for the usual one. */
  readonly debug?: number | true;
  /** Why it is not run, if it is not. */
  readonly skip?: string;
}

/** The screen after a step. */
export interface FilmFrame {
  readonly step: string;
  readonly time: number;
  readonly png: Uint8Array;
}

export interface Failure {
  readonly message: string;
  /** Leads to the step in the flow. */
  readonly path: readonly (string | number)[];
  readonly pictures: Partial<Mismatch['pictures']>;
  readonly film: FilmFrame[];
}

export interface Outcome {
  readonly phoneTime: number;
  /** What the midlets printed, or the end of it. */
  readonly output: string;
  /** The connections that they tried. */
  readonly requests?: readonly RequestSummary[];
  /** The screenshots that `--update` wrote. */
  readonly written: string[];
  readonly failure?: Failure;
}

/** How a case's worker is watched. */
export interface Oversight {
  /** Told the index in `allSteps` of each step, so that it is known when the worker no longer answers. */
  atStep(index: number): void;
  /** Replaces the real time for which a script may be stuck. */
  readonly stuckLimit?: number;
}

/** The outcome of a case that could not be played to a verdict. */
export function crashed(cause: string, step?: Step): Outcome {
  const message = step?.place === undefined ? cause : `${cause}\nThe step is at ${step.place}`;
  return {
    phoneTime: 0,
    output: '',
    written: [],
    failure: { message, path: step?.path ?? [], pictures: {}, film: [] },
  };
}

export interface Result extends Outcome {
  readonly flow: string;
  readonly title: string | undefined;
  readonly device: string;
  readonly status: 'passed' | 'failed' | 'skipped';
  readonly skip?: string;
  readonly seconds: number;
  /** The file and line of the step that failed. */
  readonly location?: string;
}
