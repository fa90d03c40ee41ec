import type { ApiSteps } from '#api/api-step';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { requirePermission } from '#api/javax/microedition/io/permissions';
import { Surroundings, valuesOf } from '#api/surroundings';
import { type Phone, delay } from '#kernel';
import { RadioNetwork, OUTSIDE_NUMBER } from '#kernel/radio-network';
import { Messenger } from '../messaging/connection';
import { type Message, MessageConnection } from '../messaging/interfaces';
import { Mailbox } from '../messaging/mailbox';
import type { Letter } from './letter';
import { MultipartMessage, letterOf, messageOf, parseMmsAddress } from './MultipartMessage';

/** Estimates for GPRS. */
const SEND_MS = 2000;
const BYTES_A_MS = 5;
/** A handset keeps this many unread messages. */
const MAX_UNREAD = 64;

function ownMessage(message: Message): MultipartMessage {
  if (message instanceof MultipartMessage) return message;
  throw new IllegalArgumentException('The message did not come from newMessage');
}

function letterOfStep({ text, subject }: ApiSteps['mms'], phone: Phone): Letter {
  const content = new Int8Array(new TextEncoder().encode(text));
  const parts =
    text === undefined
      ? []
      : [{ content, mimeType: 'text/plain', contentId: 'text', location: null, encoding: 'UTF-8' }];
  return { to: [], cc: [], subject: subject ?? null, headers: [], startId: null, parts, sentAt: phone.date };
}

/** It reaches the handsets of this run whose midlets are running, and nothing else. */
function deliver(sender: Phone, address: string, letter: Letter, replyTo: string | undefined): void {
  const network = sender.kernel.shared(RadioNetwork);
  const { recipient, application } = parseMmsAddress(address);
  const from = `${network.radio(sender.index).number}${replyTo === undefined ? '' : `:${replyTo}`}`;
  for (const phone of sender.kernel.phones) {
    if (
      application !== undefined &&
      network.radio(phone.index).hasNumber(recipient) &&
      valuesOf(phone, 'mms').length < MAX_UNREAD
    )
      Surroundings.of(sender.kernel).put(phone.index, 'mms', { application, from, letter });
  }
}

export function openMms(phone: Phone, url: string): object {
  const { recipient, application } = parseMmsAddress(url);
  const ownId = recipient === '' ? application : undefined;
  requirePermission(phone, 'javax.microedition.io.Connector.mms');
  return new Messenger<ApiSteps['mms']>({
    name: 'mms',
    source: ownId === undefined ? null : new Mailbox(phone, 'mms', ownId, (message) => message.application),
    newMessage(type, address = ownId === undefined ? url : null) {
      if (type !== MessageConnection.MULTIPART_MESSAGE)
        throw new IllegalArgumentException(`MMS has no ${type} messages`);
      const message = new MultipartMessage();
      message.setAddress(address);
      return message;
    },
    read: (arrived) =>
      messageOf(arrived.letter ?? letterOfStep(arrived, phone), `mms://${arrived.from ?? OUTSIDE_NUMBER}`),
    segmentsOf: (message) => (message instanceof MultipartMessage ? 1 : 0),
    send(message, checkOpen) {
      const letter = letterOf(ownMessage(message), phone.date);
      const addresses = new Set([
        ...letter.to,
        ...letter.cc,
        ...(ownMessage(message).getAddresses('bcc') ?? []),
      ]);
      if (addresses.size === 0) throw new IllegalArgumentException('The message has no recipient');
      requirePermission(phone, 'javax.wireless.messaging.mms.send');
      const bytes = letter.parts.reduce((size, { content }) => size + content.length, 0);
      return delay(SEND_MS + bytes / BYTES_A_MS).then(() => {
        checkOpen();
        for (const address of addresses) deliver(phone, address, letter, ownId);
      });
    },
  });
}
