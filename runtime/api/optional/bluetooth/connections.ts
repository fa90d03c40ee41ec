import { handedOut } from '#api/handed-out';
import { IOException } from '#api/java/io/exceptions';
import { IllegalArgumentException, NullPointerException } from '#api/java/lang/exceptions';
import type { Connection } from '#api/javax/microedition/io/interfaces';
import { READ_WRITE } from '#api/javax/microedition/io/modes';
import { StreamEnds, StreamedConnection } from '#api/javax/microedition/io/streamed-connection';
import { type Blocking, type Coroutine, andThen, pending, sequence } from '#kernel';
import type { L2CAPConnection } from './L2CAPConnection';
import { transportOf } from './layered-connection';
import type { LinkEnd } from './link';
import type { Caller } from './service';

/** The most that one RFCOMM frame carries here. */
const FRAME_BYTES = 512;

let serialLinkOf: (connection: object) => LinkEnd | null;
let packetLinkOf: (connection: object) => LinkEnd | null;

/** The link under a connection that is still open. */
export function linkOf(connection: Connection): LinkEnd {
  const link =
    connection == null ? null : (serialLinkOf(transportOf(connection)) ?? packetLinkOf(connection));
  if (link === null) throw new IllegalArgumentException('Not a Bluetooth connection');
  return link;
}

function* sendInFrames(link: LinkEnd, bytes: Int8Array): Coroutine<void> {
  for (let at = 0; at < bytes.length; at += FRAME_BYTES)
    yield* pending(link.send(bytes.subarray(at, at + FRAME_BYTES)));
}

/** RFCOMM: a stream of bytes each way. */
export class SerialConnection extends StreamedConnection {
  static readonly interfaces = ['javax/microedition/io/StreamConnection'];
  readonly #link: LinkEnd;
  readonly #ends: StreamEnds;

  static {
    serialLinkOf = (connection) => {
      if (!(#link in connection)) return null;
      connection.#ends.requireOpen();
      return connection.#link;
    };
  }

  constructor(link: LinkEnd, mode = READ_WRITE) {
    const ends = new StreamEnds(mode, {
      source: () => ({
        next: () => link.receive(),
        available: () => link.available,
        close: () => link.stopReceiving(),
      }),
      sink: () => ({ write: (bytes) => sequence(sendInFrames(link, bytes)) }),
      release: () => link.close(),
    });
    super(ends);
    this.#link = link;
    this.#ends = ends;
  }
}

export class PacketConnection implements L2CAPConnection {
  static readonly interfaces = ['javax/bluetooth/L2CAPConnection'];
  readonly #channel: Caller;
  #closed = false;

  static {
    packetLinkOf = (connection) => (#channel in connection ? connection.#open().end : null);
  }

  constructor(channel: Caller) {
    this.#channel = channel;
  }

  getTransmitMTU(): number {
    return this.#open().transmitMtu;
  }

  getReceiveMTU(): number {
    return this.#open().receiveMtu;
  }

  send(data: Int8Array): Blocking<void> {
    if (data == null) throw new NullPointerException();
    const { end, transmitMtu } = this.#open();
    return end.send(new Int8Array(data.subarray(0, transmitMtu)));
  }

  receive(inBuf: Int8Array): Blocking<number> {
    if (inBuf == null) throw new NullPointerException();
    return andThen(this.#open().end.receive(), (packet) => {
      if (packet === null) throw new IOException('The other device closed the connection');
      const kept = packet.subarray(0, inBuf.length);
      inBuf.set(kept);
      return kept.length;
    });
  }

  /** Also true once the link is gone, so that a midlet which polls learns of it from `receive`. */
  ready(): boolean {
    return this.#open().end.ready;
  }

  close(): void {
    this.#closed = true;
    this.#channel.end.close();
  }

  #open(): Caller {
    if (this.#closed) throw new IOException('The connection is closed');
    return this.#channel;
  }
}

handedOut(SerialConnection, PacketConnection);
