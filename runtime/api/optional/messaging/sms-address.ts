import { IllegalArgumentException } from '#api/java/lang/exceptions';

/** A server has no number. A message with no port goes to the person, not to a midlet. */
export interface SmsAddress {
  readonly number: string;
  readonly port: number | null;
}

export function parseSmsAddress(url: string | null): SmsAddress {
  const [, number = '', port] = /^sms:\/\/(\+?\d{1,20})?(?::(\d{1,5}))?$/i.exec(url ?? '') ?? [];
  if ((number === '' && port === undefined) || Number(port) > 0xffff) {
    throw new IllegalArgumentException(`${url} is not an SMS address`);
  }
  return { number, port: port === undefined ? null : Number(port) };
}
