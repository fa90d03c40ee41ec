import { notNull } from '#api/java/lang/checks';
import { sendSms } from '#api/optional/messaging/outbox';
import { type Blocking, currentPhone } from '#kernel';
import type { SM } from './SM';

/** Sends short messages from a Samsung handset. */
export class SMS {
  private constructor() {}

  static isSupported(): boolean {
    return true;
  }

  /** Nothing tells the sender if it fails, as when the message has no address. */
  static send(sm: SM): Blocking<void> {
    const to = notNull(sm).getDestAddress();
    if (to !== null)
      return sendSms(currentPhone(), { to, port: null, fromPort: null, payload: sm.getData() ?? '' });
  }
}
