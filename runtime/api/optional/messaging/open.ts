import { IOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { requirePermission } from '#api/javax/microedition/io/permissions';
import type { Phone } from '#kernel';
import type { Sms } from '#kernel/radio-network';
import { Messenger } from './connection';
import { type Message, MessageConnection } from './interfaces';
import { Mailbox } from './mailbox';
import { BinarySms, TextSms } from './messages';
import { sendSms, unsignedBytes } from './outbox';
import { SmsPort } from './port';
import { segmentsOf } from './segments';
import { parseSmsAddress } from './sms-address';

function payloadOf(message: Message): string | number[] {
  if (message instanceof TextSms) return `${message.getPayloadText() ?? ''}`;
  if (message instanceof BinarySms) return unsignedBytes(message.getPayloadData() ?? new Int8Array(0));
  notNull(message);
  throw new IllegalArgumentException('The message did not come from newMessage');
}

function newMessage(type: string, address: string | null = null): Message {
  if (type === MessageConnection.TEXT_MESSAGE) return new TextSms(address);
  if (type === MessageConnection.BINARY_MESSAGE) return new BinarySms(address);
  throw new IllegalArgumentException(`${type} is no type of message`);
}

function received(address: string, payload: Sms['payload'], sent: number | null): Message {
  const message = new (typeof payload === 'string' ? TextSms : BinarySms)(address, sent);
  if (message instanceof TextSms) message.setPayloadText(payload as string);
  else message.setPayloadData(Int8Array.from(payload as number[]));
  return message;
}

function openSms(phone: Phone, url: string): object {
  const { number, port: ownPort } = parseSmsAddress(url);
  requirePermission(phone, 'javax.microedition.io.Connector.sms');
  const source = number === '' ? new SmsPort(phone, ownPort!) : null;
  return new Messenger<Sms>({
    name: 'sms',
    source,
    newMessage: (type, address = source ? null : url) => newMessage(type, address),
    read: ({ from, fromPort, payload, sentAt }) =>
      received(
        `sms://${from}${fromPort === null ? '' : `:${fromPort}`}`,
        payload,
        phone.kernel.epoch + Math.floor(sentAt),
      ),
    segmentsOf: (message) =>
      segmentsOf(payloadOf(message), source !== null || /:\d+$/.test(message.getAddress() ?? '')),
    send(message, checkOpen) {
      const payload = payloadOf(message);
      requirePermission(phone, 'javax.wireless.messaging.sms.send');
      const { number: to, port } = parseSmsAddress(message.getAddress());
      if (to === '') throw new IllegalArgumentException('The message has no recipient');
      return sendSms(phone, { to, port, fromPort: source?.number ?? null, payload }, checkOpen);
    },
  });
}

/** Cell broadcast goes only from the network to handsets. */
function openBroadcast(phone: Phone, url: string): object {
  const channel = Number(/^cbs:\/\/:(\d{1,5})$/i.exec(url)?.[1]);
  if (!(channel <= 0xffff)) throw new IllegalArgumentException(`${url} is not a broadcast channel`);
  requirePermission(phone, 'javax.microedition.io.Connector.cbs');
  return new Messenger({
    name: 'cbs',
    source: new Mailbox(phone, 'broadcast', String(channel), (message) => String(message.channel)),
    newMessage,
    read: ({ text }) => received(`cbs://:${channel}`, text, null),
    segmentsOf: () => 0,
    send() {
      throw new IOException('A handset cannot broadcast');
    },
  });
}

export function openMessaging(phone: Phone, url: string): object {
  return (/^cbs:/i.test(url) ? openBroadcast : openSms)(phone, url);
}
