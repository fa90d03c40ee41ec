import type { Date } from '#api/java/util/Date';
import type { Connection } from '#api/javax/microedition/io/interfaces';
import type { Blocking } from '#kernel';

export interface Message {
  /** The recipient of a message that is to be sent, and the sender of one that was received. */
  getAddress(): string | null;
  setAddress(addr: string | null): void;
  /** When it was sent, or null if it has not been received. */
  getTimestamp(): Date | null;
}

export interface TextMessage extends Message {
  getPayloadText(): string | null;
  setPayloadText(data: string | null): void;
}

export interface BinaryMessage extends Message {
  getPayloadData(): Int8Array | null;
  setPayloadData(data: Int8Array | null): void;
}

export interface MessageListener {
  notifyIncomingMessage(conn: MessageConnection): Blocking<unknown>;
}

/** Sends short messages. Opened as `sms://:PORT`, it also receives them. */
export interface MessageConnection extends Connection {
  newMessage(type: 'text', address?: string | null): TextMessage;
  newMessage(type: 'binary', address?: string | null): BinaryMessage;
  newMessage(type: string, address?: string | null): Message;
  /** 0 if the message is too long for SMS at all. */
  numberOfSegments(msg: Message): number;
  send(msg: Message): Blocking<void>;
  /** Tell the two kinds apart with `'getPayloadText' in message`. */
  receive(): Blocking<TextMessage | BinaryMessage>;
  setMessageListener(listener: MessageListener | null): void;
}

export const MessageConnection = Object.freeze({
  TEXT_MESSAGE: 'text',
  BINARY_MESSAGE: 'binary',
  MULTIPART_MESSAGE: 'multipart',
});
