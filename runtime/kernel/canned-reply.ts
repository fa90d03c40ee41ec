// What a test supplies in place of a server. All of it is plain data.
import type { Header } from './network';

/** A text, which is sent as UTF-8, or bytes. */
export type Bytes = string | readonly number[] | { readonly base64: string };

/** One thing that the server of a socket does. `wait` is in milliseconds. */
export type Turn =
  | { readonly send: Bytes }
  | { readonly expect: Bytes }
  | { readonly read: number | 'any' }
  | { readonly wait: number }
  | { readonly error: string }
  | 'close';

export interface Answer {
  readonly status?: number;
  readonly message?: string;
  readonly headers?: Readonly<Record<string, string | readonly string[]>>;
  readonly body?: Bytes;
  /** Milliseconds until the answer begins. */
  readonly delay?: number;
  /** Makes the connection fail with this message. */
  readonly error?: string;
  /** From a function that serves a socket: closes it after the body. */
  readonly close?: boolean;
}

/** An answer with the requests that get it. A `*` in `url` stands for any text. */
export interface CannedReply extends Answer {
  readonly url: string;
  readonly method?: string;
  /** What the request's body must hold. */
  readonly whenSent?: Bytes;
  /** How many more requests it answers. Without it there is no end. */
  readonly times?: number;
  readonly conversation?: readonly Turn[];
  /** The number under which `Host.answer` knows the test's function that gives the answer. */
  readonly handler?: number;
}

/** What a test's function is asked. `sent` has one character for each byte. */
export interface AnswerRequest {
  readonly kind: 'answer';
  readonly handler: number;
  readonly url: string;
  readonly method: string | undefined;
  readonly headers: readonly Header[];
  readonly sent: string;
}
