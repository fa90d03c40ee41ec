import { encodingNamed } from '#api/java/io/encodings';
import type { Phone } from '#kernel';
import { Air, type CannedReply } from '#kernel/air';
import type { Header, NetworkEvent, Opened, Peer, TlsFacts } from '#kernel/network';
import { HttpConnection } from '../HttpConnection';
import { matchesWildcards } from '../wildcards';
import { textOfBytes } from './byte-text';

/** About one round trip over GPRS. */
export const REPLY_MS = 600;
/** An address that is kept for documentation. */
export const LOCAL: Peer = { host: '192.0.2.1', port: 49152 };

/** The newest reply that a test has supplied for this URL. */
export function cannedReply(phone: Phone, url: string, method?: string): CannedReply | undefined {
  const { replies } = phone.kernel.shared(Air).radio(phone.index);
  return replies.find(
    (reply) => matchesWildcards(reply.url, url, null) && (reply.method?.toUpperCase() ?? method) === method,
  );
}

export function bodyOf({ body = '' }: CannedReply): string {
  return textOfBytes(typeof body === 'string' ? encodingNamed('UTF-8').encode(body) : Int8Array.from(body));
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

function responseOf(reply: CannedReply, length: number): Opened['response'] {
  const status = reply.status ?? HttpConnection.HTTP_OK;
  const headers: Header[] = Object.entries(reply.headers ?? {});
  if (!headers.some(([name]) => name.toLowerCase() === 'content-length'))
    headers.push(['Content-Length', `${length}`]);
  return { status, message: status === HttpConnection.HTTP_OK ? 'OK' : '', headers };
}

/** What a server that gives this reply would do: accept, send the body, and close. `method` is HTTP's. */
export function eventsOf(reply: CannedReply, remote: Peer, secure: boolean, method?: string): NetworkEvent[] {
  const data = bodyOf(reply);
  const response = method === undefined ? undefined : responseOf(reply, data.length);
  return [
    { type: 'opened', local: LOCAL, remote, response, tls: secure ? tlsOf(remote.host) : undefined },
    { type: 'data', data: method === HttpConnection.HEAD ? '' : data },
    { type: 'ended' },
  ];
}
