import { IOException } from '#api/java/io/exceptions';
import { Inbox } from '#api/javax/microedition/io/inbox';
import { type Blocking, EventThread, type Phone, andThen } from '#kernel';
import { RadioNetwork, type Radio, type Sms } from '#kernel/radio-network';

class OpenPorts {
  readonly numbers = new Set<number>();
}

/** A port on which a midlet receives. A message stays with the handset until it is read, whatever closes or ends. */
export class SmsPort {
  readonly #radio: Radio;
  readonly #inbox: Inbox<Sms>;
  readonly #events: EventThread;
  #listener: (() => Blocking<unknown>) | null = null;

  constructor(
    private readonly phone: Phone,
    readonly number: number,
  ) {
    const { numbers } = phone.service(OpenPorts);
    if (numbers.has(number)) throw new IOException(`Port ${number} is already open`);
    numbers.add(number);
    this.#radio = phone.kernel.shared(RadioNetwork).radio(phone.index);
    this.#inbox = new Inbox(phone);
    this.#events = new EventThread(phone, 'sms');
    this.#radio.messages.forEach(this.#expect);
    this.#radio.messageListeners.add(this.#expect);
    phone.onStop.add(this.close);
  }

  /** The listener hears once of each message, those that already wait included. */
  listen(listener: (() => Blocking<unknown>) | null): void {
    this.#listener = listener;
    for (let waiting = this.#inbox.size; waiting > 0; waiting--) this.#notify();
  }

  receive(): Blocking<Sms> {
    return andThen(this.#inbox.take(), (sms) => {
      const { messages } = this.#radio;
      return messages.splice(messages.indexOf(sms!), 1)[0];
    });
  }

  readonly close = (): void => {
    this.#listener = null;
    this.#inbox.close();
    this.#radio.messageListeners.delete(this.#expect);
    this.phone.service(OpenPorts).numbers.delete(this.number);
    this.phone.onStop.delete(this.close);
  };

  readonly #expect = (sms: Sms): void => {
    if (sms.port !== this.number) return;
    const arrive = (): void => {
      this.#inbox.put(sms);
      this.#notify();
    };
    const wait = sms.arrivesAt - this.phone.now;
    if (wait > 0) this.phone.after(wait, arrive);
    else arrive();
  };

  #notify(): void {
    if (this.#listener !== null) this.#events.post(() => this.#listener?.());
  }
}
