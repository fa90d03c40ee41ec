import type { ConnectionRecord } from '#kernel/connection-log';
import { formatBytes } from '#suite/limits';
import { formatDuration } from '../steps/units';

/** A failure message lists the last connections. */
const LISTED = 10;
const MAX_URL_SHOWN = 300;
/** What comes before a URL's password, and the password. Either may hold an `@` that was not escaped. */
export const URL_PASSWORD = /^(\w+:\/\/[^/?#:]*:)([^/?#]*)@/;
/** The names of headers, parameters and fields whose values are taken for credentials. */
export const SECRET_NAME =
  /pass|pwd|secret|token|auth(?!or(?!i[sz]ation))|cookie|session|credential|signature|ticket|api.?key|access.?key|(^|[^a-z])(key|pin|pw|sid|ssid|sig|otp|hash|jwt)([^a-z]|$)/i;
const PARAMETER = /([?&;])([^?&;=#]{1,64})=[^?&;#]+/g;

/** A connection that a midlet tried. It holds no header and no data, in which passwords travel. */
export interface RequestSummary {
  /** Phone milliseconds since launch. */
  readonly time: number;
  readonly url: string;
  /** Of an HTTP request that has been sent. */
  readonly method?: string;
  readonly status?: number;
  /** Absent if nothing answered. */
  readonly answeredBy?: 'reply' | 'network';
  readonly error?: string;
  /** What a scripted conversation still waits for the midlet to send. */
  readonly awaiting?: string;
  readonly sentBytes: number;
  readonly receivedBytes: number;
}

export function summaryOf(record: ConnectionRecord): RequestSummary {
  const { time, method, response, answeredBy, awaiting, bytes } = record;
  const url = record.url.replace(URL_PASSWORD, '$1*@');
  const error = record.error?.replaceAll(record.url, () => url);
  const known = Object.entries({ method, status: response?.status, answeredBy, error, awaiting });
  return {
    time,
    url,
    ...Object.fromEntries(known.filter(([, value]) => value !== undefined)),
    sentBytes: bytes.sent,
    receivedBytes: bytes.received,
  };
}

/** For text that is passed around. Each credential in the query becomes `*`, so the URL still serves in a reply. */
export function maskedSummaryOf(record: ConnectionRecord): RequestSummary {
  const summary = summaryOf(record);
  const url = summary.url.replace(PARAMETER, (whole, before: string, name: string) =>
    SECRET_NAME.test(name) ? `${before}${name}=*` : whole,
  );
  return { ...summary, url, error: summary.error?.replaceAll(summary.url, () => url) };
}

/** What became of a connection, in a few words. */
export function outcomeOf(request: RequestSummary): string {
  const { status, answeredBy, error, awaiting, sentBytes, receivedBytes } = request;
  const parts = [
    status,
    error,
    answeredBy === 'reply' && 'from a reply',
    sentBytes > 0 && `sent ${formatBytes(sentBytes)}`,
    receivedBytes > 0 && `received ${formatBytes(receivedBytes)}`,
    awaiting !== undefined && `its conversation waits for ${awaiting}`,
  ];
  return parts.filter(Boolean).join(', ') || 'opened';
}

/** The lines about a handset's connections that end a failure message. There are none if it tried none. */
export function describeRequests(records: readonly ConnectionRecord[]): string[] {
  if (records.length === 0) return [];
  const lines = records.slice(-LISTED).map((record) => {
    const request = maskedSummaryOf(record);
    const url = request.url.length > MAX_URL_SHOWN ? `${request.url.slice(0, MAX_URL_SHOWN)}…` : request.url;
    return `  ${formatDuration(request.time)} ${request.method === undefined ? '' : `${request.method} `}${url}: ${outcomeOf(request)}`;
  });
  return [
    records.length > LISTED ? `The last ${LISTED} of its ${records.length} connections:` : 'Its connections:',
    ...lines,
  ];
}
