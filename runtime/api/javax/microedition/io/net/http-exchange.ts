import { IOException } from '#api/java/io/exceptions';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { type Blocking, type Phone } from '#kernel';
import type { ConnectionRecord } from '#kernel/connection-log';
import type { Header, Opened } from '#kernel/network';
import { HttpConnection } from '../HttpConnection';
import type { Transport } from '../streamed-connection';
import type { Sink, Source } from '../streams';
import { textOfBytes } from './byte-text';
import { REPLY_MS, eventsOf, repliesFor, takeReply, withAnswer } from './canned';
import { Channel } from './channel';

const MAX_BODY_BYTES = 16 * 1024 * 1024;

export interface HttpUrl {
  readonly text: string;
  readonly protocol: string;
  readonly host: string;
  readonly port: number;
  readonly file: string | null;
  readonly query: string | null;
  readonly ref: string | null;
}

/** Cuts the URL as it was written. A URL parser would normalise what the getters must give back. */
export function parseHttpUrl(text: string): HttpUrl {
  const parts =
    /^(\w+):\/\/(?:[^/?#@]*@)?([^\s/?#:;[\]\\@]+|\[[\da-f:.]+\])(?::(\d{0,5}))?(?:;[^/?#]*)?(\/[^?#]*)?(?:\?([^#]*))?(?:#(.*))?$/is.exec(
      text,
    );
  if (parts === null || Number(parts[3]) > 0xffff)
    throw new IllegalArgumentException(`${text} is not a valid URL`);
  const [, scheme, host, port, file = null, query = null, ref = null] = parts;
  const protocol = scheme.toLowerCase();
  return {
    text,
    protocol,
    host,
    port: port ? Number(port) : protocol === 'https' ? 443 : 80,
    file,
    query,
    ref,
  };
}

/** One request and its response. The body is gathered, and leaves at each `flush` and when the request is complete. */
export class HttpExchange implements Transport {
  method: string = HttpConnection.GET;
  /** By lower-case name. */
  readonly headers = new Map<string, Header>();
  /** What has been written and has not left. Null until the output stream is opened. */
  body: string | null = null;
  readonly #channel: Channel;
  /** The part of the body that has been flushed and has not left, or null if no flush is waiting. */
  #flushed: string | null = null;
  /** The whole body so far, by which a reply may be chosen. */
  #whole = '';
  #dialled = false;
  #complete = false;

  constructor(
    private readonly phone: Phone,
    readonly url: HttpUrl,
    record: ConnectionRecord,
  ) {
    this.#channel = new Channel(phone, record);
  }

  requireUnsent(): void {
    if (this.#complete) throw new IOException('The request has been sent');
  }

  opened(): Blocking<Opened> {
    return this.#finish().opened();
  }

  /** The stream is handed out at once, and its first read waits for the response. */
  source(): Source {
    return this.#finish().source();
  }

  sink(): Sink {
    this.requireUnsent();
    this.body = '';
    return {
      write: (bytes) => {
        this.requireUnsent();
        if (this.#whole.length + bytes.length > MAX_BODY_BYTES) {
          throw new IOException(`A request holds at most ${MAX_BODY_BYTES} bytes`);
        }
        const data = textOfBytes(bytes);
        this.body += data;
        this.#whole += data;
      },
      flush: () => this.#flush(),
      close: () => void this.#finish(),
    };
  }

  release(): void {
    this.#channel.close();
  }

  get #replyUrl(): string {
    return this.url.text.replace(/#.*/s, '');
  }

  #takeBody(): string {
    const data = (this.#flushed ?? '') + (this.body ?? '');
    this.#flushed = null;
    this.body &&= '';
    Object.assign(this.#channel.record, { method: this.method, requestHeaders: [...this.headers.values()] });
    return data;
  }

  /**
   * The bytes leave when the thread next waits, or the midlet ends. Most midlets ask for the response before
   * that, and then the request goes in one piece with its length, which every server takes.
   */
  #flush(): void {
    const { phone } = this;
    if (this.#complete) return;
    const isReal =
      this.#dialled || (phone.host.ask && repliesFor(phone, this.#replyUrl, this.method).length === 0);
    if (!isReal) return this.#channel.noteSent(this.#takeBody());
    if (this.#flushed === null) {
      phone.post(this.#sendFlushed);
      phone.onStop.add(this.#sendFlushed);
    }
    this.#flushed = this.#takeBody();
  }

  readonly #sendFlushed = (): void => {
    const data = this.#flushed;
    this.#flushed = null;
    this.phone.onStop.delete(this.#sendFlushed);
    if (data === null) return;
    if (this.#dialled) return this.#channel.send(data);
    this.#channel.noteSent(data);
    try {
      this.#dial(this.#whole.slice(0, this.#whole.length - this.body!.length), true);
    } catch (error) {
      // The channel is closed, so the midlet learns of it when it asks for the response.
      if (!(error instanceof IOException)) throw error;
    }
  };

  #finish(): Channel {
    const channel = this.#channel;
    if (this.#complete) return channel;
    this.#complete = true;
    const rest = this.#takeBody();
    if (this.#dialled) {
      if (rest !== '') channel.send(rest);
      channel.shutDown();
      return channel;
    }
    channel.noteSent(rest);
    const { url, method } = this;
    const reply = takeReply(this.phone, this.#replyUrl, method, this.#whole);
    if (reply === undefined) return this.#dial(this.#whole, false);
    channel.record.answeredBy = 'reply';
    withAnswer(channel, reply, this.#whole, (answer) => {
      channel.play(eventsOf(answer, url, url.protocol === 'https', method), answer.delay ?? REPLY_MS);
    });
    return channel;
  }

  #dial(body: string, unfinished: boolean): Channel {
    const { method, url } = this;
    this.#dialled = true;
    const address = `${url.protocol}://${url.host}:${url.port}${url.file ?? '/'}${url.query === null ? '' : `?${url.query}`}`;
    const headers = [...this.headers.values()];
    return this.#channel.dial({ protocol: 'http', url: address, method, headers, body, unfinished });
  }
}
