import { IOException } from '#api/java/io/exceptions';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { type Blocking, type Phone } from '#kernel';
import type { Header, Opened } from '#kernel/network';
import { HttpConnection } from '../HttpConnection';
import type { Transport } from '../streamed-connection';
import type { Sink, Source } from '../streams';
import { textOfBytes } from './byte-text';
import { REPLY_MS, cannedReply, eventsOf } from './canned';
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

/** One request, gathered whole and then sent, and its response. */
export class HttpExchange implements Transport {
  method: string = HttpConnection.GET;
  /** By lower-case name. */
  readonly headers = new Map<string, Header>();
  /** Null until the output stream is opened. */
  body: string | null = null;
  #channel: Channel | null = null;

  constructor(
    private readonly phone: Phone,
    readonly url: HttpUrl,
  ) {}

  requireUnsent(): void {
    if (this.#channel !== null) throw new IOException('The request has been sent');
  }

  opened(): Blocking<Opened> {
    return this.#send().opened();
  }

  /** The stream is handed out at once, and its first read waits for the response. */
  source(): Source {
    return this.#send().source();
  }

  sink(): Sink {
    this.requireUnsent();
    this.body = '';
    return {
      write: (bytes) => {
        this.requireUnsent();
        if (this.body!.length + bytes.length > MAX_BODY_BYTES) {
          throw new IOException(`A request holds at most ${MAX_BODY_BYTES} bytes`);
        }
        this.body += textOfBytes(bytes);
      },
      close: () => void this.#send(),
    };
  }

  release(): void {
    this.#channel?.close();
  }

  #send(): Channel {
    return (this.#channel ??= this.#open());
  }

  #open(): Channel {
    const { phone, method, url } = this;
    const channel = new Channel(phone);
    const reply = cannedReply(phone, url.text.replace(/#.*/s, ''), method);
    if (reply)
      return channel.play(eventsOf(reply, url, url.protocol === 'https', method), reply.delay ?? REPLY_MS);
    const address = `${url.protocol}://${url.host}:${url.port}${url.file ?? '/'}${url.query === null ? '' : `?${url.query}`}`;
    return channel.dial({
      protocol: 'http',
      url: address,
      method,
      headers: [...this.headers.values()],
      body: this.body ?? '',
    });
  }
}
