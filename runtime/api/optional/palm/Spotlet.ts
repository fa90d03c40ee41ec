import { MIDlet } from '#api/javax/microedition/midlet/MIDlet';
import { Lifecycle } from '#api/javax/microedition/midlet/lifecycle';
import { type Blocking, andThen, currentPhone } from '#kernel';
import { Windows } from './windows';

/**
 * A Palm application, launched as a midlet is. It draws with `Graphics` at any time, and the one that
 * registered last gets the keys and the pen.
 */
export class Spotlet extends MIDlet {
  static readonly PAGEUP = 11;
  static readonly PAGEDOWN = 12;
  static readonly KEY_HARD1 = 516;
  static readonly KEY_HARD2 = 517;
  static readonly KEY_HARD3 = 518;
  static readonly KEY_HARD4 = 519;
  static readonly KEY_POWER = 520;
  static readonly CALCICON = 267;
  static readonly MENUICON = 261;
  static readonly NO_EVENT_OPTIONS = 0;
  static readonly WANT_SYSTEM_KEYS = 1;

  readonly #view = currentPhone().service(Windows).view;

  constructor() {
    currentPhone().service(Lifecycle).admitsMore = true;
    super();
  }

  static setPalmEventOptions(eventOptions: number): void {
    currentPhone().service(Windows).view.wantsSystemKeys = (eventOptions & Spotlet.WANT_SYSTEM_KEYS) !== 0;
  }

  /** Registers this Spotlet, unless one has the focus. */
  startApp(): Blocking<void> {
    if (this.#view.focus === null) this.register(Spotlet.NO_EVENT_OPTIONS);
  }

  /** Takes the focus. The four application buttons come only with WANT_SYSTEM_KEYS. */
  register(eventOptions: number): void {
    this.#view.focus = this;
    this.#view.stage.request(this.#view);
    Spotlet.setPalmEventOptions(eventOptions);
  }

  /** Gives up the focus, if this Spotlet has it. */
  unregister(): void {
    if (this.#view.focus === this) this.#view.focus = null;
  }

  /** A button, again while it is held, or a character. Nothing tells of a release. */
  keyDown(_keyCode: number): Blocking<void> {}

  penDown(_x: number, _y: number): Blocking<void> {}

  penMove(_x: number, _y: number): Blocking<void> {}

  penUp(_x: number, _y: number): Blocking<void> {}
}

/** Stands for a program that begins, as on the KVM, in a `main` which makes its own Spotlets. */
class MainSpotlet extends Spotlet {
  #main: (() => Blocking<unknown>) | null;

  constructor(main: () => Blocking<unknown>) {
    super();
    this.#main = main;
  }

  override startApp(): Blocking<void> {
    const main = this.#main;
    this.#main = null;
    return andThen(main?.(), () => undefined);
  }
}

export function spotletRunning(main: () => Blocking<unknown>): Spotlet {
  return new MainSpotlet(main);
}
