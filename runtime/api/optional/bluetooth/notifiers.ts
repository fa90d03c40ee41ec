import { handedOut } from '#api/handed-out';
import type {
  Connection,
  StreamConnection,
  StreamConnectionNotifier,
} from '#api/javax/microedition/io/interfaces';
import { type Blocking, andThen } from '#kernel';
import { PacketConnection, SerialConnection } from './connections';
import { ServiceRegistrationException } from './exceptions';
import type { L2CAPConnection, L2CAPConnectionNotifier } from './L2CAPConnection';
import type { Caller, Service } from './service';

/** Null if the connection is no Bluetooth notifier. */
export let serviceOfNotifier: (notifier: Connection) => Service | null;

abstract class Notifier {
  readonly #service: Service;

  static {
    serviceOfNotifier = (notifier) => (#service in notifier ? notifier.#service : null);
  }

  constructor(service: Service) {
    this.#service = service;
  }

  close(): void {
    this.#service.close();
  }
}

function accept(notifier: Notifier): Blocking<Caller> {
  const service = serviceOfNotifier(notifier)!;
  service.requireOpen();
  if (!service.isValid)
    throw new ServiceRegistrationException('A mandatory attribute of the record was changed');
  if (service.published === null) service.publish();
  return service.callers.take() as Blocking<Caller>;
}

export class SerialNotifier extends Notifier implements StreamConnectionNotifier {
  static readonly interfaces = ['javax/microedition/io/StreamConnectionNotifier'];

  acceptAndOpen(): Blocking<StreamConnection> {
    return andThen(accept(this), ({ end }) => new SerialConnection(end));
  }
}

export class PacketNotifier extends Notifier implements L2CAPConnectionNotifier {
  static readonly interfaces = ['javax/bluetooth/L2CAPConnectionNotifier'];

  acceptAndOpen(): Blocking<L2CAPConnection> {
    return andThen(accept(this), (caller) => new PacketConnection(caller));
  }
}

handedOut(SerialNotifier, PacketNotifier);
