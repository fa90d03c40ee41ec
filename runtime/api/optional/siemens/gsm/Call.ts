import { Lifecycle } from '#api/javax/microedition/midlet/lifecycle';
import { checkPhoneNumber } from '#api/optional/messaging/outbox';
import { currentPhone } from '#kernel';

/** Outgoing calls. */
export class Call {
  /** Ends the midlet, as on the handset. The call is only reported, as a platform request. */
  static start(number: string): void {
    const lifecycle = currentPhone().service(Lifecycle);
    lifecycle.request(`tel:${checkPhoneNumber(number)}`, false);
    lifecycle.destroy();
  }
}
