import { currentThread } from './current';
import { PhonePromise } from './promise';
import type { WakeUp } from './queue';

/** Why a wait ended. */
export type Wake = 'woken' | 'timeout' | 'interrupted';

/** Threads that wait for something to happen, in order of arrival. */
export class WaitSet {
  readonly #waiting = new Set<(why: Wake) => void>();

  /** Blocks the current thread until it is woken, `timeout` ms have passed, or it is interrupted. */
  wait(timeout = Infinity, interruptible = false): PhonePromise<Wake> {
    const thread = currentThread();
    const { phone } = thread;
    return new PhonePromise<Wake>((resolve) => {
      if (interruptible && thread.interrupted) {
        thread.interrupted = false;
        return resolve('interrupted');
      }
      let alarm: WakeUp | undefined;
      const interrupt = (): void => end('interrupted');
      const end = (why: Wake): void => {
        this.#waiting.delete(end);
        thread.interruptions.delete(interrupt);
        alarm?.cancel();
        resolve(why);
      };
      this.#waiting.add(end);
      if (interruptible) thread.interruptions.add(interrupt);
      if (timeout < Infinity) alarm = phone.after(timeout, () => end('timeout'), thread);
    });
  }

  wakeOne(): void {
    for (const end of this.#waiting) return end('woken');
  }

  wakeAll(): void {
    for (const end of this.#waiting) end('woken');
  }
}

/** Blocks the current thread for `ms` of phone time. With 0, it goes behind the jobs that are due. */
export function delay(ms: number): PhonePromise<void> {
  const thread = currentThread();
  return new PhonePromise<void>((resolve) => thread.phone.after(ms, resolve, thread));
}
