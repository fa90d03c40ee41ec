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
import { IllegalArgumentException, IllegalMonitorStateException } from './exceptions';

export function heldMonitor(lock: object): Monitor {
  const monitor = currentPhone().service(Monitors).of(lock);
  if (monitor.owner !== currentThread()) {
    throw new IllegalMonitorStateException('This call belongs inside synchronized() on the same object');
  }
  return monitor;
}

/** Runs `body`, which may be `async`, while this thread holds the lock of an object. Await it. */
export function synchronized<T>(lock: object, body: () => Blocking<T>): Blocking<T> {
  const monitor = currentPhone().service(Monitors).of(lock);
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

/**
 * Runs the API's own call of a synchronized method of `lock`, where a Java thread might hold its monitor.
 * A script's call cannot be made to wait.
 */
export function synchronizedInJava<T>(lock: object, body: () => Blocking<T>): Blocking<T> {
  return Reflect.get(lock, HAS_MONITOR) && currentPhone().blocksAnywhere ? synchronized(lock, body) : body();
}

/** Java's `lock.wait(timeout)`: 0 waits for ever. Await it. */
export function wait(lock: object, timeout = 0): Blocking<void> {
  if (!(timeout >= 0)) throw new IllegalArgumentException('timeout value is negative');
  return andThen(heldMonitor(lock).wait(currentThread(), timeout || Infinity), throwIfInterrupted);
}

/** Java's `lock.notify()`. */
export function notify(lock: object): void {
  heldMonitor(lock).notify();
}

/** Java's `lock.notifyAll()`. */
export function notifyAll(lock: object): void {
  heldMonitor(lock).notifyAll();
}
