import type {
  Connection,
  StreamConnection,
  StreamConnectionNotifier,
} from '#api/javax/microedition/io/interfaces';
import { READ_WRITE } from '#api/javax/microedition/io/modes';
import { openSocket } from '#api/javax/microedition/io/net/sockets';
import { requirePermission } from '#api/javax/microedition/io/permissions';
import { type Blocking, type Phone, andThen } from '#kernel';
import type { ConnectionRecord } from '#kernel/connection-log';
import { markAsObex } from '../bluetooth/attributes';
import { serviceOfNotifier } from '../bluetooth/notifiers';
import { openBluetooth } from '../bluetooth/open';
import { ObexClient } from './client';
import { openInfrared } from './infrared';
import { ObexNotifier } from './server';

const TCP_PORT = 650;

function openTransport(phone: Phone, url: string, record: ConnectionRecord): Blocking<Connection> {
  if (/^irdaobex:/i.test(url)) return openInfrared(phone, url);
  if (/^btgoep:/i.test(url)) return openBluetooth(phone, url.replace(/^\w+/, 'btspp'), READ_WRITE);
  return openSocket(
    phone,
    url.replace(/^\w+/, 'socket') + (/:\d+$/.test(url) ? '' : `:${TCP_PORT}`),
    READ_WRITE,
    record,
  );
}

export function openObex(
  phone: Phone,
  url: string,
  _mode: number,
  record: ConnectionRecord,
): Blocking<Connection> {
  const isTcp = /^tcpobex:/i.test(url);
  const isServer = (isTcp ? /^\w+:\/\/(:|$)/ : /^\w+:\/\/localhost/i).test(url);
  requirePermission(
    phone,
    `javax.microedition.io.Connector.obex.${isServer ? 'server' : 'client'}${isTcp ? '.tcp' : ''}`,
  );
  return andThen(openTransport(phone, url, record), (transport) => {
    if (!isServer) return new ObexClient(transport as StreamConnection);
    const service = serviceOfNotifier(transport);
    if (service !== null) markAsObex(service.draft, service.url.uuid);
    return new ObexNotifier(transport as StreamConnectionNotifier);
  });
}
