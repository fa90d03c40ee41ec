import { handedOut } from '#api/handed-out';
import { IOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { type Blocking, type Phone, andThen, delay } from '#kernel';
import { RadioNetwork } from '#kernel/radio-network';
import type { ConnectionRecord } from '#kernel/connection-log';
import type { Datagram, UDPDatagramConnection } from '../interfaces';
import { requirePermission } from '../permissions';
import { parsePeer } from './address';
import { bytesOfText, textOfBytes } from './byte-text';
import { LOCAL, REPLY_MS, bytesOf, takeReply, withAnswer } from './canned';
import { Channel } from './channel';
import { Packet } from './datagram';
import { BoundPort } from './sockets';

/** What fits one Ethernet frame beside the IP and UDP headers. */
const MAX_LENGTH = 1472;

function packetOf(datagram: Datagram): Packet {
  if (notNull(datagram) instanceof Packet) return datagram as Packet;
  throw new IllegalArgumentException('The datagram did not come from newDatagram');
}

class Datagrams implements UDPDatagramConnection {
  static readonly interfaces = ['javax/microedition/io/UDPDatagramConnection'];
  readonly #port: BoundPort;
  /** Null for a server. */
  readonly #destination: string | null;

  constructor(port: BoundPort, destination: string | null) {
    this.#port = port;
    this.#destination = destination;
  }

  getLocalAddress(): string {
    return this.#port.local.host;
  }

  getLocalPort(): number {
    return this.#port.local.port;
  }

  getMaximumLength(): number {
    this.#port.requireOpen();
    return MAX_LENGTH;
  }

  getNominalLength(): number {
    return this.getMaximumLength();
  }

  newDatagram(
    ...given: [size: number, addr?: string] | [buf: Int8Array, size: number, addr?: string]
  ): Datagram {
    const [buffer, size, address] = (typeof given[0] === 'number' ? [undefined, ...given] : given) as [
      Int8Array | undefined,
      number,
      string?,
    ];
    if (!(size >= 0 && size <= this.getMaximumLength()))
      throw new IllegalArgumentException(`A datagram holds 0 to ${MAX_LENGTH} bytes`);
    const packet = new Packet();
    packet.setData(buffer === undefined ? new Int8Array(size) : buffer, 0, size);
    if (address !== undefined || this.#destination !== null) packet.setAddress(address ?? this.#destination!);
    return packet;
  }

  send(dgram: Datagram): Blocking<void> {
    const packet = packetOf(dgram);
    const address = packet.getAddress() ?? this.#destination;
    if (packet.getLength() > this.getMaximumLength()) throw new IOException('The datagram is too long');
    if (address === null) throw new IOException('The datagram has no address');
    const to = parsePeer(address);
    const { channel } = this.#port;
    const start = packet.getOffset();
    const data = textOfBytes(packet.getData().subarray(start, start + packet.getLength()));
    const reply = takeReply(channel.phone, `datagram://${to.host}:${to.port}`, undefined, data);
    if (reply === undefined) channel.send(data, to);
    else {
      channel.noteSent(data, true);
      channel.record.answeredBy = 'reply';
      withAnswer(channel, reply, data, ({ body, error, delay: ms = REPLY_MS }) => {
        // A datagram that fails is lost without a word, and so is one that a function does not answer.
        if (error === undefined && (body !== undefined || reply.handler === undefined))
          channel.play([{ type: 'data', data: bytesOf(body), from: to }], ms);
      });
    }
    return delay(0);
  }

  receive(dgram: Datagram): Blocking<void> {
    const packet = packetOf(dgram);
    return andThen(this.#port.channel.next(), (event) => {
      if (event?.type !== 'data') throw new IOException('The port no longer listens');
      const [buffer, offset] = [packet.getData(), packet.getOffset()];
      // After `reset` the length is 0, and midlets expect the whole buffer to be used then.
      const bytes = bytesOfText(event.data).subarray(0, packet.getLength() || buffer.length - offset);
      buffer.set(bytes, offset);
      packet.setLength(bytes.length);
      packet.setAddress(`datagram://${event.from!.host}:${event.from!.port}`);
    });
  }

  close(): void {
    this.#port.close();
  }
}

export function openDatagrams(
  phone: Phone,
  name: string,
  _mode: number,
  record: ConnectionRecord,
): Blocking<UDPDatagramConnection> {
  const { host, port } = parsePeer(name);
  const isServer = host === '';
  requirePermission(phone, `javax.microedition.io.Connector.${isServer ? 'datagramreceiver' : 'datagram'}`);
  const channel = new Channel(phone, record);
  const ownPort = isServer ? port : 0;
  const isCanned = phone.kernel
    .shared(RadioNetwork)
    .radio(phone.index)
    .replies.some(({ url }) => url.startsWith('datagram:'));
  if (isCanned && !phone.host.ask)
    channel.play([{ type: 'opened', local: { ...LOCAL, port: ownPort || LOCAL.port } }], 0);
  else channel.dial({ protocol: 'datagram', port: ownPort });
  return channel.whenOpen(
    ({ local }) => new Datagrams(new BoundPort(channel, local), isServer ? null : name),
  );
}

handedOut(Datagrams);
