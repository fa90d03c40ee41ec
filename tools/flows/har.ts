// A run's traffic as an HTTP Archive, version 1.2. Fields of our own begin with `_`, as the format asks.
import { isUtf8 } from 'node:buffer';
import { type ConnectionRecord, dataOf } from '#kernel/connection-log';
import type { Header } from '#kernel/network';
import { type Coding, decodeBody } from './content-codings';
import { Credentials } from './credentials';

export const HAR_CREATOR = 'Softkey';
/** The version of our own fields. */
export const HAR_FORMAT = 1;
/** Some servers name the character set in `Content-Encoding`. */
const NO_CODING = /^(|identity|none|binary|utf-?8|iso-?8859.*|windows-\d+)$/i;
const NETWORK_URL = /^(https?|socket|ssl|datagram):\/\/[^:]/i;

export interface HarOptions {
  /** The phone's date at time 0, in milliseconds since 1970. */
  readonly epoch: number;
  readonly version: string;
  readonly keepCredentials?: boolean;
  /** How many connections came before those that the log still holds. */
  readonly forgotten?: number;
}

function headerIn(headers: readonly Header[] = [], name: string): string | undefined {
  return headers.find(([each]) => each.toLowerCase() === name)?.[1];
}

function contentOf(data: string): { text: string; encoding?: 'base64' } {
  const bytes = Buffer.from(data, 'latin1');
  return isUtf8(bytes) && !data.includes('\0')
    ? { text: bytes.toString() }
    : { text: bytes.toString('base64'), encoding: 'base64' };
}

/** HAR holds a body decoded. One that is still encoded, and is no text, `isOpaque`: it may hide credentials. */
function bodyOf(record: ConnectionRecord): { data: string; codings: Coding[]; isOpaque: boolean } {
  const names = (record.response?.headers ?? [])
    .flatMap(([name, value]) => (/^content-encoding$/i.test(name) ? value.split(',') : []))
    .map((name) => name.trim())
    .filter((name) => !NO_CODING.test(name));
  const { body, codings } = decodeBody(Buffer.from(dataOf(record, 'received') ?? '', 'latin1'), names);
  return { data: body.toString('latin1'), codings, isOpaque: codings.length < names.length && !isUtf8(body) };
}

function entryOf(record: ConnectionRecord, epoch: number, credentials: Credentials | null): object {
  const { time, method, requestHeaders = [], response, bytes, transfers } = record;
  const { answeredAt = record.endedAt ?? time, endedAt = answeredAt } = record;
  const masked = (data: string): string => credentials?.maskData(data) ?? data;
  const listed = (headers: readonly Header[]): object[] =>
    headers
      .map((header) => credentials?.maskHeader(header) ?? header)
      .map(([name, value]) => ({ name, value }));
  const written = record.url.replace(/#.*/s, '');
  const url = credentials?.maskUrl(written) ?? written;
  const isHttp = method !== undefined;
  const { data: received, codings, isOpaque } = bodyOf(record);
  const isWithheld = isOpaque && credentials !== null;
  const body = isHttp && !isWithheld ? masked(received) : '';
  // A password can be anywhere in what a midlet sends, and a replay needs only the length.
  const keepsSent = credentials === null;
  const common = { httpVersion: isHttp ? 'HTTP/1.1' : '', cookies: [], headersSize: -1 };
  return {
    startedDateTime: new Date(epoch + time).toISOString(),
    time: endedAt - time,
    request: {
      method: method ?? 'CONNECT',
      url,
      ...common,
      headers: listed(requestHeaders),
      queryString: [...new URLSearchParams(url.split('?').slice(1).join('?'))].map(([name, value]) => ({
        name,
        value,
      })),
      bodySize: bytes.sent,
      postData:
        isHttp && keepsSent && bytes.sent > 0
          ? {
              mimeType: headerIn(requestHeaders, 'content-type') ?? '',
              ...contentOf(dataOf(record, 'sent') ?? ''),
            }
          : undefined,
    },
    response: {
      status: response?.status ?? 0,
      statusText: masked(response?.message ?? ''),
      ...common,
      headers: listed(response?.headers ?? []),
      content: {
        size: body.length,
        mimeType: headerIn(response?.headers, 'content-type') ?? '',
        ...contentOf(body),
        _codings: codings.length > 0 ? codings : undefined,
        _withheld: isWithheld || undefined,
      },
      redirectURL: masked(headerIn(response?.headers, 'location') ?? ''),
      bodySize: bytes.received,
    },
    cache: {},
    timings: { send: 0, wait: answeredAt - time, receive: endedAt - answeredAt },
    _error: record.error && masked(record.error),
    _incomplete: transfers === null || undefined,
    _closed: isHttp ? undefined : record.endedAt !== undefined,
    _transfers: isHttp
      ? undefined
      : (transfers ?? []).map(({ time: at, direction, data }) => ({
          time: at - time,
          direction,
          size: data.length,
          ...((direction === 'received' || keepsSent) && contentOf(masked(data))),
        })),
  };
}

/** The text of a HAR file with each connection to a server that was answered or refused. */
export function harText(
  records: readonly ConnectionRecord[],
  { epoch, version, keepCredentials, forgotten }: HarOptions,
): string {
  const done = records.filter(
    ({ url, method, answeredAt, error }) =>
      NETWORK_URL.test(url) &&
      (method !== undefined || !/^http/i.test(url)) &&
      (answeredAt ?? error) !== undefined,
  );
  const credentials = keepCredentials ? null : new Credentials();
  for (const record of done) {
    const headers = [...(record.requestHeaders ?? []), ...(record.response?.headers ?? [])];
    credentials?.learn(record.url, headers, [dataOf(record, 'sent') ?? '', bodyOf(record).data]);
  }
  const entries = done.map((record) => entryOf(record, epoch, credentials));
  const log = {
    version: '1.2',
    creator: { name: HAR_CREATOR, version },
    _format: HAR_FORMAT,
    _forgotten: forgotten || undefined,
    entries,
  };
  return `${JSON.stringify({ log }, null, 2)}\n`;
}
