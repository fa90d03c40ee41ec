import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { checkPhoneNumber, sendSms, unsignedBytes } from '#api/optional/messaging/outbox';
import { type Blocking, currentPhone } from '#kernel';

const MAX_CHARACTERS = 160;
const MAX_BYTES = 140;

/** Short messages for people to read. */
export class SMS {
  private constructor() {}

  /** Sends as much as one message holds, and gives the number of characters or bytes. */
  static send(number: string, data: string | Int8Array): Blocking<number> {
    if (data == null) throw new IllegalArgumentException('There is no message');
    const payload =
      typeof data === 'string' ? data.slice(0, MAX_CHARACTERS) : unsignedBytes(data.subarray(0, MAX_BYTES));
    const message = { to: checkPhoneNumber(number), port: null, fromPort: null, payload };
    return sendSms(currentPhone(), message).then(() => payload.length);
  }
}
