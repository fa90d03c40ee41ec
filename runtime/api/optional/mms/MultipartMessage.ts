import { handedOut } from '#api/handed-out';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException, SecurityException } from '#api/java/lang/exceptions';
import { Date } from '#api/java/util/Date';
import { type Blocking, traceWith } from '#kernel';
import type { Message, MessageConnection } from '../messaging/interfaces';
import { type Letter, MAX_MESSAGE_BYTES } from './letter';
import { MessagePart, SizeExceededException, dataOf } from './MessagePart';

const MAX_ADDRESSES = 100;
const MAX_PARTS = 100;
/** A number, an email address or a short code, and then an application id. One of the two may be missing. */
const ADDRESS = /^mms:\/\/(?=.)([\w+.@-]{0,200})(?::([\w.]{1,32}))?$/i;
const HEADERS = new Map([
  ['x-mms-priority', /^(high|normal|low)$/i],
  ['x-mms-delivery-time', /^\d+$/],
]);
/** Those that the other methods manage. */
const RESTRICTED_HEADER = /^x-mms-(from|to|cc|bcc|subject)$/i;

export function parseMmsAddress(address: string | null): {
  recipient: string;
  application: string | undefined;
} {
  const [, recipient, application] = ADDRESS.exec(address ?? '') ?? [];
  if (recipient === undefined) throw new IllegalArgumentException(`${address} is not an MMS address`);
  return { recipient, application };
}

export interface MultipartConnection extends Omit<MessageConnection, 'newMessage' | 'receive'> {
  newMessage(type: 'multipart', address?: string | null): MultipartMessage;
  receive(): Blocking<MultipartMessage>;
}

export let letterOf: (message: MultipartMessage, sentAt: number) => Letter;
export let messageOf: (letter: Letter, from: string) => MultipartMessage;

/** A multimedia message. The types of address are `to`, `cc` and `bcc`. */
export class MultipartMessage implements Message {
  static readonly interfaces = ['javax/wireless/messaging/MultipartMessage'];
  readonly #addresses = new Map(['to', 'cc', 'bcc'].map((type) => [type, new Set<string>()]));
  #headers = new Map<string, string | null>([['x-mms-priority', 'Normal']]);
  #parts: MessagePart[] = [];
  #subject: string | null = null;
  #startId: string | null = null;
  #arrival: { readonly from: string; readonly sentAt: number } | null = null;

  static {
    traceWith(MultipartMessage, (message, visit) => (visit(message.#parts), 0));
    letterOf = (message, sentAt) => ({
      to: [...message.#list('to')],
      cc: [...message.#list('cc')],
      subject: message.#subject,
      headers: [...message.#headers],
      startId: message.#startId,
      parts: message.#parts.map(dataOf),
      sentAt,
    });
    messageOf = ({ to, cc, subject, headers, startId, parts, sentAt }, from) => {
      const message = new MultipartMessage();
      message.#addresses.set('to', new Set(to)).set('cc', new Set(cc));
      message.#headers = new Map(headers);
      message.#parts = parts.map(
        (part) => new MessagePart(part.content, part.mimeType, part.contentId, part.location, part.encoding),
      );
      message.#subject = subject;
      message.#startId = startId;
      message.#arrival = { from, sentAt };
      return message;
    };
  }

  /** The sender of a message that was received, and otherwise the first recipient. */
  getAddress(): string | null {
    return this.#arrival?.from ?? this.getAddresses('to')?.[0] ?? null;
  }

  /** Adds a recipient. */
  setAddress(addr: string | null): void {
    if (addr !== null) this.addAddress('to', addr);
  }

  getTimestamp(): Date | null {
    return this.#arrival && new Date(this.#arrival.sentAt);
  }

  addAddress(type: string, address: string): boolean {
    const list = this.#list(type ?? '');
    if (parseMmsAddress(address).recipient === '')
      throw new IllegalArgumentException(`${address} names no recipient`);
    return list.size < MAX_ADDRESSES && list.add(address).has(address);
  }

  /** Null if there are none. The type may also be `from`. */
  getAddresses(type: string): string[] | null {
    const key = type?.toLowerCase();
    const found =
      key === 'from' && this.#arrival ? [this.#arrival.from] : [...(this.#addresses.get(key) ?? [])];
    return found.length > 0 ? found : null;
  }

  removeAddress(type: string, address: string): boolean {
    return this.#list(type).delete(address);
  }

  removeAddresses(type?: string): void {
    for (const list of type === undefined ? this.#addresses.values() : [this.#list(type)]) list.clear();
  }

  addMessagePart(part: MessagePart): void {
    const { contentId } = dataOf(notNull(part));
    if (this.getMessagePart(contentId) !== null)
      throw new IllegalArgumentException(`A part has the id ${contentId}`);
    const size = [...this.#parts, part].reduce((bytes, each) => bytes + dataOf(each).content.length, 0);
    if (size > MAX_MESSAGE_BYTES || this.#parts.length >= MAX_PARTS)
      throw new SizeExceededException(
        `A message has at most ${MAX_PARTS} parts and ${MAX_MESSAGE_BYTES} bytes`,
      );
    this.#parts.push(part);
  }

  getMessagePart(contentID: string): MessagePart | null {
    notNull(contentID);
    return this.#parts.find((part) => dataOf(part).contentId === contentID) ?? null;
  }

  /** Null if there are none. */
  getMessageParts(): MessagePart[] | null {
    return this.#parts.length > 0 ? [...this.#parts] : null;
  }

  removeMessagePart(part: MessagePart): boolean {
    notNull(part);
    return this.#removeParts((each) => each === part);
  }

  removeMessagePartId(contentID: string): boolean {
    const part = this.getMessagePart(contentID);
    return this.#removeParts((each) => each === part);
  }

  removeMessagePartLocation(contentLocation: string): boolean {
    notNull(contentLocation);
    return this.#removeParts((each) => dataOf(each).location === contentLocation);
  }

  getStartContentId(): string | null {
    return this.#startId;
  }

  setStartContentId(contentId: string | null): void {
    if (contentId !== null && this.getMessagePart(contentId) === null)
      throw new IllegalArgumentException(`No part has the id ${contentId}`);
    this.#startId = contentId;
  }

  getSubject(): string | null {
    return this.#subject;
  }

  setSubject(subject: string | null): void {
    this.#subject = subject;
  }

  /** The headers are `X-Mms-Priority` and `X-Mms-Delivery-Time`. */
  getHeader(headerField: string): string | null {
    return this.#headers.get(checkHeader(headerField ?? '')) ?? null;
  }

  setHeader(headerField: string, headerValue: string | null): void {
    const name = checkHeader(notNull(headerField));
    if (headerValue !== null && !HEADERS.get(name)!.test(headerValue))
      throw new IllegalArgumentException(`${headerField} cannot be ${headerValue}`);
    this.#headers.set(name, headerValue);
  }

  #list(type: string): Set<string> {
    const list = this.#addresses.get(notNull(type).toLowerCase());
    if (list === undefined) throw new IllegalArgumentException(`${type} is not to, cc or bcc`);
    return list;
  }

  #removeParts(isChosen: (part: MessagePart) => boolean): boolean {
    const count = this.#parts.length;
    this.#parts = this.#parts.filter((part) => !isChosen(part));
    if (this.#startId !== null && this.getMessagePart(this.#startId) === null) this.#startId = null;
    return this.#parts.length < count;
  }
}

function checkHeader(field: string): string {
  if (RESTRICTED_HEADER.test(field)) throw new SecurityException(`${field} has methods of its own`);
  if (!HEADERS.has(field.toLowerCase())) throw new IllegalArgumentException(`No header ${field}`);
  return field.toLowerCase();
}

handedOut(MultipartMessage);
