import type { L2CAPConnection, L2CAPConnectionNotifier } from '#api/optional/bluetooth/L2CAPConnection';
import type { FileConnection } from '#api/optional/file/FileConnection';
import type { MessageConnection } from '#api/optional/messaging/interfaces';
import { apisOn, codeOf } from '#api/registry';
import type { Blocking, Phone, Profile } from '#kernel';
import type { HttpConnection, HttpsConnection } from './HttpConnection';
import type {
  Connection,
  SecureConnection,
  ServerSocketConnection,
  SocketConnection,
  StreamConnection,
  StreamConnectionNotifier,
  UDPDatagramConnection,
} from './interfaces';
import { openDatagrams } from './net/datagram-connection';
import { openHttp } from './net/http';
import { openSocket } from './net/sockets';

type Protocol = (phone: Phone, url: string, mode: number) => Blocking<Connection>;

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

/** The kind of connection that a URL opens, as far as its type shows. */
// prettier-ignore
export type ConnectionTo<Url extends string> =
  Url extends `http:${string}` ? HttpConnection :
  Url extends `https:${string}` ? HttpsConnection :
  Url extends 'socket://' | `socket://:${string}` ? ServerSocketConnection :
  Url extends `socket:${string}` ? SocketConnection :
  Url extends `ssl:${string}` ? SecureConnection :
  Url extends `datagram:${string}` ? UDPDatagramConnection :
  Url extends `file:${string}` ? FileConnection :
  Url extends `btspp://localhost:${string}` ? StreamConnectionNotifier :
  Url extends `btl2cap://localhost:${string}` ? L2CAPConnectionNotifier :
  Url extends `btl2cap:${string}` ? L2CAPConnection :
  Url extends `sms:${string}` ? MessageConnection :
  StreamConnection;
