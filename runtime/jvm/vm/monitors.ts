import { throwIfInterrupted } from '#api/java/lang/Thread';
import { IllegalMonitorStateException, NullPointerException } from '#api/java/lang/exceptions';
import { type Blocking, type Monitor, type Monitors, andThen, currentThread } from '#kernel';

/** `monitorenter`, `monitorexit` and `Object.wait`. */
export class JavaMonitors {
  constructor(private readonly monitors: Monitors) {}

  enter(object: object | null): Blocking<void> {
    return this.#of(object).enter(currentThread());
  }

  exit(object: object | null): void {
    this.held(object).exit();
  }

  wait(object: object, timeout: number): Blocking<void> {
    return andThen(this.held(object).wait(currentThread(), timeout || Infinity), throwIfInterrupted);
  }

  held(object: object | null): Monitor {
    const monitor = this.#of(object);
    if (monitor.owner !== currentThread())
      throw new IllegalMonitorStateException('current thread is not owner');
    return monitor;
  }

  #of(object: object | null): Monitor {
    if (object === null) throw new NullPointerException();
    return this.monitors.of(object);
  }
}
