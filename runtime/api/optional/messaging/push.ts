import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { PushSource } from '#api/optional-api';
import { RadioNetwork } from '#kernel/radio-network';
import { parseSmsAddress } from './sms-address';

/** A message to `sms://:PORT` launches the midlet that registered that port. */
export const SMS_PUSH: PushSource = {
  check(url) {
    if (parseSmsAddress(url).number !== '') throw new IllegalArgumentException('Expected sms://:PORT');
  },

  arrivals(phone, url) {
    const { messages } = phone.kernel.shared(RadioNetwork).radio(phone.index);
    return messages.filter(({ port }) => url === `sms://:${port}`);
  },
};
