import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { checkPhoneNumber, sendSms, unsignedBytes } from '#api/optional/messaging/outbox';
import { SmsPort } from '#api/optional/messaging/port';
import { type Blocking, EventThread, andThen, charge, currentPhone, delay } from '#kernel';

/** The infrared port carries 115,200 bits a second. */
const BYTES_A_MS = 11.5;

export interface ConnectionListener {
  receiveData(data: Int8Array): Blocking<void>;
}

/** The connections that are open for infrared on all handsets of a run, which all face one another. */
class InfraredConnections extends Set<Connection> {
  constructor() {
    super();
  }
}

/** The SMS port of each application id that has had a listener. */
class ListeningPorts {
  readonly byId = new Map<number, SmsPort>();
}

/** Carries data by SMS (`SMS://number:id`), by infrared (`IRDA:`), or back to the sender (`INTERNAL:`). */
export class Connection {
  readonly #phone = currentPhone();
  readonly #events = new EventThread(this.#phone, 'connection');
  readonly #route: 'irda' | 'internal' | { readonly to: string; readonly port: number };
  #listener: ConnectionListener | null = null;

  constructor(connectTo: string) {
    const [, kind, number, id = 0] =
      /^(irda|internal|sms):(?:\/\/)?([^:]*)(?::(\d{1,5})$)?/i.exec(notNull(connectTo)) ?? [];
    const route = kind?.toLowerCase();
    if (route === undefined) throw new IllegalArgumentException(`${connectTo} is no kind of connection`);
    this.#route =
      route === 'irda' || route === 'internal' ? route : { to: checkPhoneNumber(number), port: Number(id) };
    if (route !== 'irda') return;
    const open = this.#phone.kernel.shared(InfraredConnections).add(this);
    this.#phone.onStop.add(() => open.delete(this));
  }

  send(data: Int8Array): Blocking<void> {
    const route = this.#route;
    const copy = notNull(data).slice();
    charge(copy.length);
    if (typeof route === 'object')
      return sendSms(this.#phone, { ...route, fromPort: route.port, payload: unsignedBytes(copy) });
    return delay(1 + copy.length / BYTES_A_MS).then(() => {
      const others = [...this.#phone.kernel.shared(InfraredConnections)].filter(
        (each) => each.#phone !== this.#phone,
      );
      for (const each of route === 'internal' ? [this] : others)
        each.#events.post(() => each.#listener?.receiveData(copy.slice()));
    });
  }

  setListener(listener: ConnectionListener | null): void {
    this.#listener = listener;
    if (typeof this.#route !== 'object') return;
    const { byId } = this.#phone.service(ListeningPorts);
    const port = byId.get(this.#route.port) ?? new SmsPort(this.#phone, this.#route.port);
    byId.set(port.number, port);
    const receive = (): Blocking<void> =>
      andThen(port.receive(), ({ payload }) =>
        this.#listener?.receiveData(
          typeof payload === 'string'
            ? Int8Array.from(payload, (c) => c.charCodeAt(0))
            : Int8Array.from(payload),
        ),
      );
    port.listen(listener && receive);
  }

  getListener(): ConnectionListener | null {
    return this.#listener;
  }
}
