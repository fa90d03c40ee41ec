import type { ApiSteps } from '#api/api-step';
import { IOException, InterruptedIOException } from '#api/java/io/exceptions';
import { valuesOf, watchStep } from '#api/surroundings';
import { type Blocking, EventThread, type Phone, WaitSet } from '#kernel';

type Name = keyof ApiSteps;

interface Reader {
  arrive(message: unknown): void;
}

/** The mailboxes that are open, by step and then by address. */
class OpenMailboxes {
  readonly byStep = new Map<Name, Map<string, Reader>>();
}

/** The messages of one step for one address. A message stays with the handset until it is read. */
export class Mailbox<N extends Name> {
  readonly #readers = new WaitSet();
  readonly #events: EventThread;
  readonly #open: Map<string, Reader>;
  #listener: (() => Blocking<unknown>) | null = null;
  #isClosed = false;

  constructor(
    private readonly phone: Phone,
    private readonly step: N,
    private readonly address: string,
    private readonly addressOf: (message: ApiSteps[N]) => string,
  ) {
    const { byStep } = phone.service(OpenMailboxes);
    if (!byStep.has(step))
      watchStep(phone, step, (message) => byStep.get(step)!.get(addressOf(message))?.arrive(message));
    this.#open = byStep.get(step) ?? new Map<string, Reader>();
    if (this.#open.has(address)) throw new IOException(`${address} is already open`);
    byStep.set(step, this.#open.set(address, this));
    this.#events = new EventThread(phone, 'messages');
  }

  arrive(): void {
    this.#readers.wakeAll();
    this.#notify();
  }

  /** The listener hears once of each message, those that already wait included. */
  listen(listener: (() => Blocking<unknown>) | null): void {
    this.#listener = listener;
    for (const message of valuesOf(this.phone, this.step))
      if (this.addressOf(message) === this.address) this.#notify();
  }

  receive(): Blocking<ApiSteps[N]> {
    const messages = valuesOf(this.phone, this.step);
    const index = messages.findIndex((message) => this.addressOf(message) === this.address);
    if (index >= 0) return messages.splice(index, 1)[0];
    return this.#readers.wait(Infinity, true).then((why) => {
      if (why === 'interrupted' || this.#isClosed)
        throw new InterruptedIOException('The wait for a message was ended');
      return this.receive();
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#listener = null;
    this.#open.delete(this.address);
    this.#readers.wakeAll();
  }

  #notify(): void {
    if (this.#listener !== null) this.#events.post(() => this.#listener?.());
  }
}
