import { notNull } from '#api/java/lang/checks';
import { Lifecycle } from '#api/javax/microedition/midlet/lifecycle';
import { checkPhoneNumber } from '#api/optional/messaging/outbox';
import { currentPhone } from '#kernel';
import { RadioNetwork } from '#kernel/radio-network';

/** Facts about the handset. It is on no CDMA network, so the figures of its base station are 0. */
export class Phone {
  static getProperty(key: string): string | null {
    const phone = currentPhone();
    const { width, height, bits } = phone.profile.screen;
    const properties = new Map<string, string | number>([
      ['MIN', phone.kernel.shared(RadioNetwork).radio(phone.index).number.slice(-10)],
      ['cdma.callStatus', 'false'],
      ['phone.RSSILevel', 4],
      ['phone.batteryLevel', 4],
      ['phone.LCD.colorDepth', bits],
      ['phone.LCD.width', width],
      ['phone.LCD.height', height],
    ]);
    return properties.get(key)?.toString() ?? null;
  }

  /** The call is only reported, as a platform request. */
  static placeCall(phoneNumber: string): void {
    currentPhone()
      .service(Lifecycle)
      .request(`tel:${checkPhoneNumber(phoneNumber)}`, false);
  }

  /** Ends the midlet. Nothing real is opened. */
  static invokeWAPBrowser(url: string): void {
    const lifecycle = currentPhone().service(Lifecycle);
    lifecycle.request(notNull(url), true);
    lifecycle.destroy();
  }

  static getNID(): number {
    return 0;
  }

  static getSID(): number {
    return 0;
  }

  static getBASEID(): number {
    return 0;
  }

  static getBASELAT(): number {
    return 0;
  }

  static getBASELONG(): number {
    return 0;
  }
}
