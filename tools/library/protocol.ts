// What `softkey/test` and its worker thread say to each other. The emulator runs in the worker, because a
// test runner's sandbox makes globals slow and because an untrusted script locks the realm that it runs in.
import type { Settings } from '#driver/session/settings';
import type { WrittenStep, Written } from '#driver/steps/steps';

export interface PhoneOptions extends Settings {
  /** A handset's id, or the path of a profile. The default is one that suits the midlet. */
  readonly device?: string;
  /** Multiplies the handset's speed. */
  readonly cpu?: number;
  /** Which midlet of a suite. */
  readonly entry?: string;
  /** A folder in which record stores persist. By default they stay in memory. */
  readonly data?: string;
  /** A file from `softkey saves export` to start from. */
  readonly saves?: string;
  /** Canned HTTP replies, in place before the midlet starts. */
  readonly replies?: readonly Written<'reply'>[];
}

export interface RunOptions {
  readonly seed?: number;
  /** The phone's date at launch, such as `2007-06-15T12:00`. */
  readonly date?: string;
  /** By default an uncaught exception in a midlet rejects the step. With this, it only shows in `errors`. */
  readonly allowErrors?: boolean;
}

export interface Opening {
  readonly phones: readonly (PhoneOptions & { readonly midlet: string; readonly name?: string })[];
  readonly options: RunOptions;
}

export type Request =
  | ({ readonly kind: 'open' } & Opening)
  | { readonly kind: 'steps'; readonly phone: number; readonly steps: readonly WrittenStep[] }
  | { readonly kind: 'close' }
  | {
      readonly kind: 'report' | 'text' | 'png' | 'pixels' | 'output' | 'time' | 'flow';
      readonly phone: number;
    }
  | {
      readonly kind: 'compare';
      readonly phone: number;
      readonly path: string;
      readonly evidence: string;
      readonly update: 'none' | 'new' | 'all';
    };

/** Plain values travel as JSON, so that they arrive as objects of the test's own realm. */
export type Value = { readonly json?: string; readonly bytes?: ArrayBufferView };

export interface WorkerSide {
  handle(request: Request): Promise<Value>;
}
