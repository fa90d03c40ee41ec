import { SecurityException } from '#api/java/lang/exceptions';
import {
  type Blocking,
  type Phone,
  PhoneThread,
  type Coroutine,
  WaitSet,
  andThen,
  attempt,
  pending,
  sequence,
} from '#kernel';
import type { MIDlet } from './MIDlet';
import { MIDletStateChangeException } from './exceptions';

/** How long a `startApp` that only computes may keep paints and keys waiting. */
const MAX_START_MS = 3000;
const START_POLL_MS = 10;
/** How long `destroyApp` may take before the phone ends the midlet without it. */
const MAX_DESTROY_MS = 3000;

/** The application manager: it takes one midlet through the states of the MIDP life cycle. */
export class Lifecycle {
  /** Set once there is a Spotlet, of which a program may make any number. */
  admitsMore = false;
  readonly #phone: Phone;
  /** `startApp` has a thread of its own, because some midlets never return from it. */
  readonly #starter: PhoneThread;
  #midlet: MIDlet | null = null;
  #starting = false;
  #inCall = false;
  #crashed = false;
  #urlAfterExit = '';

  constructor(phone: Phone) {
    this.#phone = phone;
    this.#starter = new PhoneThread(phone, 'main');
    phone.heap.roots.add((visit) => visit(this.#midlet));
    phone.onStop.add(() => this.request(this.#urlAfterExit, false));
  }

  adopt(midlet: MIDlet): void {
    if (this.#midlet !== null && !this.admitsMore)
      throw new SecurityException('Only the phone may create a MIDlet');
    this.#midlet ??= midlet;
  }

  /** Makes the midlet with `create`, and starts it. */
  launch(create: () => Blocking<MIDlet>): void {
    this.#start(() => andThen(create(), (midlet) => this.#activate((this.#midlet = midlet))));
  }

  beginCall(): void {
    this.#inCall = true;
    if (this.#phone.has('call-does-not-pause')) return;
    this.#phone.events.post(() => {
      if (this.#phone.state !== 'active' || this.#starting) return;
      this.#phone.state = 'paused';
      return attempt(
        () => this.#midlet?.pauseApp(),
        () => undefined,
        this.#crash,
      );
    });
  }

  endCall(): void {
    this.#inCall = false;
    this.#phone.events.post(() => (this.#mayResume ? this.#holdEvents(this.#restart) : undefined));
  }

  resume(): void {
    if (this.#mayResume) this.#start(this.#restart);
  }

  /** Ends the midlet as the red key does. */
  destroy(): void {
    this.#phone.after(MAX_DESTROY_MS, this.exit);
    this.#phone.events.post(this.#cleanUp);
  }

  readonly exit = (): void => this.#phone.stop(this.#crashed ? 'failed' : 'destroyed');

  /** Hands a URL to the host, now or at exit. An empty one withdraws the request that waits. */
  request(url: string, afterExit: boolean): void {
    if (afterExit || url === '') this.#urlAfterExit = url;
    else this.#phone.host.effect?.({ kind: 'platformRequest', url });
  }

  get #mayResume(): boolean {
    return this.#phone.state === 'paused' && !this.#inCall && !this.#starting;
  }

  readonly #restart = (): Blocking<void> => this.#activate(this.#midlet!);

  #activate(midlet: MIDlet): Blocking<void> {
    if (this.#phone.stopped) return;
    this.#phone.state = 'active';
    return midlet.startApp();
  }

  #start(call: () => Blocking<void>): void {
    this.#starting = true;
    this.#phone.events.post(() => this.#holdEvents(call));
  }

  /** Runs `call` on the starter. No event sees a half-built midlet, unless it sleeps or waits in there. */
  #holdEvents(call: () => Blocking<void>): Blocking<void> {
    const phone = this.#phone;
    const finished = new WaitSet();
    const finish = (): void => {
      this.#starting = false;
      finished.wakeAll();
    };
    const refuse = (error: unknown): Blocking<void> => {
      if (!(error instanceof MIDletStateChangeException) || phone.stopped) return this.#crash(error);
      phone.state = 'paused';
      finish();
    };
    this.#starting = true;
    phone.post(() => attempt(call, finish, refuse), this.#starter);
    return sequence(this.#whileComputing(finished));
  }

  *#whileComputing(finished: WaitSet): Coroutine<void> {
    const deadline = this.#phone.now + MAX_START_MS;
    this.#phone.events.awaitsStartApp = true;
    do yield* pending(finished.wait(START_POLL_MS));
    while (this.#starting && this.#starter.preempted && this.#phone.now < deadline);
    this.#phone.events.awaitsStartApp = false;
  }

  readonly #crash = (error: unknown): Blocking<void> => {
    this.#crashed = true;
    this.#phone.uncaught(error);
    this.#phone.after(MAX_DESTROY_MS, this.exit);
    return this.#cleanUp();
  };

  readonly #cleanUp = (): Blocking<void> =>
    attempt(() => this.#midlet?.destroyApp(true), this.exit, this.#failToDestroy);

  /** The midlet ends all the same. It may not refuse, and after a crash a second exception says nothing new. */
  readonly #failToDestroy = (error: unknown): void => {
    if (!this.#crashed && !(error instanceof MIDletStateChangeException)) this.#phone.uncaught(error);
    this.exit();
  };
}
