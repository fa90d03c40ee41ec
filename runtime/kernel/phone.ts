import { Cpu, charge, meter } from './cpu';
import { currentThread, running } from './current';
import { EventThread } from './event-thread';
import { Heap } from './heap';
import type { Host, HostRequest, Resources } from './host';
import type { Kernel } from './kernel';
import type { Profile } from './profile';
import { PhonePromise } from './promise';
import { type WakeUp, WakeUpQueue } from './queue';
import { SeededRandom } from './random';
import { PhoneThread } from './thread';

const { floor, max } = Math;

/** What a job costs before it does anything, so that jobs which only queue more jobs still move the clock. */
const SWITCH_CYCLES = 20;
/** A midlet that throws in every frame keeps only its first reports. */
const MAX_ERRORS = 100;

const ENDLESS = 'Endless loop: the code runs on and on, and on an ideal CPU no time passes';

export type MidletState = 'active' | 'paused' | 'destroyed' | 'failed';

export interface MidletError {
  readonly message: string;
  readonly stack: string;
}

export interface PhoneOptions {
  readonly profile: Profile;
  readonly host: Host;
  readonly suite: Resources;
  /** Tells the handsets of one run apart, and stays the same when a midlet is launched again. */
  readonly index?: number;
  readonly cpuFactor?: number;
}

/** One launch of a midlet on a handset. A restart makes a new Phone on the same host. */
export class Phone {
  readonly profile: Profile;
  readonly host: Host;
  readonly suite: Resources;
  readonly index: number;
  readonly cpu: Cpu;
  readonly heap: Heap;
  readonly random: SeededRandom;
  /** The thread of the phone's own jobs, which run no code of the midlet. */
  readonly system: PhoneThread = new PhoneThread(this, 'system');
  readonly events: EventThread = new EventThread(this);
  readonly errors: MidletError[] = [];
  /** Called when the midlet is destroyed or fails, to close what it left open. */
  readonly onStop = new Set<() => void>();
  state: MidletState = 'paused';
  stopped = false;
  /** Set when a record store has grown past the profile's limit. */
  outgrewStore = false;
  /** Whether any call of the midlet can be made to wait, or only one that it awaits. Its loader says. */
  blocksAnywhere = true;
  /** The place of the call of a slow built-in function that a script is in, if it is in one. Its loader sets this. */
  builtInCall: (() => string | undefined) | null = null;
  /** Turns a thrown value into a report in the midlet's own terms. The midlet's loader replaces it. */
  describeError = (error: unknown): MidletError => ({
    message: String(error),
    stack: (error as Error | null)?.stack ?? '',
  });

  readonly #queue = new WakeUpQueue();
  readonly #continuations: (() => void)[] = [];
  readonly #services = new Map<unknown, unknown>();

  constructor(
    readonly kernel: Kernel,
    options: PhoneOptions,
  ) {
    this.profile = options.profile;
    this.host = options.host;
    this.suite = options.suite;
    this.index = options.index ?? 0;
    const { cpu, limits, growth } = this.profile;
    this.cpu = new Cpu(cpu, options.cpuFactor ?? 1, kernel.now, growth?.boost);
    this.heap = new Heap(limits.heap, growth?.heap);
    this.random = new SeededRandom(
      new SeededRandom(kernel.seed).nextInt() + this.index * 7919 + floor(kernel.now),
    );
    kernel.phones.push(this);
  }

  /** Phone time in fractional milliseconds, as the running job sees it, or the kernel's between jobs. */
  get now(): number {
    return running.thread === null ? this.kernel.now : running.thread.phone.cpu.time;
  }

  /** What `System.currentTimeMillis` returns. */
  get date(): number {
    this.cpu.readClock();
    return this.kernel.epoch + floor(this.now);
  }

  /** Whether the run has taken up any of the profile's `growth`, and so differs from one without. */
  get hasGrown(): boolean {
    return this.heap.limit > this.profile.limits.heap || this.cpu.wasBoosted || this.outgrewStore;
  }

  has(quirk: string): boolean {
    return this.profile.quirks.includes(quirk);
  }

  /** This phone's one instance of a class. API packages keep their static state in services. */
  service<T>(type: new (phone: Phone) => T): T {
    let service = this.#services.get(type) as T | undefined;
    if (service === undefined) this.#services.set(type, (service = new type(this)));
    return service;
  }

  /** Runs `job` after `delay` ms. What it throws is an uncaught exception. */
  after(delay: number, job: () => unknown, thread = this.system): WakeUp {
    return this.#queue.add(this.now + delay, thread, () => {
      // The phone's own jobs are not the same in both languages.
      if (thread === this.system) charge(SWITCH_CYCLES);
      else this.cpu.spend(SWITCH_CYCLES);
      job();
    });
  }

  /** Runs `job` behind those that are already due. */
  post(job: () => unknown, thread = this.system): void {
    this.after(0, job, thread);
  }

  /** Continues a thread whose promise has settled: within this job if it is that thread's own. */
  resume(thread: PhoneThread, continuation: () => void): void {
    if (running.thread === thread) this.#continuations.push(continuation);
    else this.post(continuation, thread);
  }

  /**
   * For code that has run out of fuel. If nothing else is due, it begins a new slice and returns null.
   * Otherwise the thread must wait for the promise. Either way costs nothing, so the midlet cannot tell
   * whether its run was cut into steps.
   */
  endSlice(): PhonePromise<void> | null {
    const time = this.cpu.time;
    if (this.cpu.isIdeal && meter.fuel < 0) this.fail({ message: ENDLESS, stack: ENDLESS });
    // Work that outlasts its grace always gives way.
    if (!this.stopped && !this.cpu.extended && this.kernel.wouldRunOn(time)) {
      this.cpu.beginSlice(time);
      return null;
    }
    const thread = currentThread();
    thread.preempted = true;
    return new PhonePromise<void>((resolve) => {
      this.#queue.add(time, thread, () => {
        thread.preempted = false;
        resolve();
      });
    });
  }

  /** Blocks on a request to `host.ask`, which must exist. The answer is logged as input. */
  ask<Answer>(request: HostRequest): PhonePromise<Answer> {
    const thread = currentThread();
    return new PhonePromise<Answer>((resolve) => {
      let value: unknown;
      this.kernel.pendingRequests.push({ phone: this, request, answer: (given) => (value = given) });
      this.post(() => resolve(value as Answer), thread);
    });
  }

  /** Reports an exception that ended a thread or an event. The other threads go on, as on a handset. */
  uncaught(error: unknown): void {
    if (this.stopped) return;
    if (this.errors.length < MAX_ERRORS) this.errors.push(this.describeError(error));
    else this.host.furtherError?.(this.describeError(error));
  }

  /** Ends the midlet for a fault that it cannot survive. */
  fail(error: MidletError): void {
    if (!this.stopped) this.errors.push(error);
    this.stop('failed');
  }

  stop(state: 'destroyed' | 'failed'): void {
    if (this.stopped) return;
    this.state = state;
    this.stopped = true;
    this.kernel.phones.splice(this.kernel.phones.indexOf(this), 1);
    for (const close of this.onStop) close();
  }

  /** When this phone's next job can start. */
  get nextStart(): number {
    const first = this.#queue.first;
    return first === undefined ? Infinity : max(first.time, this.cpu.time);
  }

  runNextJob(start: number): void {
    const wakeUp = this.#queue.first!;
    this.#queue.remove(wakeUp);
    running.thread = wakeUp.thread;
    this.cpu.beginSlice(start);
    for (
      let job: (() => unknown) | undefined = wakeUp.job;
      job && !this.stopped;
      job = this.#continuations.shift()
    ) {
      try {
        job();
      } catch (error) {
        this.uncaught(error);
      }
    }
    this.cpu.endJob();
    running.thread = null;
  }
}
