import { type Blocking, andThen } from './blocking';
import { PhonePromise } from './promise';
import type { PhoneThread } from './thread';
import { type Wake, WaitSet } from './wait-set';

/** Java's re-entrant lock with its wait set. Callers check `owner` before `exit`, `wait` and `notify`. */
export class Monitor {
  owner: PhoneThread | null = null;
  #depth = 0;
  #entrants: (() => void)[] | null = null;
  #waiters: WaitSet | null = null;

  enter(thread: PhoneThread, depth = 1): Blocking<void> {
    if (this.owner !== null && this.owner !== thread) return this.#queue(thread, depth);
    this.owner = thread;
    this.#depth += depth;
  }

  exit(): void {
    if (--this.#depth > 0) return;
    this.owner = null;
    this.#entrants?.shift()?.();
  }

  /** Lets go of the lock, waits, and takes it again to the same depth. */
  wait(thread: PhoneThread, timeout: number): Blocking<Wake> {
    const depth = this.#depth;
    const waiting = (this.#waiters ??= new WaitSet()).wait(timeout, true);
    this.#depth = 1;
    this.exit();
    return waiting.then((why) => andThen(this.enter(thread, depth), () => why));
  }

  notify(): void {
    this.#waiters?.wakeOne();
  }

  notifyAll(): void {
    this.#waiters?.wakeAll();
  }

  #queue(thread: PhoneThread, depth: number): PhonePromise<void> {
    thread.entering = this;
    reportDeadlock(thread);
    return new PhonePromise<void>((resolve) => {
      (this.#entrants ??= []).push(() => {
        thread.entering = null;
        this.owner = thread;
        this.#depth = depth;
        resolve();
      });
    });
  }
}

function reportDeadlock(thread: PhoneThread): void {
  const cycle = new Set<PhoneThread>();
  let next: PhoneThread | null = thread;
  for (; next !== null && !cycle.has(next); next = next.entering?.owner ?? null) cycle.add(next);
  if (next !== thread) return;
  // In a job of its own, so that the last thread has unwound and can describe its stack.
  thread.phone.post(() => {
    const threads = [...cycle];
    const stacks = threads.map(
      (each) =>
        `"${each.name}" waits for a lock held by "${each.entering?.owner?.name}"\n${each.stack?.() ?? ''}`,
    );
    const message = `Deadlock between threads ${threads.map((each) => `"${each.name}"`).join(' and ')}`;
    thread.phone.fail({ message, stack: [message, ...stacks].join('\n').trimEnd() });
  });
}

/** True on an object with synchronized methods once it has a monitor. Until then, no thread can hold it. */
export const HAS_MONITOR: unique symbol = Symbol('has monitor');

/** Makes a class's instances keep `HAS_MONITOR`. */
export function synchronizeInstances(type: { prototype: object }): void {
  Object.defineProperty(type.prototype, HAS_MONITOR, { value: false });
}

/** A phone's service that gives each object its monitor. */
export class Monitors {
  readonly #byObject = new WeakMap<object, Monitor>();

  of(lock: object): Monitor {
    let monitor = this.#byObject.get(lock);
    if (monitor !== undefined) return monitor;
    this.#byObject.set(lock, (monitor = new Monitor()));
    if (HAS_MONITOR in lock) Reflect.defineProperty(lock, HAS_MONITOR, { value: true });
    return monitor;
  }
}
