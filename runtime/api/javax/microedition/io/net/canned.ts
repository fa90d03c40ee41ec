// The servers that a test supplies: canned replies, scripted conversations, and the test's own functions.
import { encodingNamed } from '#api/java/io/encodings';
import type { Phone } from '#kernel';
import { RadioNetwork } from '#kernel/radio-network';
import type { Answer, AnswerRequest, Bytes, CannedReply } from '#kernel/canned-reply';
import type { Header, NetworkEvent, Opened, Peer, TlsFacts } from '#kernel/network';
import { HttpConnection } from '../HttpConnection';
import { matchesWildcards } from '../wildcards';
import { textOfBytes } from './byte-text';
import type { Channel } from './channel';

/** About one round trip over GPRS. */
export const REPLY_MS = 600;
/** An address that is kept for documentation. */
export const LOCAL: Peer = { host: '192.0.2.1', port: 49152 };

export function bytesOf(bytes: Bytes = ''): string {
  if (typeof bytes === 'string') return textOfBytes(encodingNamed('UTF-8').encode(bytes));
  return 'base64' in bytes ? atob(bytes.base64) : textOfBytes(Int8Array.from(bytes));
}

/** The replies that a test has supplied for this URL, newest first. */
export function repliesFor(phone: Phone, url: string, method?: string): CannedReply[] {
  const { replies } = phone.kernel.shared(RadioNetwork).radio(phone.index);
  return replies.filter(
    (reply) => matchesWildcards(reply.url, url, null) && (reply.method?.toUpperCase() ?? method) === method,
  );
}

/** The newest reply for a request, which is used up once by this. `sent` is the request's body. */
export function takeReply(phone: Phone, url: string, method?: string, sent = ''): CannedReply | undefined {
  const reply = repliesFor(phone, url, method).find(({ whenSent }) => sent.includes(bytesOf(whenSent)));
  if (reply?.times === undefined) return reply;
  const { replies } = phone.kernel.shared(RadioNetwork).radio(phone.index);
  replies.splice(
    replies.indexOf(reply),
    1,
    ...(reply.times > 1 ? [{ ...reply, times: reply.times - 1 }] : []),
  );
  return reply;
}

/** Gives `use` the answer to what a channel has sent: the reply itself, or what the test's function returns. */
export function withAnswer(
  channel: Channel,
  reply: CannedReply,
  sent: string,
  use: (answer: Answer) => void,
): void {
  const { phone, record } = channel;
  if (reply.handler === undefined) return use(reply);
  const { url, method, requestHeaders: headers = [] } = record;
  const request: AnswerRequest = { kind: 'answer', handler: reply.handler, url, method, headers, sent };
  void phone.ask<Answer>(request).then((answer) => use({ delay: reply.delay, ...answer }));
}

function tlsOf(host: string): TlsFacts {
  const name = `CN=${host}`;
  const certificate = {
    subject: name,
    issuer: name,
    version: '2',
    algorithm: 'sha-1WithRSAEncryption',
    serialNumber: '01',
  };
  return {
    version: '3.1',
    cipherSuite: 'TLS_RSA_WITH_3DES_EDE_CBC_SHA',
    certificate: { ...certificate, notBefore: 0, notAfter: Date.UTC(2100, 0) },
  };
}

function responseOf(answer: Answer, length: number): Opened['response'] {
  const status = answer.status ?? HttpConnection.HTTP_OK;
  const headers = Object.entries(answer.headers ?? {}).flatMap(([name, values]) =>
    [values].flat().map((value): Header => [name, value]),
  );
  if (!headers.some(([name]) => name.toLowerCase() === 'content-length'))
    headers.push(['Content-Length', `${length}`]);
  return { status, message: answer.message ?? (status === HttpConnection.HTTP_OK ? 'OK' : ''), headers };
}

export function openingOf({ host, port }: Peer, secure: boolean): Opened {
  return { type: 'opened', local: LOCAL, remote: { host, port }, tls: secure ? tlsOf(host) : undefined };
}

export function failureOf(message: string): NetworkEvent {
  return { type: 'failed', message, cause: 'unreachable' };
}

/** What a server that gives this answer would do: accept, send the body, and close. `method` is HTTP's. */
export function eventsOf(answer: Answer, remote: Peer, secure: boolean, method?: string): NetworkEvent[] {
  if (answer.error !== undefined) return [failureOf(answer.error)];
  const data = bytesOf(answer.body);
  const response = method === undefined ? undefined : responseOf(answer, data.length);
  return [
    { ...openingOf(remote, secure), response },
    { type: 'data', data: method === HttpConnection.HEAD ? '' : data },
    { type: 'ended' },
  ];
}
