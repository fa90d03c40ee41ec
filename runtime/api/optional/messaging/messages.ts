import { handedOut } from '#api/handed-out';
import { traceWith } from '#kernel';
import { Date } from '#api/java/util/Date';
import type { BinaryMessage, Message, TextMessage } from './interfaces';

abstract class ShortMessage implements Message {
  readonly #sent: number | null;
  #address: string | null;

  constructor(address: string | null, sent: number | null = null) {
    this.#address = address;
    this.#sent = sent;
  }

  getAddress(): string | null {
    return this.#address;
  }

  setAddress(addr: string | null): void {
    this.#address = addr;
  }

  getTimestamp(): Date | null {
    return this.#sent === null ? null : new Date(this.#sent);
  }
}

export class TextSms extends ShortMessage implements TextMessage {
  static readonly interfaces = ['javax/wireless/messaging/TextMessage'];
  #text: string | null = null;

  getPayloadText(): string | null {
    return this.#text;
  }

  setPayloadText(data: string | null): void {
    this.#text = data;
  }
}

export class BinarySms extends ShortMessage implements BinaryMessage {
  static readonly interfaces = ['javax/wireless/messaging/BinaryMessage'];
  #data: Int8Array | null = null;

  static {
    traceWith(this, (message, visit) => (visit(message.#data), 0));
  }

  getPayloadData(): Int8Array | null {
    return this.#data;
  }

  setPayloadData(data: Int8Array | null): void {
    this.#data = data;
  }
}

handedOut(TextSms, BinarySms);
