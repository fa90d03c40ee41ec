// A run's traffic as an HTTP Archive, version 1.2. Fields of our own begin with `_`, as the format asks.
import { isUtf8 } from 'node:buffer';
import { constants, unzipSync } from 'node:zlib';
import { type ConnectionRecord, dataOf } from '#kernel/connection-log';
import type { Header } from '#kernel/network';
import { LIMITS } from '#suite/limits';
import { Credentials } from './credentials';

export const HAR_CREATOR = 'Softkey';
/** The version of our own fields. */
export const HAR_FORMAT = 1;
/** The values of `Content-Encoding` whose bodies are stored unzipped. */
export const ZIPPED = /^((x-)?gzip|deflate)$/i;
const NETWORK_URL = /^(https?|socket|ssl|datagram):\/\/[^:]/i;

export interface HarOptions {
  /** The phone's date at time 0, in milliseconds since 1970. */
  readonly epoch: number;
  readonly version: string;
  readonly keepCredentials?: boolean;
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

/** HAR holds a body unzipped, as far as it came. Null if it is not zipped, or does not unzip. */
function unzippedBodyOf(record: ConnectionRecord): string | null {
  if (!ZIPPED.test(headerIn(record.response?.headers, 'content-encoding') ?? '')) return null;
  const data = Buffer.from(dataOf(record, 'received') ?? '', 'latin1');
  try {
    return unzipSync(data, {
      maxOutputLength: LIMITS.jarBytes,
      finishFlush: constants.Z_SYNC_FLUSH,
    }).toString('latin1');
  } catch {
    return null;
  }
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
  const unzipped = unzippedBodyOf(record);
  const body = isHttp ? masked(unzipped ?? dataOf(record, 'received') ?? '') : '';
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
        _unzipped: unzipped !== null || undefined,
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
  { epoch, version, keepCredentials }: HarOptions,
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
    const received = unzippedBodyOf(record) ?? dataOf(record, 'received');
    credentials?.learn(record.url, headers, [dataOf(record, 'sent') ?? '', received ?? '']);
  }
  const entries = done.map((record) => entryOf(record, epoch, credentials));
  const log = { version: '1.2', creator: { name: HAR_CREATOR, version }, _format: HAR_FORMAT, entries };
  return `${JSON.stringify({ log }, null, 2)}\n`;
}
