import {
  type Blocking,
  Monitors,
  type Phone,
  PhoneThread,
  type Wake,
  WaitSet,
  andThen,
  attempt,
  currentPhone,
  currentThread,
  delay,
  traceWith,
} from '#kernel';
import { bindJava } from '../../binding';
import type { Runnable } from './Runnable';
import { notNull } from './checks';
import {
  IllegalArgumentException,
  IllegalThreadStateException,
  InterruptedException,
  NullPointerException,
  OutOfMemoryError,
} from './exceptions';

/** Far above the few dozen that a handset could hold. */
const MAX_THREADS = 1000;
/** What giving up the CPU lends to the handset's own system, so that a loop round `yield` is not a flood of jobs. */
const YIELD_MS = 0.5;

/** The threads of one midlet. */
class Threads {
  readonly alive = new Set<Thread>();
  readonly objects = new WeakMap<PhoneThread, Thread>();
  unnamed = 0;

  constructor(phone: Phone) {
    phone.heap.roots.add((visit) => this.alive.forEach(visit));
  }
}

export function throwIfInterrupted(why: Wake): void {
  if (why === 'interrupted') throw new InterruptedException();
}

/** Whether a thread that a `Thread` started has run to its end, or its midlet has. */
export function hasEnded(thread: PhoneThread): boolean {
  return thread.phone.stopped || thread.phone.service(Threads).objects.get(thread)?.isAlive() === false;
}

export let phoneThreadOf: (thread: Thread) => PhoneThread;

/** A thread of the midlet. Threads take turns on the phone's one CPU; priorities do not change the order. */
export class Thread implements Runnable {
  static readonly MIN_PRIORITY = 1;
  static readonly NORM_PRIORITY = 5;
  static readonly MAX_PRIORITY = 10;

  readonly #target: Runnable | null;
  readonly #joiners = new WaitSet();
  #thread: PhoneThread;
  #state: 'new' | 'alive' | 'ended' = 'new';
  #priority: number;

  static {
    phoneThreadOf = (thread) => thread.#thread;
    traceWith(Thread, (thread, visit) => {
      visit(thread.#target);
      return 0;
    });
  }

  constructor(name?: string);
  constructor(target: Runnable | null, name?: string);
  constructor(first: Runnable | string | null = null, name?: string | null) {
    if (name === null) throw new NullPointerException('A thread needs a name');
    const phone = currentPhone();
    const given = typeof first === 'string' ? first : name;
    const creator = phone.service(Threads).objects.get(currentThread());
    this.#priority = creator === undefined ? Thread.NORM_PRIORITY : creator.#priority;
    this.#target = typeof first === 'string' ? null : first;
    this.#thread = new PhoneThread(phone, String(given ?? `Thread-${phone.service(Threads).unnamed++}`));
  }

  static activeCount(): number {
    return currentPhone().service(Threads).alive.size + 1;
  }

  static currentThread(): Thread {
    const running = currentThread();
    const { objects } = running.phone.service(Threads);
    let thread = objects.get(running);
    if (thread === undefined) {
      objects.set(running, (thread = new Thread(running.name)));
      thread.#thread = running;
      thread.#state = 'alive';
    }
    return thread;
  }

  /** Waits for `millis` of phone time. Await it. */
  static sleep(millis: number): PromiseLike<void> {
    if (!(millis >= 0)) throw new IllegalArgumentException('timeout value is negative');
    return new WaitSet().wait(Math.trunc(millis) || YIELD_MS, true).then(throwIfInterrupted);
  }

  /** Lets the other threads run. Await it. */
  static yield(): PromiseLike<void> {
    return delay(YIELD_MS);
  }

  start(): void {
    if (this.#state !== 'new') throw new IllegalThreadStateException();
    const { phone } = this.#thread;
    const { alive, objects } = phone.service(Threads);
    if (alive.size >= MAX_THREADS) throw new OutOfMemoryError(`A midlet may have ${MAX_THREADS} threads`);
    this.#state = 'alive';
    alive.add(this);
    objects.set(this.#thread, this);
    const end = (): void => {
      this.#state = 'ended';
      alive.delete(this);
      this.#joiners.wakeAll();
      phone.service(Monitors).of(this).notifyAll();
    };
    const crash = (error: unknown): void => {
      phone.uncaught(error);
      end();
    };
    phone.post(() => attempt(() => this.run(), end, crash), this.#thread);
  }

  run(): Blocking<void> {
    return this.#target?.run();
  }

  interrupt(): void {
    if (this.#state === 'alive') this.#thread.interrupt();
  }

  isAlive(): boolean {
    return this.#state === 'alive';
  }

  /** Waits for this thread to end. Await it. */
  join(): Blocking<void> {
    if (this.#state !== 'alive') return;
    const caller = currentThread();
    const monitor = caller.phone.service(Monitors).of(this);
    // As in Java, a caller that holds this thread's monitor lets go of it meanwhile.
    const woken =
      monitor.owner === caller ? monitor.wait(caller, Infinity) : this.#joiners.wait(Infinity, true);
    return andThen(woken, (why) => (throwIfInterrupted(why), this.join()));
  }

  getName(): string {
    return this.#thread.name;
  }

  getPriority(): number {
    return this.#priority;
  }

  setPriority(priority: number): void {
    if (!(priority >= Thread.MIN_PRIORITY && priority <= Thread.MAX_PRIORITY))
      throw new IllegalArgumentException();
    this.#priority = priority | 0;
  }

  toString(): string {
    return `Thread[${this.#thread.name},${this.#priority}]`;
  }
}

bindJava(Thread, { '<init>(Ljava/lang/String;)V': (name: string) => new Thread(notNull(name, 'name')) });
