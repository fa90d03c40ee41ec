import type { Blocking } from '#kernel';
import type { Runnable } from '../lang/Runnable';

/** Where a task stands with its timer. */
export interface TaskSchedule {
  state: 'new' | 'scheduled' | 'done';
  /** The date at which its latest run was due. */
  due: number;
  /** Takes it out of its timer's queue. */
  dequeue: (() => void) | null;
}

export let scheduleOf: (task: TimerTask) => TaskSchedule;

/** Work that a `Timer` runs once or repeatedly. */
export abstract class TimerTask implements Runnable {
  readonly #schedule: TaskSchedule = { state: 'new', due: 0, dequeue: null };

  static {
    scheduleOf = (task) => task.#schedule;
  }

  abstract run(): Blocking<void>;

  /** Returns true if this prevents a run. */
  cancel(): boolean {
    const schedule = this.#schedule;
    const prevented = schedule.state === 'scheduled';
    schedule.state = 'done';
    schedule.dequeue?.();
    return prevented;
  }

  scheduledExecutionTime(): number {
    return this.#schedule.due;
  }
}
