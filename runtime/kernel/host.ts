import type { Answer, AnswerRequest } from './canned-reply';
import type { SoundEvent } from './sound';
import type { Storage } from './storage';

/** A question for the world outside the phone. It and its answer are plain data, so that they can be logged. */
export interface HostRequest {
  readonly kind: string;
}

/** What a phone does that neither shows on its screen nor sounds. */
export type Effect =
  | { kind: 'vibrate'; duration: number }
  | { kind: 'backlight'; duration: number; level?: number }
  | { kind: 'platformRequest'; url: string };

/** Bounds the host's memory that one launch of a script may take. */
export interface MemoryWatch {
  /** The host sets its first element, from another thread, when `isExceeded` should be asked. */
  readonly alarm: Int32Array;
  /** In bytes. */
  readonly limit: number;
  isExceeded(): boolean;
}

/** All that a phone needs from the program that runs it. */
export interface Host {
  readonly storage: Storage;
  /** Takes what the midlet prints. */
  print(text: string, stream: 'out' | 'err'): void;
  /** A file under the product's `assets` folder, such as a large font. */
  readonly asset: (name: string) => Uint8Array;
  /** Absent when nobody listens, so that no sound is decoded. */
  sound?(event: SoundEvent): void;
  effect?(effect: Effect): void;
  /** Absent where the host cannot measure its memory, as in a browser. */
  watchMemory?(): MemoryWatch;
  /** Told the size of each image that the midlet makes or decodes. */
  image?(width: number, height: number): void;
  /** Takes each uncaught exception that comes after the ones that `Phone.errors` has room for. */
  furtherError?(error: { readonly message: string; readonly stack: string }): void;
  /** The network. Absent when it is off. Phone time stands still until the answer comes. */
  ask?(request: HostRequest): Promise<unknown>;
  /** Calls a test's function that stands in for a server. Phone time stands still for it too. */
  answer?(request: AnswerRequest): Promise<Answer>;
}

/** The installed suite, as a running midlet sees it. */
export interface Resources {
  /** The JAD's and the manifest's attributes, merged. */
  readonly attributes: ReadonlyMap<string, string>;
  /** The JAR's files by name, without a leading slash. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** The JAR's files that cannot be read, which are not among `files`, each with the reason. */
  readonly unreadable?: ReadonlyMap<string, string>;
  /** A fingerprint of the key that signed the suite, or null. */
  readonly signer: string | null;
  readonly trusted: boolean;
}
