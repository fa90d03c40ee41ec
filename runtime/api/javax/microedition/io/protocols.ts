import type { ApiConnections, PushSource } from '#api/optional-api';
// This keeps the descriptors' part of ApiConnections in the published types.
import '#api/optional/descriptors';
import { apisOn, codeOf } from '#api/registry';
import type { Blocking, Phone, Profile } from '#kernel';
import type { ConnectionRecord } from '#kernel/connection-log';
import type { HttpConnection, HttpsConnection } from './HttpConnection';
import type {
  Connection,
  SecureConnection,
  ServerSocketConnection,
  SocketConnection,
  StreamConnection,
  UDPDatagramConnection,
} from './interfaces';
import { openDatagrams } from './net/datagram-connection';
import { openHttp } from './net/http';
import { openSocket } from './net/sockets';

type Protocol = (phone: Phone, url: string, mode: number, record: ConnectionRecord) => Blocking<Connection>;

const PROTOCOLS = new Map<string, Protocol>([
  ['http', openHttp],
  ['https', openHttp],
  ['socket', openSocket],
  ['ssl', openSocket],
  ['datagram', openDatagrams],
]);

/** What opens the URLs of a scheme on a handset: MIDP itself, or one of its optional APIs. */
export function protocolOf(profile: Profile, scheme: string): Protocol | undefined {
  const api = apisOn(profile).find(({ schemes }) => schemes?.includes(scheme));
  return api === undefined ? PROTOCOLS.get(scheme) : (codeOf(api)?.open as Protocol | undefined);
}

/** What lets a URL launch a midlet on a handset, if anything does. */
export function pushSourceOf(profile: Profile, url: string): PushSource | undefined {
  return apisOn(profile)
    .flatMap(({ push = {} }) => Object.entries(push))
    .find(([scheme]) => url.startsWith(`${scheme}:`))?.[1];
}

type ApiConnectionTo<Url extends string> = ApiConnections<Url>[keyof ApiConnections<Url>];

/** The kind of connection that a URL opens, as far as its type shows. */
// prettier-ignore
export type ConnectionTo<Url extends string> =
  Url extends `http:${string}` ? HttpConnection :
  Url extends `https:${string}` ? HttpsConnection :
  Url extends 'socket://' | `socket://:${string}` ? ServerSocketConnection :
  Url extends `socket:${string}` ? SocketConnection :
  Url extends `ssl:${string}` ? SecureConnection :
  Url extends `datagram:${string}` ? UDPDatagramConnection :
  [ApiConnectionTo<Url>] extends [never] ? StreamConnection :
  ApiConnectionTo<Url>;
