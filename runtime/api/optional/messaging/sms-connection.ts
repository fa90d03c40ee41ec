import { handedOut } from '#api/handed-out';
import { IOException, InterruptedIOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { requirePermission } from '#api/javax/microedition/io/permissions';
import { type Blocking, type Phone, andThen, currentPhone } from '#kernel';
import type { Sms } from '#kernel/radio-network';
import {
  type BinaryMessage,
  type Message,
  MessageConnection,
  type MessageListener,
  type TextMessage,
} from './interfaces';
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

function messageOf({ from, fromPort, payload, sentAt }: Sms): TextMessage | BinaryMessage {
  const address = fromPort === null ? `sms://${from}` : `sms://${from}:${fromPort}`;
  const sent = currentPhone().kernel.epoch + Math.floor(sentAt);
  const message = new (typeof payload === 'string' ? TextSms : BinarySms)(address, sent);
  if (message instanceof TextSms) message.setPayloadText(payload as string);
  else message.setPayloadData(Int8Array.from(payload as number[]));
  return message;
}

class SmsConnection implements MessageConnection {
  static readonly interfaces = ['javax/wireless/messaging/MessageConnection'];
  /** A client has a destination, and a server a port. */
  readonly #destination: string | null;
  readonly #port: SmsPort | null;
  #closed = false;

  constructor(destination: string | null, port: SmsPort | null) {
    this.#destination = destination;
    this.#port = port;
  }

  newMessage(type: 'text', address?: string | null): TextMessage;
  newMessage(type: 'binary', address?: string | null): BinaryMessage;
  newMessage(type: string, address = this.#destination): Message {
    if (type === MessageConnection.TEXT_MESSAGE) return new TextSms(address);
    if (type === MessageConnection.BINARY_MESSAGE) return new BinarySms(address);
    throw new IllegalArgumentException(`${type} is no type of message`);
  }

  numberOfSegments(msg: Message): number {
    return segmentsOf(payloadOf(msg), this.#port !== null || /:\d+$/.test(msg.getAddress() ?? ''));
  }

  send(msg: Message): Blocking<void> {
    const phone = currentPhone();
    const payload = payloadOf(msg);
    this.#requireOpen();
    requirePermission(phone, 'javax.wireless.messaging.sms.send');
    const { number: to, port } = parseSmsAddress(msg.getAddress());
    if (to === '') throw new IllegalArgumentException('The message has no recipient');
    return sendSms(phone, { to, port, fromPort: this.#port?.number ?? null, payload }, () => {
      if (this.#closed) throw new InterruptedIOException('The connection was closed');
    });
  }

  receive(): Blocking<TextMessage | BinaryMessage> {
    return andThen(this.#receivingPort().receive(), messageOf);
  }

  setMessageListener(listener: MessageListener | null): void {
    this.#receivingPort().listen(listener == null ? null : () => listener.notifyIncomingMessage(this));
  }

  close(): void {
    if (!this.#closed) this.#port?.close();
    this.#closed = true;
  }

  #requireOpen(): void {
    if (this.#closed) throw new IOException('The connection is closed');
  }

  #receivingPort(): SmsPort {
    this.#requireOpen();
    if (this.#port === null) throw new IOException('A client connection cannot receive');
    requirePermission(currentPhone(), 'javax.wireless.messaging.sms.receive');
    return this.#port;
  }
}

export function openSms(phone: Phone, url: string): MessageConnection {
  const { number, port } = parseSmsAddress(url);
  requirePermission(phone, 'javax.microedition.io.Connector.sms');
  return number === '' ? new SmsConnection(null, new SmsPort(phone, port!)) : new SmsConnection(url, null);
}

handedOut(SmsConnection);
