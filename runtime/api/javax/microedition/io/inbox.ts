import { IOException, InterruptedIOException } from '#api/java/io/exceptions';
import { type Blocking, type Phone, WaitSet } from '#kernel';

interface Delivery<T> {
  readonly item: T;
  readonly time: number;
}

/** What is on its way to one phone, in order of arrival. An item needs no job to arrive: it only falls due. */
export class Inbox<T> {
  readonly #phone: Phone;
  readonly #readers = new WaitSet();
  #deliveries: Delivery<T>[] = [];
  #taken = 0;
  #endsAt = Infinity;
  #failure: (() => Error) | null = null;
  #closed = false;

  constructor(phone: Phone) {
    this.#phone = phone;
  }

  /** How many items are untaken, arrived or not. */
  get size(): number {
    return this.#deliveries.length - this.#taken;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Whether `take` would return or throw at once. */
  get ready(): boolean {
    return this.#closed || this.#nextTime <= this.#phone.now;
  }

  get #nextTime(): number {
    return this.size > 0 ? this.#deliveries[this.#taken].time : this.#endsAt;
  }

  put(item: T, time = this.#phone.now): void {
    if (this.#closed || this.#endsAt < Infinity) return;
    if (this.size === 0) this.#readers.wakeAll();
    this.#deliveries.push({ item, time });
  }

  /** The items that have arrived, which stay where they are. */
  *arrived(): Generator<T> {
    const { now } = this.#phone;
    for (let at = this.#taken; at < this.#deliveries.length && this.#deliveries[at].time <= now; at++) {
      yield this.#deliveries[at].item;
    }
  }

  /** Waits for the next item. After the last, it gives null or throws the failure. */
  take(): Blocking<T | null> {
    if (this.#closed) throw new IOException('The connection is closed');
    if (!this.ready) {
      return this.#readers.wait(this.#nextTime - this.#phone.now, true).then((why) => {
        if (why === 'interrupted') throw new InterruptedIOException('The thread was interrupted');
        if (this.#closed) throw new InterruptedIOException('The connection was closed');
        return this.take();
      });
    }
    if (this.size === 0) {
      if (this.#failure !== null) throw this.#failure();
      return null;
    }
    const { item } = this.#deliveries[this.#taken++];
    if (this.#taken * 2 >= this.#deliveries.length) {
      this.#deliveries = this.#deliveries.slice(this.#taken);
      this.#taken = 0;
    }
    return item;
  }

  /** The sender has finished, or with `failure` has failed. The reader learns so at `time`. */
  end(time = this.#phone.now, failure: (() => Error) | null = null): void {
    if (time >= this.#endsAt) return;
    this.#endsAt = time;
    this.#failure = failure;
    this.#readers.wakeAll();
  }

  /** Loses what would have arrived after `time`, the end included. */
  loseAfter(time: number): void {
    this.#deliveries = this.#deliveries.slice(this.#taken).filter((delivery) => delivery.time <= time);
    this.#taken = 0;
    if (this.#endsAt > time) this.#endsAt = Infinity;
  }

  /** The reader has finished. Threads that wait are interrupted. */
  close(): void {
    this.#closed = true;
    this.#deliveries = [];
    this.#taken = 0;
    this.#readers.wakeAll();
  }
}
