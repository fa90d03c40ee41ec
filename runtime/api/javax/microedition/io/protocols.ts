import type { L2CAPConnection, L2CAPConnectionNotifier } from '#api/javax/bluetooth/L2CAPConnection';
import { openBluetooth } from '#api/javax/bluetooth/open';
import type { MessageConnection } from '#api/javax/wireless/messaging/interfaces';
import { openSms } from '#api/javax/wireless/messaging/sms-connection';
import type { ApiId, Blocking, Phone } from '#kernel';
import type { FileConnection } from './file/FileConnection';
import { openFile } from './file/card-connection';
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

export interface Protocol {
  /** A handset without this API does not know the protocol. */
  readonly api?: ApiId;
  open(phone: Phone, url: string, mode: number): Blocking<Connection>;
}

export const PROTOCOLS: ReadonlyMap<string, Protocol> = new Map<string, Protocol>([
  ['http', { open: openHttp }],
  ['https', { open: openHttp }],
  ['socket', { open: openSocket }],
  ['ssl', { open: openSocket }],
  ['datagram', { open: openDatagrams }],
  ['file', { api: 'jsr-75-file', open: openFile }],
  ['btspp', { api: 'jsr-82', open: openBluetooth }],
  ['btl2cap', { api: 'jsr-82', open: openBluetooth }],
  ['sms', { api: 'jsr-120', open: openSms }],
]);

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
