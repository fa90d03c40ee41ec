import { throwIfInterrupted } from '#api/java/lang/Thread';
import type { Throwable } from '#api/java/lang/Throwable';
import { IllegalMonitorStateException } from '#api/java/lang/exceptions';
import { beforeSavepoint } from '#checkpoint/recipes';
import { type Blocking, type Monitor, type Monitors, andThen, currentThread } from '#kernel';

/** `monitorenter`, `monitorexit` and `Object.wait`. */
export class JavaMonitors {
  /** @transient */
  #lastObject: object | null = null;
  /** @transient */
  #lastMonitor: Monitor | null = null;

  static {
    beforeSavepoint(this, (monitors) => () => (monitors.#lastObject = null));
  }

  constructor(private readonly monitors: Monitors) {}

  enter(object: object): Blocking<void> {
    return this.#of(object).enter(currentThread());
  }

  /** Enters unless the thread would have to wait, and says whether it did. */
  tryEnter(object: object): boolean {
    const monitor = this.#of(object);
    const isFree = monitor.owner === null || monitor.owner === currentThread();
    if (isFree) void monitor.enter(currentThread());
    return isFree;
  }

  exit(object: object): void {
    this.held(object).exit();
  }

  /** Exits if the thread holds the monitor, and says whether it did. */
  tryExit(object: object): boolean {
    const monitor = this.#of(object);
    const isHeld = monitor.owner === currentThread();
    if (isHeld) monitor.exit();
    return isHeld;
  }

  wait(object: object, timeout: number): Blocking<void> {
    return andThen(this.held(object).wait(currentThread(), timeout || Infinity), throwIfInterrupted);
  }

  held(object: object): Monitor {
    const monitor = this.#of(object);
    if (monitor.owner !== currentThread()) throw this.notOwner();
    return monitor;
  }

  notOwner(): Throwable {
    return new IllegalMonitorStateException('current thread is not owner');
  }

  /** A monitor is mostly left, or entered again, before another is used. */
  #of(object: object): Monitor {
    if (object === this.#lastObject) return this.#lastMonitor!;
    this.#lastObject = object;
    return (this.#lastMonitor = this.monitors.of(object));
  }
}
