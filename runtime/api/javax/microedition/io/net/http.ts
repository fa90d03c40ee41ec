import { handedOut } from '#api/handed-out';
import { IOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { type Blocking, type Phone, andThen, attempt } from '#kernel';
import type { ConnectionRecord } from '#kernel/connection-log';
import type { Opened } from '#kernel/network';
import { HttpConnection, type HttpsConnection } from '../HttpConnection';
import type { SecurityInfo } from '../interfaces';
import { requirePermission } from '../permissions';
import { StreamEnds, StreamedConnection } from '../streamed-connection';
import { HttpExchange, parseHttpUrl } from './http-exchange';
import { TlsInfo } from './security';

const MAX_HEADERS = 256;
const MONTHS = 'janfebmaraprmayjunjulaugsepoctnovdec';

/** The three forms of HTTP/1.1, all in GMT. `Date.parse` differs between engines and uses the host's zone. */
export function parseHttpDate(text: string): number | null {
  const reordered = text.replace(/^\w{3} (\w{3}) +(\d+) ([\d:]+) (\d{4})$/, '$2 $1 $4 $3');
  const parts = /(\d\d?)[ -]([a-z]{3})[ -](\d{4}|\d\d) (\d\d):(\d\d):(\d\d)/i.exec(reordered);
  const month = MONTHS.indexOf(parts?.[2].toLowerCase() ?? '?') / 3;
  if (parts === null || !Number.isInteger(month)) return null;
  const [, day, , year, hours, minutes, seconds] = parts.map(Number);
  return Date.UTC(year < 70 ? year + 2000 : year, month, day, hours, minutes, seconds);
}

let openedOf: (connection: Http) => Blocking<Opened>;

class Http extends StreamedConnection implements HttpConnection {
  static readonly interfaces: readonly string[] = ['javax/microedition/io/HttpConnection'];
  readonly #exchange: HttpExchange;
  readonly #ends: StreamEnds;

  static {
    openedOf = (connection) => {
      connection.#ends.requireOpen();
      return connection.#exchange.opened();
    };
  }

  constructor(exchange: HttpExchange, mode: number) {
    const ends = new StreamEnds(mode, exchange);
    super(ends);
    this.#exchange = exchange;
    this.#ends = ends;
  }

  getURL(): string {
    return this.#exchange.url.text;
  }

  getProtocol(): string {
    return this.#exchange.url.protocol;
  }

  getHost(): string {
    return this.#exchange.url.host;
  }

  getPort(): number {
    return this.#exchange.url.port;
  }

  getFile(): string | null {
    return this.#exchange.url.file;
  }

  getQuery(): string | null {
    return this.#exchange.url.query;
  }

  getRef(): string | null {
    return this.#exchange.url.ref;
  }

  getRequestMethod(): string {
    return this.#exchange.method;
  }

  setRequestMethod(method: string): void {
    if (!this.#isEditable()) return;
    if (method !== HttpConnection.GET && method !== HttpConnection.POST && method !== HttpConnection.HEAD) {
      throw new IOException(`MIDP has no request method ${method}`);
    }
    this.#exchange.method = method;
  }

  getRequestProperty(key: string): string | null {
    return this.#exchange.headers.get(key?.toLowerCase())?.[1] ?? null;
  }

  setRequestProperty(key: string, value: string): void {
    if (!this.#isEditable()) return;
    const { headers } = this.#exchange;
    const [name, text] = [`${notNull(key)}`, `${notNull(value)}`];
    if (/[\r\n]/.test(name + text)) throw new IllegalArgumentException('A header cannot hold a line break');
    if (headers.size >= MAX_HEADERS) throw new IOException(`A request has at most ${MAX_HEADERS} headers`);
    headers.set(name.toLowerCase(), [name, text]);
  }

  getResponseCode(): Blocking<number> {
    return this.#response(({ status }) => status);
  }

  getResponseMessage(): Blocking<string | null> {
    return this.#response(({ message }) => message || null);
  }

  getHeaderField(field: string | number): Blocking<string | null> {
    return this.#response(({ headers }) => {
      const header =
        typeof field === 'number'
          ? headers[field]
          : headers.find(([name]) => name.toLowerCase() === field?.toLowerCase());
      return header?.[1] ?? null;
    });
  }

  getHeaderFieldKey(n: number): Blocking<string | null> {
    return this.#response(({ headers }) => headers[n | 0]?.[0] ?? null);
  }

  getHeaderFieldInt(name: string, def: number): Blocking<number> {
    return andThen(this.getHeaderField(name), (text) =>
      /^-?\d+$/.test(text ?? '') && (Number(text) | 0) === Number(text) ? Number(text) : def,
    );
  }

  getHeaderFieldDate(name: string, def: number): Blocking<number> {
    return andThen(this.getHeaderField(name), (text) => parseHttpDate(text ?? '') ?? def);
  }

  getDate(): Blocking<number> {
    return this.getHeaderFieldDate('date', 0);
  }

  getExpiration(): Blocking<number> {
    return this.getHeaderFieldDate('expires', 0);
  }

  getLastModified(): Blocking<number> {
    return this.getHeaderFieldDate('last-modified', 0);
  }

  getType(): Blocking<string | null> {
    return orElse(() => this.getHeaderField('content-type'), null);
  }

  getEncoding(): Blocking<string | null> {
    return orElse(() => this.getHeaderField('content-encoding'), null);
  }

  getLength(): Blocking<number> {
    return orElse(() => this.getHeaderFieldInt('content-length', -1), -1);
  }

  /** Once the output stream is open, changes are ignored. Once the request is sent, they are errors. */
  #isEditable(): boolean {
    this.#ends.requireOpen();
    this.#exchange.requireUnsent();
    return this.#exchange.body === null;
  }

  #response<T>(read: (response: NonNullable<Opened['response']>) => T): Blocking<T> {
    return andThen(openedOf(this), ({ response }) => read(response!));
  }
}

class Https extends Http implements HttpsConnection {
  static override readonly interfaces = ['javax/microedition/io/HttpsConnection'];

  getSecurityInfo(): Blocking<SecurityInfo> {
    return andThen(openedOf(this), ({ tls }) => new TlsInfo(tls!));
  }
}

/** For the methods of ContentConnection, which declare no IOException. */
function orElse<T>(call: () => Blocking<T>, unknown: T): Blocking<T> {
  return attempt(
    call,
    (value) => value,
    (error) => {
      if (error instanceof IOException) return unknown;
      throw error;
    },
  );
}

export function openHttp(phone: Phone, name: string, mode: number, record: ConnectionRecord): HttpConnection {
  const exchange = new HttpExchange(phone, parseHttpUrl(name), record);
  const secure = exchange.url.protocol === 'https';
  requirePermission(
    phone,
    secure ? 'javax.microedition.io.Connector.https' : 'javax.microedition.io.Connector.http',
  );
  return secure ? new Https(exchange, mode) : new Http(exchange, mode);
}

handedOut(Http, Https);
