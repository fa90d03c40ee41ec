import { notNull } from '#api/java/lang/checks';
import { ConnectionNotFoundException } from '#api/javax/microedition/io/exceptions';
import { Lifecycle } from '#api/javax/microedition/midlet/lifecycle';
import { currentPhone } from '#kernel';

/** The running midlet, for code that does not hold it. */
export class MIDlet {
  static notifyDestroyed(): void {
    currentPhone().service(Lifecycle).exit();
  }

  static notifyPaused(): void {
    const phone = currentPhone();
    if (phone.state === 'active') phone.state = 'paused';
  }

  static getAppProperty(key: string): string | null {
    return currentPhone().suite.attributes.get(notNull(key)) ?? null;
  }

  static getSupportedProtocols(): string[] {
    return ['http'];
  }

  /** Nothing real is opened. */
  static platformRequest(locator: string): boolean {
    if (!/^http:/i.test(notNull(locator)))
      throw new ConnectionNotFoundException(`No application opens ${locator}`);
    currentPhone().service(Lifecycle).request(locator, false);
    return false;
  }
}
