import { type Host, type HostRequest, Kernel } from '#kernel';
import type { AnswerRequest } from '#kernel/canned-reply';
import { Handset, type HandsetSetup } from './handset';
import type { TimedInput } from './input';
import { programOf } from './program';
import { STUCK } from './stuck';

/** What a headless run uses unless it is told otherwise. */
export const DEFAULT_SEED = 1;
export const DEFAULT_EPOCH = Date.UTC(2007, 5, 15, 12);

/**
 * How much phone time passes between two chances for the front end to handle its own events. Each cut unwinds a
 * Java thread, so the stride doubles while it takes none. A guard's limit rests on the least.
 */
const STRIDE_MS = { least: 5000, most: 80_000 };

export interface SessionSetup {
  readonly phones: readonly HandsetSetup[];
  readonly seed?: number;
  /** The date at time 0, in milliseconds since 1970. */
  readonly epoch?: number;
  /** For a replay: what the host answered in the first run. They are used up before the host is asked. */
  readonly answers?: readonly unknown[];
  /** Called often during a long `advance`. It may make the run wait, or throw to end it. */
  readonly yieldToHost?: () => Promise<void> | void;
  /**
   * Runs `work`, and gives false if it had to stop it for taking too much real time. The CPU model does not
   * see inside JavaScript's own functions, so a script that is stuck in them needs this to end.
   */
  readonly guard?: (work: () => void) => boolean;
}

/** What a checkpoint holds of a session. */
export type SessionParts = Pick<Session, 'kernel' | 'handsets'>;

/**
 * A run of one or more handsets on one clock. It is a pure function of its setup, the stored data,
 * `log` and `answers`, however its time is cut into calls of `advance`.
 */
export class Session {
  readonly kernel: Kernel;
  readonly handsets: Handset[] = [];
  readonly log: TimedInput[] = [];
  readonly answers: unknown[] = [];
  #stride = STRIDE_MS.least;

  private constructor(readonly setup: SessionSetup) {
    this.kernel = new Kernel(setup.seed ?? DEFAULT_SEED, setup.epoch ?? DEFAULT_EPOCH);
  }

  /** Launches each handset's midlet. No phone time has passed yet. */
  static async start(setup: SessionSetup): Promise<Session> {
    const session = new Session(setup);
    for (const [phone, each] of setup.phones.entries()) {
      const program = await programOf(each.suite, each.profile, each);
      const handset = new Handset(session.kernel, phone, each, program, (input) =>
        session.log.push({ time: Math.floor(session.now), phone, input }),
      );
      session.handsets.push(handset);
    }
    return session;
  }

  /** For `restore`: a session with this past, whose kernel and handsets `rebuild` makes. */
  static async resume(
    setup: SessionSetup,
    past: Pick<Session, 'log' | 'answers'>,
    rebuild: (session: Session) => SessionParts,
  ): Promise<Session> {
    for (const { suite, profile } of setup.phones) await programOf(suite, profile);
    const session = new Session(setup);
    return Object.assign(session, past, rebuild(session));
  }

  /** Phone time in milliseconds: a whole number between calls. */
  get now(): number {
    return this.kernel.now;
  }

  /** True when every midlet has stopped and nothing will launch one. */
  get ended(): boolean {
    return this.handsets.every((handset) => handset.phone.stopped && handset.nextLaunch === null);
  }

  advance(ms: number): Promise<void> {
    return this.advanceTo(this.now + ms);
  }

  /**
   * Runs until a phone time, rounded down to a millisecond, or the end of the one in which `enough` holds.
   * Calls must not overlap.
   */
  async advanceTo(time: number, enough?: () => boolean): Promise<void> {
    const { kernel } = this;
    let target = Math.floor(time);
    while (kernel.now < target) {
      const next = this.#launchDue();
      this.#run(Math.min(target, next, this.ended ? target : kernel.now + this.#stride), enough);
      if (enough?.()) [target, enough] = [Math.min(target, Math.floor(kernel.now) + 1), undefined];
      if (kernel.pendingRequests.length > 0) await this.#answerQuestions();
      const pause = this.yieldToHost();
      if (pause !== undefined || this.setup.guard) this.#stride = STRIDE_MS.least;
      else if (kernel.now < target) this.#stride = Math.min(this.#stride * 2, STRIDE_MS.most);
      if (pause !== undefined) await pause;
    }
    this.#launchDue();
  }

  /** Runs on until each midlet that was told to quit has been through `destroyApp`. The phone bounds that time. */
  async finishQuitting(): Promise<void> {
    const done = (): boolean => !this.handsets.some(({ quitting }) => quitting);
    while (!done()) await this.advanceTo(this.now + STRIDE_MS.least, done);
  }

  /** Ends the midlets on these handsets as the red key does, so that each can save. */
  quit(handsets: readonly Handset[] = this.handsets): Promise<void> {
    for (const handset of handsets) if (!handset.phone.stopped && !handset.quitting) handset.input('quit');
    return this.finishQuitting();
  }

  /** Gives the front end its chance to make the run wait, or to end it. */
  yieldToHost(): Promise<void> | void {
    return this.setup.yieldToHost?.();
  }

  /** Plays the inputs of a log that are not yet in this session's, and runs on to `until`. */
  async replay(log: readonly TimedInput[], until: number): Promise<void> {
    for (const { time, phone, input } of log.slice(this.log.length)) {
      if (time > until) break;
      // Even an advance by no time would begin a relaunch before the inputs that came with it.
      if (time > this.now) await this.advanceTo(time);
      this.handsets[phone].input(input);
    }
    await this.advanceTo(until);
  }

  #run(until: number, enough?: () => boolean): void {
    const {
      kernel,
      setup: { guard },
    } = this;
    if (guard === undefined || kernel.phones.every((phone) => phone.nextStart >= until))
      kernel.run(until, enough);
    else if (!guard(() => void kernel.run(until, enough))) kernel.abandon(STUCK);
  }

  /** Launches the midlets whose time has come, and returns the time of the next. */
  #launchDue(): number {
    let next = Infinity;
    for (const handset of this.handsets) {
      const launch = handset.nextLaunch;
      if (launch === null) continue;
      const time = Math.ceil(launch.time);
      if (time > this.now) next = Math.min(next, time);
      else if (launch.className !== null) handset.launchAgain(launch.className);
    }
    return next;
  }

  async #answerQuestions(): Promise<void> {
    const recorded = this.setup.answers ?? [];
    for (const { phone, request, answer } of this.kernel.pendingRequests.splice(0)) {
      const at = this.answers.length;
      this.answers.push(at < recorded.length ? recorded[at] : await askHost(phone.host, request));
      answer(this.answers[at]);
    }
  }
}

function askHost(host: Host, request: HostRequest): Promise<unknown> {
  return request.kind === 'answer' ? host.answer!(request as AnswerRequest) : host.ask!(request);
}
