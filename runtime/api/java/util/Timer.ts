import { type Blocking, EventThread, type Phone, attempt, currentPhone } from '#kernel';
import { IllegalArgumentException, IllegalStateException, NullPointerException } from '../lang/exceptions';
import { type TimerTask, bookingOf } from './TimerTask';

/** A delay in milliseconds, or a `Date`. */
type When = number | { getTime(): number };

/** The tasks that wait on any timer of one midlet: they stay alive even if it drops their timer. */
class Timers {
  readonly tasks = new Set<TimerTask>();
  made = 0;

  constructor(phone: Phone) {
    phone.heap.roots.add((visit) => this.tasks.forEach(visit));
  }
}

/** Runs tasks on a thread of its own, one at a time. A task that throws ends the timer. */
export class Timer {
  readonly #phone = currentPhone();
  readonly #timers = this.#phone.service(Timers);
  readonly #thread = new EventThread(this.#phone, `Timer-${this.#timers.made++}`);
  readonly #tasks = new Set<TimerTask>();
  #cancelled = false;

  /** Runs a task once, or with `period` from the start of each run to the next. */
  schedule(task: TimerTask, when: When, period?: number): void {
    this.#add(task, when, period, false);
  }

  /** Runs a task every `period` from its first time, catching up after a delay. */
  scheduleAtFixedRate(task: TimerTask, when: When, period: number): void {
    this.#add(task, when, period, true);
  }

  cancel(): void {
    this.#cancelled = true;
    for (const task of this.#tasks) bookingOf(task).withdraw?.();
  }

  #add(task: TimerTask, when: When, period: number | undefined, fixedRate: boolean): void {
    if (task === null || when === null) throw new NullPointerException();
    const given = Math.trunc(typeof when === 'number' ? when : when.getTime());
    if (!(given >= 0)) throw new IllegalArgumentException('Negative delay or time');
    if (period !== undefined && !(period >= 1)) throw new IllegalArgumentException('Non-positive period');
    if (this.#cancelled) throw new IllegalStateException('Timer already cancelled');
    const booking = bookingOf(task);
    if (booking.state !== 'new') throw new IllegalStateException('Task already scheduled or cancelled');
    booking.state = 'scheduled';
    this.#tasks.add(task);
    this.#timers.tasks.add(task);
    this.#book(
      task,
      typeof when === 'number' ? this.#phone.date + given : given,
      Math.trunc(period ?? 0),
      fixedRate,
    );
  }

  #book(task: TimerTask, due: number, period: number, fixedRate: boolean): void {
    const phone = this.#phone;
    const booking = bookingOf(task);
    const run = (): Blocking<void> => {
      if (this.#cancelled || booking.state !== 'scheduled') return;
      booking.due = due;
      if (period > 0) {
        this.#book(task, (fixedRate ? due : phone.date) + period, period, fixedRate);
      } else {
        booking.state = 'done';
        booking.withdraw?.();
      }
      return attempt(
        () => task.run(),
        () => undefined,
        this.#crash,
      );
    };
    const wakeUp = phone.after(Math.max(0, due - phone.kernel.epoch - phone.now), () =>
      this.#thread.post(run),
    );
    booking.withdraw = () => {
      wakeUp.cancel();
      this.#tasks.delete(task);
      this.#timers.tasks.delete(task);
    };
  }

  readonly #crash = (error: unknown): never => {
    Timer.prototype.cancel.call(this);
    throw error;
  };
}
