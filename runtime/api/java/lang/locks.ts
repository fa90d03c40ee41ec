// Java's `synchronized`, `wait` and `notify` for TypeScript midlets, whose objects have no such methods.
import {
  type Blocking,
  HAS_MONITOR,
  type Monitor,
  Monitors,
  andThen,
  attempt,
  currentPhone,
  currentThread,
} from '#kernel';
import { throwIfInterrupted } from './Thread';
import { notNull } from './checks';
import { IllegalArgumentException, IllegalMonitorStateException } from './exceptions';

/** Equal strings are one lock, as Java's constants are. */
export type Lock = object | string;

class StringLocks {
  readonly locks = new Map<string, object>();
}

export function monitorOf(lock: Lock): Monitor {
  const phone = currentPhone();
  if (typeof lock !== 'string') return phone.service(Monitors).of(notNull(lock));
  const { locks } = phone.service(StringLocks);
  return monitorOf(locks.get(lock) ?? locks.set(lock, {}).get(lock)!);
}

export function heldMonitor(lock: Lock): Monitor {
  const monitor = monitorOf(lock);
  if (monitor.owner !== currentThread()) {
    throw new IllegalMonitorStateException('This call belongs inside synchronized() on the same object');
  }
  return monitor;
}

/** Runs `body`, which may be `async`, while this thread holds the lock of an object. Await it. */
export function synchronized<T>(lock: Lock, body: () => Blocking<T>): Blocking<T> {
  const monitor = monitorOf(lock);
  const leave = (value: T): T => {
    monitor.exit();
    return value;
  };
  const leaveThrowing = (error: unknown): never => {
    monitor.exit();
    throw error;
  };
  return andThen(monitor.enter(currentThread()), () => attempt(body, leave, leaveThrowing));
}

/** Whether any thread has ever locked an object of a class with synchronized methods. */
export function hasMonitor(lock: object): boolean {
  return (lock as { [HAS_MONITOR]?: boolean })[HAS_MONITOR] === true;
}

/**
 * Runs the API's own call of a synchronized method of `lock`, where a Java thread might hold its monitor.
 * A script's call cannot be made to wait.
 */
export function synchronizedInJava<T>(lock: object, body: () => Blocking<T>): Blocking<T> {
  return hasMonitor(lock) && currentPhone().blocksAnywhere ? synchronized(lock, body) : body();
}

/** Java's `lock.wait(timeout)`: 0 waits for ever. Await it. */
export function wait(lock: Lock, timeout = 0): Blocking<void> {
  if (!(timeout >= 0)) throw new IllegalArgumentException('timeout value is negative');
  return andThen(heldMonitor(lock).wait(currentThread(), timeout || Infinity), throwIfInterrupted);
}

/** Java's `lock.notify()`. */
export function notify(lock: Lock): void {
  heldMonitor(lock).notify();
}

/** Java's `lock.notifyAll()`. */
export function notifyAll(lock: Lock): void {
  heldMonitor(lock).notifyAll();
}
