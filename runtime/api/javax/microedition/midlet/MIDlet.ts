import { NullPointerException } from '#api/java/lang/exceptions';
import { type Blocking, currentPhone } from '#kernel';
import { ConnectionNotFoundException } from '../io/exceptions';
import { permissionStatus } from '../io/permissions';
import { Lifecycle } from './lifecycle';

/** The schemes for which a handset has an application. */
const HANDLED_URL = /^(https?|tel|sms|mailto|file):/i;

/** The class that a midlet extends. The phone makes it, starts it, pauses it for calls and destroys it. */
export abstract class MIDlet {
  readonly #phone = currentPhone();
  readonly #lifecycle = this.#phone.service(Lifecycle);

  constructor() {
    this.#lifecycle.adopt(this);
  }

  /** Called at launch, and again after each pause. */
  abstract startApp(): Blocking<void>;

  /** Called when a call comes in, on handsets that do so. */
  pauseApp(): Blocking<void> {}

  /** Called when the phone ends the midlet. */
  destroyApp(_unconditional: boolean): Blocking<void> {}

  /** Ends the midlet. `destroyApp` is not called. */
  notifyDestroyed(): void {
    this.#lifecycle.exit();
  }

  notifyPaused(): void {
    if (this.#phone.state === 'active') this.#phone.state = 'paused';
  }

  resumeRequest(): void {
    this.#lifecycle.resume();
  }

  /** An attribute of the JAD or the manifest, or null. */
  getAppProperty(key: string): string | null {
    if (key === null) throw new NullPointerException();
    return this.#phone.suite.attributes.get(key) ?? null;
  }

  /** Asks the phone to open a URL. Returns true if the midlet must exit first. Nothing real is opened. */
  platformRequest(url: string): boolean {
    if (url === null) throw new NullPointerException();
    const text = String(url);
    if (text !== '' && !HANDLED_URL.test(text))
      throw new ConnectionNotFoundException(`No application opens ${text}`);
    const afterExit = this.#phone.has('platform-request-after-exit') && !/^tel:/i.test(text);
    this.#lifecycle.request(text, afterExit);
    return afterExit && text !== '';
  }

  /** 1 if the permission is granted, 0 if it is denied, and -1 if the user would be asked. */
  checkPermission(permission: string): number {
    return permissionStatus(this.#phone, permission);
  }
}
