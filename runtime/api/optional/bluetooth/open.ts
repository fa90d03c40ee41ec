import type { Connection } from '#api/javax/microedition/io/interfaces';
import { requirePermission } from '#api/javax/microedition/io/permissions';
import { type Blocking, type Phone, delay } from '#kernel';
import { PacketConnection, SerialConnection } from './connections';
import { BluetoothConnectionException } from './exceptions';
import { LinkEnd } from './link';
import { PacketNotifier, SerialNotifier } from './notifiers';
import { type Caller, Service } from './service';
import { MAX_LINKS, Stack } from './stack';
import { type ClientUrl, parseBluetoothUrl } from './url';

export function openBluetooth(phone: Phone, name: string, mode: number): Blocking<Connection> {
  const url = parseBluetoothUrl(name);
  const stack = phone.service(Stack);
  if ('uuid' in url) {
    requirePermission(phone, 'javax.microedition.io.Connector.bluetooth.server');
    const service = new Service(stack, url);
    return url.scheme === 'btspp' ? new SerialNotifier(service) : new PacketNotifier(service);
  }
  requirePermission(phone, 'javax.microedition.io.Connector.bluetooth.client');
  return delay(stack.pageTime(url.address)).then(() => {
    const channel = call(stack, url);
    return url.scheme === 'btspp' ? new SerialConnection(channel.end, mode) : new PacketConnection(channel);
  });
}

/** Joins the client to the server, which need not be in `acceptAndOpen` yet, and gives the client's end. */
function call(stack: Stack, url: ClientUrl): Caller {
  const { TIMEOUT, UNKNOWN_PSM, NO_RESOURCES, UNACCEPTABLE_PARAMS } = BluetoothConnectionException;
  const peer = stack.reach(url.address);
  if (!peer) throw new BluetoothConnectionException(TIMEOUT, `${url.address} is out of reach`);
  const service = [...peer.services].find(
    ({ endpoint }) => endpoint.scheme === url.scheme && endpoint.port === url.port,
  );
  if (!service) throw new BluetoothConnectionException(UNKNOWN_PSM, `${url.address} has no such service`);
  if (
    stack.radio.links.size >= MAX_LINKS ||
    peer.radio.links.size >= MAX_LINKS ||
    service.callers.size >= MAX_LINKS
  ) {
    throw new BluetoothConnectionException(NO_RESOURCES, `A device holds at most ${MAX_LINKS} connections`);
  }
  const offered = service.url;
  const { transmitMtu: outward = offered.receiveMtu } = url;
  const { transmitMtu: inward = url.receiveMtu } = offered;
  if (outward > offered.receiveMtu || inward > url.receiveMtu) {
    throw new BluetoothConnectionException(
      UNACCEPTABLE_PARAMS,
      "One side's TransmitMTU exceeds the other's ReceiveMTU",
    );
  }
  const [near, far] = LinkEnd.pair(stack.phone, peer.phone, {
    authenticated: url.authenticate || offered.authenticate,
    encrypted: url.encrypt || offered.encrypt,
  });
  far.authorized = offered.authorize;
  stack.names.set(peer.address, peer.name);
  peer.names.set(stack.address, stack.name);
  service.callers.put({ end: far, receiveMtu: offered.receiveMtu, transmitMtu: inward });
  return { end: near, receiveMtu: url.receiveMtu, transmitMtu: outward };
}
