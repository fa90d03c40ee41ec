// What `softkey/test` and its worker thread say to each other. The emulator runs in the worker, because a
// test runner's sandbox makes globals slow and because an untrusted script locks the realm that it runs in.
import type { Installed } from '#driver/session/program';
import type { Settings } from '#driver/session/settings';
import type { Written, WrittenStep } from '#driver/steps/steps';
import type { AnswerRequest } from '#kernel/canned-reply';
import type { Readings } from './readings';
import type { NumberedReply, Reply } from './servers';

export interface PhoneOptions extends Settings {
  /** A handset's id, or the path of a profile. The default is one that suits the midlet. */
  readonly device?: string;
  /** Multiplies the handset's speed. With `ideal`, only drawing and waiting take time. */
  readonly cpu?: number | 'ideal';
  /** Which midlet of a suite. */
  readonly entry?: string;
  /** A folder in which record stores persist. By default they stay in memory. */
  readonly data?: string;
  /** A file from `softkey saves export` to start from. */
  readonly saves?: string;
  /** A save state to start from. It decides the handset, its settings and its saves. */
  readonly state?: string;
  /** Replies that are in place before the midlet starts. */
  readonly replies?: readonly Reply[];
  /** A HAR file that answers requests from the start. */
  readonly replay?: string;
  /** Waits for a debugger on this port of loopback. True stands for 5005 with Java, and for 9229 with TypeScript. */
  readonly debug?: number | boolean;
}

export interface RunOptions {
  readonly seed?: number;
  /** The phone's date at launch, such as `2007-06-15T12:00`. */
  readonly date?: string;
  /** By default an uncaught exception in a midlet rejects the step. With this, it only shows in `errors`. */
  readonly allowErrors?: boolean;
}

export interface Opening {
  readonly phones: readonly (Omit<PhoneOptions, 'replies'> & {
    readonly midlet: string;
    readonly name?: string;
    readonly replies?: readonly NumberedReply[];
  })[];
  readonly options: RunOptions;
}

export type Request =
  | ({ readonly kind: 'open' } & Opening)
  | { readonly kind: 'steps'; readonly phone: number; readonly steps: readonly WrittenStep[] }
  | ({ readonly kind: 'reply'; readonly phone: number } & NumberedReply)
  | { readonly kind: 'reading'; readonly phone: number; readonly name: keyof Readings }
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
      readonly mask?: Exclude<Written<'screenshot'>, string | number>['mask'];
      readonly update: 'none' | 'new' | 'all';
    };

/** Plain values travel as JSON, so that they arrive as objects of the test's own realm. */
export type Value = { readonly json?: string; readonly bytes?: ArrayBufferView };

export interface WorkerSide {
  handle(request: Request): Promise<Value>;
}

export interface LoadedMidlet {
  readonly suite: Installed;
  /** The files whose change would change the suite. */
  readonly sources: readonly string[];
}

/** The phones of one `launch`, wherever they run. */
export interface OpenRun extends WorkerSide {
  /** Later requests fail, and give this reason. */
  close(because: string): Promise<void>;
}

export interface TestSide {
  /** Calls one of the test's functions, and gives its answer as a `reply` step would write it. */
  answer(request: AnswerRequest): Promise<object>;
}
