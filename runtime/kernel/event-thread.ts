import { type Blocking, attempt } from './blocking';
import type { Phone } from './phone';
import type { PhonePromise } from './promise';
import { PhoneThread } from './thread';
import { WaitSet } from './wait-set';

/** Runs paints, keys, commands and life-cycle calls one after another, as MIDP requires. */
export class EventThread {
  readonly thread: PhoneThread;
  readonly #phone: Phone;
  readonly #events: (() => Blocking<unknown>)[] = [];
  readonly #eventEnded = new WaitSet();
  #busy = false;
  #isHandling = false;
  /** How many callbacks are running on other threads. Until they end, no event begins. */
  #holds = 0;
  #isHeldUp = false;
  /** Set while the running event only waits for `startApp`, which has a thread of its own. */
  awaitsStartApp = false;

  constructor(phone: Phone, name = 'event') {
    this.#phone = phone;
    this.thread = new PhoneThread(phone, name);
  }

  /** True while an event is being handled or waits for its turn. */
  get busy(): boolean {
    return this.#busy;
  }

  /**
   * Whether a callback has begun and will end by itself. One that sleeps, waits, joins or stands at a monitor
   * may depend on the thread that asks, and so may anything that a script awaits.
   */
  get isInCallback(): boolean {
    if (!this.#isHandling || this.awaitsStartApp) return false;
    return this.#phone.blocksAnywhere ? !this.thread.isWaiting : this.thread.preempted;
  }

  /** Queues an event. If it blocks, later ones wait; if it throws, that is reported and they go on. */
  post(event: () => Blocking<unknown>): void {
    this.#events.push(event);
    if (!this.#busy) this.#schedule();
  }

  /** Blocks until the running event ends, or for `timeout` ms. The caller goes on before the next event. */
  awaitEventEnd(timeout: number): PhonePromise<unknown> {
    return this.#eventEnded.wait(timeout);
  }

  /** Begins no event until `callback`, which has blocked on another thread, ends. */
  holdFor<T>(callback: PhonePromise<T>): PhonePromise<T> {
    this.#holds++;
    return callback.finally(() => {
      if (--this.#holds > 0 || !this.#isHeldUp) return;
      this.#isHeldUp = false;
      this.#schedule();
    });
  }

  #schedule(): void {
    this.#busy = this.#events.length > 0;
    if (this.#busy) this.#phone.post(this.#handle, this.thread);
  }

  readonly #handle = (): void => {
    this.#isHeldUp = this.#holds > 0;
    if (this.#isHeldUp) return;
    this.#isHandling = true;
    void attempt(this.#events.shift()!, this.#finish, this.#report);
  };

  readonly #finish = (): void => {
    this.#isHandling = false;
    this.#eventEnded.wakeAll();
    this.#schedule();
  };

  readonly #report = (error: unknown): void => {
    this.#phone.uncaught(error);
    this.#finish();
  };
}
