import {
  type Blocking,
  EventThread,
  type Phone,
  type Coroutine,
  attempt,
  charge,
  currentPhone,
  pending,
  sequence,
} from '#kernel';
import {
  IllegalArgumentException,
  IllegalStateException,
  JavaError,
  NullPointerException,
} from '../lang/exceptions';
import { TimerTask, scheduleOf } from './TimerTask';

const CYCLES_PER_RUN = 20;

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

/** Runs tasks on a thread of its own, one at a time. An exception cancels the task that threw it, and an error the whole timer. */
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
    for (const task of this.#tasks) scheduleOf(task).dequeue?.();
  }

  #add(task: TimerTask, when: When, period: number | undefined, fixedRate: boolean): void {
    if (task === null || when === null) throw new NullPointerException();
    const given = Math.trunc(typeof when === 'number' ? when : when.getTime());
    if (!(given >= 0)) throw new IllegalArgumentException('Negative delay or time');
    if (typeof when === 'number' && this.#phone.date + given >= 2 ** 63)
      throw new IllegalArgumentException('The delay is too long');
    if (period !== undefined && !(period >= 1)) throw new IllegalArgumentException('Non-positive period');
    if (this.#cancelled) throw new IllegalStateException('Timer already cancelled');
    const schedule = scheduleOf(task);
    if (schedule.state !== 'new') throw new IllegalStateException('Task already scheduled or cancelled');
    schedule.state = 'scheduled';
    this.#tasks.add(task);
    this.#timers.tasks.add(task);
    this.#enqueue(
      task,
      typeof when === 'number' ? this.#phone.date + given : given,
      Math.trunc(period ?? 0),
      fixedRate,
    );
  }

  #enqueue(task: TimerTask, due: number, period: number, fixedRate: boolean): void {
    const phone = this.#phone;
    const schedule = scheduleOf(task);
    const run = (): Blocking<void> =>
      attempt(
        () => sequence(this.#run(task, due, period, fixedRate)),
        () => undefined,
        (error) => this.#crash(task, error),
      );
    const wakeUp = phone.after(Math.max(0, due - phone.kernel.epoch - phone.now), () =>
      this.#thread.post(run),
    );
    schedule.dequeue = () => {
      wakeUp.cancel();
      this.#tasks.delete(task);
      this.#timers.tasks.delete(task);
    };
  }

  /** Runs that are overdue follow each other for the rest of the time slice, so a busy phone cannot starve them. */
  *#run(task: TimerTask, due: number, period: number, fixedRate: boolean): Coroutine<void> {
    const phone = this.#phone;
    const schedule = scheduleOf(task);
    let next = due;
    while (!this.#cancelled && schedule.state === 'scheduled') {
      if (next !== due && (next > phone.date || phone.cpu.isSliceOver))
        return this.#enqueue(task, next, period, fixedRate);
      schedule.due = next;
      next = (fixedRate ? next : phone.date) + period;
      if (period === 0) {
        schedule.state = 'done';
        schedule.dequeue?.();
      }
      charge(CYCLES_PER_RUN);
      yield* pending(task.run());
      if (!fixedRate && schedule.state === 'scheduled' && !this.#cancelled)
        return this.#enqueue(task, next, period, false);
    }
  }

  #crash(task: TimerTask, error: unknown): never {
    if (error instanceof JavaError) Timer.prototype.cancel.call(this);
    else TimerTask.prototype.cancel.call(task);
    throw error;
  }
}
