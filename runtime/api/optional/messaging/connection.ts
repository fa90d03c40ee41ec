import { handedOut } from '#api/handed-out';
import { IOException, InterruptedIOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import { requirePermission } from '#api/javax/microedition/io/permissions';
import { type Blocking, andThen, currentPhone } from '#kernel';
import type { Message, MessageListener, MessageConnection } from './interfaces';

/** Where a server connection's messages wait. */
export interface MessageSource<Raw> {
  listen(listener: (() => Blocking<unknown>) | null): void;
  receive(): Blocking<Raw>;
  close(): void;
}

/** What differs between SMS, cell broadcast and MMS. */
export interface MessageProtocol<Raw> {
  /** Its scheme, which is also its part in the names of permissions. */
  readonly name: string;
  /** Null for a client connection. */
  readonly source: MessageSource<Raw> | null;
  newMessage(type: string, address: string | null | undefined): Message;
  read(raw: Raw): Message;
  segmentsOf(message: Message): number;
  /** `checkOpen` throws if the connection has been closed meanwhile. */
  send(message: Message, checkOpen: () => void): Blocking<void>;
}

export class Messenger<Raw> {
  static readonly interfaces = ['javax/wireless/messaging/MessageConnection'];
  readonly #protocol: MessageProtocol<Raw>;
  #isClosed = false;

  constructor(protocol: MessageProtocol<Raw>) {
    this.#protocol = protocol;
  }

  newMessage(type: string, address?: string | null): Message {
    return this.#protocol.newMessage(type, address);
  }

  numberOfSegments(msg: Message): number {
    return this.#protocol.segmentsOf(msg);
  }

  send(msg: Message): Blocking<void> {
    this.#requireOpen();
    return this.#protocol.send(notNull(msg), () => {
      if (this.#isClosed) throw new InterruptedIOException('The connection was closed');
    });
  }

  receive(): Blocking<Message> {
    return andThen(this.#source().receive(), (raw) => this.#protocol.read(raw));
  }

  setMessageListener(listener: MessageListener | null): void {
    this.#source().listen(
      listener == null ? null : () => listener.notifyIncomingMessage(this as object as MessageConnection),
    );
  }

  close(): void {
    if (!this.#isClosed) this.#protocol.source?.close();
    this.#isClosed = true;
  }

  #requireOpen(): void {
    if (this.#isClosed) throw new IOException('The connection is closed');
  }

  #source(): MessageSource<Raw> {
    const { name, source } = this.#protocol;
    this.#requireOpen();
    if (source === null) throw new IOException('A client connection cannot receive');
    requirePermission(currentPhone(), `javax.wireless.messaging.${name}.receive`);
    return source;
  }
}

handedOut(Messenger);
