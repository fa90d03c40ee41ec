import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { ConnectionNotFoundException } from '#api/javax/microedition/io/exceptions';
import { Inbox } from '#api/javax/microedition/io/inbox';
import type { StreamConnection, StreamConnectionNotifier } from '#api/javax/microedition/io/interfaces';
import { type Blocking, type Phone, andThen, delay } from '#kernel';
import { RadioNetwork } from '#kernel/radio-network';
import { SerialConnection } from '../bluetooth/connections';
import { LinkEnd } from '../bluetooth/link';

/** An estimate of IrDA's discovery, which asks in several time slots. */
const DISCOVERY_MS = 600;
const MAX_CALLERS = 7;

class InfraredServers {
  readonly open = new Set<InfraredServer>();
}

class InfraredServer implements StreamConnectionNotifier {
  readonly callers: Inbox<LinkEnd>;

  constructor(
    readonly phone: Phone,
    readonly names: readonly string[],
  ) {
    this.callers = new Inbox(phone);
    phone.service(InfraredServers).open.add(this);
  }

  acceptAndOpen(): Blocking<StreamConnection> {
    return andThen(this.callers.take(), (end) => new SerialConnection(end!));
  }

  close(): void {
    this.callers.close();
    this.phone.service(InfraredServers).open.delete(this);
  }
}

/** Handsets that are in each other's range also face each other. A link has the speed of one by Bluetooth. */
export function openInfrared(
  phone: Phone,
  url: string,
): Blocking<StreamConnection | StreamConnectionNotifier> {
  const [, target, list = 'OBEX,OBEX:IrXfer'] =
    /^irdaobex:\/\/(localhost|discover|addr|conn|name)(?:\.\w+)?(?:;ias=([^;]+))?;?$/i.exec(url) ?? [];
  if (target === undefined) throw new IllegalArgumentException(`${url} is not an address of IrDA`);
  const names = list.split(',');
  if (target.toLowerCase() === 'localhost') return new InfraredServer(phone, names);
  return delay(DISCOVERY_MS).then(() => {
    const isInRange = ({ index }: Phone): boolean => phone.kernel.shared(RadioNetwork).radio(index).inRange;
    const server = phone.kernel.phones
      .filter((other) => other !== phone && isInRange(other) && isInRange(phone))
      .flatMap((other) => [...other.service(InfraredServers).open])
      .find((each) => each.callers.size < MAX_CALLERS && each.names.some((name) => names.includes(name)));
    if (server === undefined) throw new ConnectionNotFoundException('No device in reach has that service');
    const [near, far] = LinkEnd.pair(phone, server.phone, { authenticated: false, encrypted: false });
    server.callers.put(far);
    return new SerialConnection(near);
  });
}
