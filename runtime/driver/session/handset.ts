import { type Launch, nextLaunch } from '#api/javax/microedition/io/push-entries';
import { resendSound } from '#api/javax/microedition/media/speaker';
import { Lifecycle } from '#api/javax/microedition/midlet/lifecycle';
import { Surroundings } from '#api/surroundings';
import { Window } from '#api/ui/window';
import { displayedPixels } from '#gfx/frame';
import { type Host, InputError, type Kernel, type MidletError, Phone, type Profile, Profiler } from '#kernel';
import { RadioNetwork, type RadioEvent } from '#kernel/radio-network';
import type { ConnectionRecord } from '#kernel/connection-log';
import { fieldsOf } from './fields';
import type { Input } from './input';
import { LoggedStorage } from './logged-storage';
import { type Installed, type Instruments, type Program, entryClass } from './program';
import { type Picture, type Report, type Screen, type ScreenText, hashPixels } from './report';
import { summaryOf } from './requests';

/** A midlet that prints more characters than this in one launch is stopped. */
const MAX_PRINTED = 32 * 1024 * 1024;
/** So many characters of the latest output are kept, at least. */
const OUTPUT_KEPT = 256 * 1024;

export interface HandsetSetup extends Instruments {
  /** What steps call this handset in a run with several. */
  readonly name?: string;
  readonly suite: Installed;
  readonly profile: Profile;
  readonly host: Host;
  readonly entry?: string;
  /** Multiplies the handset's speed. */
  readonly cpu?: number;
}

/** A handset with a suite installed. It outlives each launch of a midlet, and takes all input. */
export class Handset {
  readonly name: string;
  readonly suite: Installed;
  readonly profile: Profile;
  readonly host: Host;
  readonly profiler: Profiler | null;
  /** Called from a phone job whenever the screen holds a new finished picture. @transient */
  readonly onFrame = new Set<() => void>();
  /** The present launch, or the last one. */
  phone!: Phone;
  window!: Window;
  inCall = false;
  /** The inputs whose events, or the paints that those asked for, the midlet has still to handle. */
  unhandledInputs = 0;

  readonly #className: string;
  readonly #storage: LoggedStorage;
  /** The end of what the midlet has printed to System.out. */
  output = '';
  #cpu: number;
  #relaunching = false;
  #quitting = false;
  #earlierFrames = 0;
  #grewEarlier = false;
  readonly #earlierErrors: MidletError[] = [];
  #refusal: InputError | null = null;

  constructor(
    private readonly kernel: Kernel,
    readonly index: number,
    setup: HandsetSetup,
    private readonly program: Program,
    private readonly record: (input: Input) => void,
  ) {
    this.name = setup.name ?? setup.profile.id;
    this.suite = setup.suite;
    this.profile = setup.profile;
    this.host = setup.host;
    this.#storage = new LoggedStorage(setup.host.storage, (refuseWrite) => record({ refuseWrite }));
    this.profiler = setup.profiling ? new Profiler() : null;
    this.#cpu = setup.cpu ?? 1;
    this.#className = entryClass(setup.suite, setup.entry);
    this.#launch(this.#className);
  }

  /** Whole milliseconds since the first launch, which stop with the midlet. */
  get time(): number {
    return Math.floor(this.phone.stopped ? this.phone.cpu.time : this.kernel.now);
  }

  get frames(): number {
    return this.#earlierFrames + this.window.frames;
  }

  /** The uncaught exceptions and faults of every launch so far. */
  get errors(): MidletError[] {
    return [...this.#earlierErrors, ...this.phone.errors];
  }

  /** Whether any launch has taken up the profile's `growth`. The handset's id then does not repeat the run. */
  get hasGrown(): boolean {
    return this.#grewEarlier || this.phone.hasGrown;
  }

  /** What every launch so far has opened. */
  get connections(): readonly ConnectionRecord[] {
    return this.kernel.shared(RadioNetwork).radio(this.index).connections.records;
  }

  /** How many connections came before those that are kept. */
  get forgottenConnections(): number {
    return this.kernel.shared(RadioNetwork).radio(this.index).connections.forgotten;
  }

  get errorCount(): number {
    return this.#earlierErrors.length + this.phone.errors.length;
  }

  /** True from a `relaunch` until the new launch begins. */
  get relaunching(): boolean {
    return this.#relaunching;
  }

  /** True from a `quit` or a `relaunch` until the midlet has ended. */
  get quitting(): boolean {
    return this.#quitting && !this.phone.stopped;
  }

  /** What is on the screen, without the cost of a hash. */
  text(): ScreenText {
    return this.window.describe();
  }

  screen(): Screen {
    return { ...this.text(), hash: hashPixels(this.picture().pixels) };
  }

  /** The last finished frame, as the panel shows it, in pixels of its own. */
  picture(): Picture {
    const { screen } = this.profile;
    return {
      width: screen.width,
      height: screen.height,
      pixels: displayedPixels(this.window.shown(), screen),
    };
  }

  report(): Report {
    return {
      device: this.profile.id,
      time: this.time,
      frames: this.frames,
      state: this.phone.state,
      screen: this.screen(),
      errors: this.errors,
      requests: this.connections.map(summaryOf),
    };
  }

  /** Does something to the handset now, and logs it. Presses that come before the first screen are lost. */
  input(input: Input): void {
    const press = typeof input === 'object' && ('down' in input || 'touch' in input || 'paste' in input);
    if (press && (this.phone.stopped || this.inCall || this.window.kind === 'none')) return;
    if (typeof input === 'object' && 'setField' in input) return this.#setField(input);
    this.record(input);
    if (typeof input === 'string') return this.#signal(input);
    const { window } = this;
    if ('down' in input) this.#handle(() => window.keyDown(input.down));
    else if ('up' in input) this.#handle(() => window.keyUp(input.up));
    else if ('touch' in input) this.#handle(() => window.pointer('down', ...input.touch));
    else if ('slide' in input) this.#handle(() => window.pointer('drag', ...input.slide));
    else if ('lift' in input) this.#handle(() => window.pointer('up', ...input.lift));
    else if ('paste' in input) this.#handle(() => window.typeText(input.paste));
    else if ('cpu' in input) this.phone.cpu.setFactor((this.#cpu = input.cpu));
    else if ('refuseWrite' in input) this.#storage.refuse(input.refuseWrite);
    else if ('inRange' in input) this.#air({ kind: 'range', ...input });
    else if ('remote' in input) this.#air({ kind: 'remote', ...input.remote });
    else if ('sms' in input) this.#air({ kind: 'sms', ...input.sms, payload: input.sms.text });
    else if ('reply' in input) this.#air({ kind: 'reply', ...input.reply });
    else Surroundings.of(this.kernel).put(this.index, ...Object.entries(input)[0]);
    // A midlet that paused itself comes back when its user turns to it.
    if (press && this.phone.state === 'paused') this.phone.post(() => this.phone.service(Lifecycle).resume());
  }

  /** Tells a host that has not been listening what is playing. */
  resendSound(): void {
    resendSound(this.phone);
  }

  /** If the midlet has stopped, the next launch that is due to a restart, an alarm or a message. */
  get nextLaunch(): Launch | null {
    if (!this.phone.stopped) return null;
    if (this.#refusal !== null) throw this.#refusal;
    if (!this.#relaunching) return nextLaunch(this.phone);
    return { time: Math.max(this.phone.cpu.time, this.kernel.now), className: this.#className };
  }

  launchAgain(className: string): void {
    this.#earlierFrames = this.frames;
    this.#grewEarlier = this.hasGrown;
    this.#earlierErrors.push(...this.phone.errors);
    this.#launch(className);
  }

  #launch(className: string): void {
    const { kernel, profile, suite, index } = this;
    let printed = 0;
    const print: Host['print'] = (text, stream) => {
      if (phone.stopped) return;
      if (stream === 'out')
        this.output =
          (this.output.length > 2 * OUTPUT_KEPT ? this.output.slice(-OUTPUT_KEPT) : this.output) + text;
      if ((printed += text.length) <= MAX_PRINTED) return this.host.print(text, stream);
      const message = `The midlet printed more than ${MAX_PRINTED / 1024 / 1024} MB`;
      phone.fail({ message, stack: message });
    };
    const host = Object.create(this.host, {
      print: { value: print },
      storage: { value: this.#storage },
    }) as Host;
    const phone = new Phone(kernel, { profile, suite, index, host, cpuFactor: this.#cpu });
    phone.cpu.profiler = this.profiler;
    this.phone = phone;
    this.window = phone.service(Window);
    this.window.onFrame = () => this.onFrame.forEach((listener) => listener());
    this.window.onExit = () => phone.service(Lifecycle).destroy();
    this.#relaunching = this.#quitting = this.inCall = false;
    this.unhandledInputs = 0;
    phone.service(Lifecycle).launch(() => {
      try {
        return this.program(phone, className);
      } catch (error) {
        if (error instanceof InputError) this.#refusal = error;
        throw error;
      }
    });
  }

  /** One that is refused throws, and is not logged. */
  #setField(input: Extract<Input, { setField: unknown }>): void {
    const fields = fieldsOf(this.phone);
    if (fields === null)
      throw new InputError('setField: only a Java midlet that has started has fields to set');
    fields.set(input.setField.path, input.setField.value);
    this.record(input);
  }

  #signal(signal: Extract<Input, string>): void {
    if (signal === 'cutLink') return this.#air({ kind: 'cutLink' });
    const { phone, window } = this;
    const lifecycle = phone.service(Lifecycle);
    if (signal === 'quit' || signal === 'relaunch') {
      this.#relaunching = signal === 'relaunch';
      this.#quitting = true;
      return phone.post(() => lifecycle.destroy());
    }
    if (this.inCall === (signal === 'ring')) return;
    this.inCall = signal === 'ring';
    this.#handle(() => {
      if (signal === 'hangUp') lifecycle.endCall();
      window.setForeground(signal === 'hangUp');
      if (signal === 'ring') lifecycle.beginCall();
    });
  }

  #handle(job: () => void): void {
    const { phone } = this;
    if (phone.stopped) return;
    this.unhandledInputs++;
    phone.post(() => {
      job();
      phone.events.post(() => phone.events.post(() => this.unhandledInputs--));
    });
  }

  #air(event: RadioEvent): void {
    this.kernel.shared(RadioNetwork).apply(this.index, event);
  }
}
