// A test's own functions in place of servers. They run in the test's thread, while phone time stands still.
import type { Duration, Written } from '#driver/steps/steps';
import type { AnswerRequest } from '#kernel/canned-reply';
import type { Header } from '#kernel/network';

/** What a midlet sent. */
export interface Sent {
  readonly url: string;
  readonly method?: string;
  /** By their names in small letters. */
  readonly headers: Record<string, string>;
  /** As UTF-8. */
  readonly body: string;
  readonly bytes: Uint8Array;
}

export interface ServerAnswer {
  readonly status?: number;
  readonly headers?: Record<string, string | string[]>;
  readonly body?: string | ArrayLike<number>;
  readonly delay?: Duration;
  /** Makes the connection fail with this message. */
  readonly error?: string;
  /** Closes a socket after the body. */
  readonly close?: boolean;
}

type Returned = ServerAnswer | ServerAnswer['body'] | void;

/** It is called for each HTTP request or datagram, and for a socket when it opens and at each piece of data. */
export type Server = (request: Sent) => Returned | Promise<Returned>;

/** A `reply` step, or a function with the requests that it answers. */
export type Reply =
  | Written<'reply'>
  | (Pick<Written<'reply'>, 'url' | 'method' | 'whenSent' | 'times' | 'delay'> & { readonly answer: Server });

/** A reply on its way to the worker, with its function as a number. */
export interface NumberedReply {
  readonly reply: Written<'reply'>;
  readonly handler?: number;
}

export function bytesOfText(data: string): Uint8Array {
  return Uint8Array.from(Buffer.from(data, 'latin1'));
}

export function contentOf(
  headers: readonly Header[],
  sent: string,
): Pick<Sent, 'headers' | 'body' | 'bytes'> {
  return {
    headers: Object.fromEntries(headers.map(([name, value]) => [name.toLowerCase(), value])),
    body: Buffer.from(sent, 'latin1').toString(),
    bytes: bytesOfText(sent),
  };
}

/** The functions of one launch. */
export class Servers {
  readonly #functions: Server[] = [];
  #failure: { readonly error: unknown } | null = null;

  number(reply: Reply): NumberedReply {
    if (!('answer' in reply)) return { reply };
    const { answer, ...rest } = reply;
    if (typeof answer !== 'function') throw new Error("A reply's answer must be a function");
    return { reply: rest, handler: this.#functions.push(answer) - 1 };
  }

  async answer({ handler, url, method, headers, sent }: AnswerRequest): Promise<object> {
    try {
      const returned = await this.#functions[handler]({ url, method, ...contentOf(headers, sent) });
      const isBody = typeof returned === 'string' || (returned != null && 'length' in returned);
      const { body, ...rest } = (isBody ? { body: returned } : (returned ?? {})) as ServerAnswer;
      const isBytes = typeof body === 'object' && body !== null && 'length' in body;
      return {
        ...rest,
        body: isBytes ? { base64: Buffer.from(Uint8Array.from(body)).toString('base64') } : body,
      };
    } catch (error) {
      this.#failure ??= { error };
      throw error;
    }
  }

  /** Throws what a function has thrown, such as a failed expectation, as it is. */
  rethrow(): void {
    const failure = this.#failure;
    this.#failure = null;
    if (failure !== null) throw failure.error;
  }
}
