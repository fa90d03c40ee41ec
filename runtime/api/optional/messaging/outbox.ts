import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { type Phone, type PhonePromise, delay } from '#kernel';
import { RadioNetwork, type Sms } from '#kernel/radio-network';
import { segmentsOf } from './segments';

/** Estimates: the time to hand one segment to the network, and for the network to find the recipient. */
const SEGMENT_MS = 1000;
const DELIVERY_MS = 2000;
const MAX_SEGMENTS = 10;

type Outgoing = Pick<Sms, 'to' | 'port' | 'fromPort' | 'payload'>;

/** Blocks while a short message leaves. `check` is called just before it does, and may throw. */
export function sendSms(phone: Phone, message: Outgoing, check?: () => void): PhonePromise<void> {
  const segments = segmentsOf(message.payload, (message.port ?? message.fromPort) !== null);
  if (segments === 0 || segments > MAX_SEGMENTS)
    throw new IllegalArgumentException(`A message fills at most ${MAX_SEGMENTS} segments`);
  return delay(segments * SEGMENT_MS).then(() => {
    check?.();
    const air = phone.kernel.shared(RadioNetwork);
    const radio = air.radio(phone.index);
    air.send(radio, {
      ...message,
      from: radio.number,
      sentAt: phone.now,
      arrivesAt: phone.now + DELIVERY_MS,
    });
  });
}

export function checkPhoneNumber(number: string | null): string {
  if (!/^\+?\d{1,20}$/.test(number ?? ''))
    throw new IllegalArgumentException(`${number} is not a phone number`);
  return number!;
}

/** Bytes as a message holds them. */
export function unsignedBytes(data: Int8Array): number[] {
  return Array.from(data, (byte) => byte & 0xff);
}
