import { running } from './current';
import type { HostRequest } from './host';
import type { Phone } from './phone';

/** A request to the host that phone time waits for. */
export interface PendingRequest {
  readonly phone: Phone;
  readonly request: HostRequest;
  readonly answer: (value: unknown) => void;
}

/** The clock that several phones share. It runs their jobs in order of time, one at a time. */
export class Kernel {
  /** Milliseconds since the run began. A busy phone's own time may be ahead by the rest of its slice. */
  now = 0;
  readonly phones: Phone[] = [];
  /** While there is one, `run` goes no further. The driver takes them to the host. */
  readonly pendingRequests: PendingRequest[] = [];
  #horizon = 0;
  readonly #shared = new Map<unknown, unknown>();

  /** `epoch` is the date at time 0, in milliseconds since 1970. */
  constructor(
    readonly seed: number,
    readonly epoch: number,
  ) {}

  /** The one instance of a class that all phones share, such as their radio network. */
  shared<T>(type: new (kernel: Kernel) => T): T {
    if (!this.#shared.has(type)) this.#shared.set(type, new type(this));
    return this.#shared.get(type) as T;
  }

  /**
   * Runs the jobs that start before `until`, jumping over idle time. It returns false early if a
   * request is pending, a phone has just stopped, or `enough` says so after a job. How a span is cut into
   * calls changes nothing.
   */
  run(until: number, enough?: () => boolean): boolean {
    this.#horizon = until;
    while (this.pendingRequests.length === 0) {
      let next: Phone | null = null;
      let start = until;
      for (const phone of this.phones) {
        const time = phone.nextStart;
        if (time < start) {
          next = phone;
          start = time;
        }
      }
      if (start > this.now) this.now = start;
      if (next === null) return true;
      next.runNextJob(start);
      if (next.stopped || enough?.()) break;
    }
    return false;
  }

  /** Tidies up after a `run` that the host cut off, and fails the phone whose job it was in. */
  abandon(problem: string): void {
    const phone = running.thread?.phone ?? this.phones[0];
    phone.cpu.endJob();
    const place = phone.builtInCall?.();
    const message = place === undefined ? problem : `${problem}, at ${place}`;
    phone.fail({ message, stack: message });
    running.thread = null;
  }

  /** Whether a job that reached `time` would be chosen again at once if it gave up the CPU. */
  wouldRunOn(time: number): boolean {
    if (time >= this.#horizon || this.pendingRequests.length > 0) return false;
    for (const phone of this.phones) if (phone.nextStart <= time) return false;
    this.now = time;
    return true;
  }
}
