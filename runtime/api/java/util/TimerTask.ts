import type { Blocking } from '#kernel';
import type { Runnable } from '../lang/Runnable';

/** Where a task stands with its timer. */
export interface Booking {
  state: 'new' | 'scheduled' | 'done';
  /** The date at which its latest run was due. */
  due: number;
  /** Takes it out of its timer's queue. */
  withdraw: (() => void) | null;
}

export let bookingOf: (task: TimerTask) => Booking;

/** Work that a `Timer` runs once or repeatedly. */
export abstract class TimerTask implements Runnable {
  readonly #booking: Booking = { state: 'new', due: 0, withdraw: null };

  static {
    bookingOf = (task) => task.#booking;
  }

  abstract run(): Blocking<void>;

  /** Returns true if this prevents a run. */
  cancel(): boolean {
    const booking = this.#booking;
    const prevented = booking.state === 'scheduled';
    booking.state = 'done';
    booking.withdraw?.();
    return prevented;
  }

  scheduledExecutionTime(): number {
    return this.#booking.due;
  }
}
