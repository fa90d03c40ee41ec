import type { Phone } from './phone';

/** A line of execution on a phone. One runs at a time; the rest wait in the phone's queue or a wait set. */
export class PhoneThread {
  /** Set by `interrupt` when there was no wait to end; the next interruptible wait consumes it. */
  interrupted = false;
  /** True while it only waits for its next time slice. */
  preempted = false;
  /** The monitor that this thread is waiting to enter: an edge of the graph in which deadlocks are cycles. */
  entering: { owner: PhoneThread | null } | null = null;
  /** Describes where the thread stands, for a deadlock report. The midlet's loader supplies it. */
  stack: (() => string) | null = null;
  /** Ends each interruptible wait that this thread is in. */
  readonly interruptions = new Set<() => void>();

  constructor(
    readonly phone: Phone,
    readonly name: string,
  ) {}

  /** Whether it is in `sleep`, `wait` or `join`, or stands at a monitor. */
  get isWaiting(): boolean {
    return this.entering !== null || this.interruptions.size > 0;
  }

  interrupt(): void {
    this.interrupted = this.interruptions.size === 0;
    for (const end of this.interruptions) end();
  }
}
