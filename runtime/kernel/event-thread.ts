import { type Blocking, attempt } from './blocking';
import type { Phone } from './phone';
import { PhoneThread } from './thread';

/** Runs paints, keys, commands and life-cycle calls one after another, as MIDP requires. */
export class EventThread {
  readonly thread: PhoneThread;
  readonly #phone: Phone;
  readonly #events: (() => Blocking<unknown>)[] = [];
  #busy = false;

  constructor(phone: Phone, name = 'event') {
    this.#phone = phone;
    this.thread = new PhoneThread(phone, name);
  }

  /** True while an event is being handled or waits for its turn. */
  get busy(): boolean {
    return this.#busy;
  }

  /** Queues an event. If it blocks, later ones wait; if it throws, that is reported and they go on. */
  post(event: () => Blocking<unknown>): void {
    this.#events.push(event);
    if (!this.#busy) this.#schedule();
  }

  readonly #schedule = (): void => {
    this.#busy = this.#events.length > 0;
    if (this.#busy) this.#phone.post(this.#handle, this.thread);
  };

  readonly #handle = (): void => {
    void attempt(this.#events.shift()!, this.#schedule, this.#report);
  };

  readonly #report = (error: unknown): void => {
    this.#phone.uncaught(error);
    this.#schedule();
  };
}
