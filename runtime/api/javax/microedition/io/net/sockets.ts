import { handedOut } from '#api/handed-out';
import { IOException } from '#api/java/io/exceptions';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { type Blocking, type Phone, andThen, currentPhone } from '#kernel';
import { RadioNetwork } from '#kernel/radio-network';
import type { ConnectionRecord } from '#kernel/connection-log';
import type { Opened, Peer } from '#kernel/network';
import {
  type Connection,
  type SecureConnection,
  type SecurityInfo,
  type ServerSocketConnection,
  SocketConnection,
} from '../interfaces';
import { READ_WRITE } from '../modes';
import { requirePermission } from '../permissions';
import { StreamEnds, StreamedConnection } from '../streamed-connection';
import { parsePeer } from './address';
import { takeReply } from './canned';
import { serveSocket } from './canned-socket';
import { BUFFER_BYTES, Channel } from './channel';
import { TlsInfo } from './security';

let openedOf: (socket: Socket) => Opened;

class Socket extends StreamedConnection implements SocketConnection {
  static readonly interfaces: readonly string[] = ['javax/microedition/io/SocketConnection'];
  readonly #ends: StreamEnds;
  readonly #opened: Opened;
  /** By option. They are hints, which are kept and not passed on. */
  readonly #options = [1, 0, 0, BUFFER_BYTES, BUFFER_BYTES];

  static {
    openedOf = (socket) => {
      socket.#ends.requireOpen();
      return socket.#opened;
    };
  }

  constructor(channel: Channel, opened: Opened, mode: number) {
    const ends = new StreamEnds(mode, {
      source: () => channel.source(),
      sink: () => channel.sink(),
      release: () => channel.close(),
    });
    super(ends);
    this.#ends = ends;
    this.#opened = opened;
  }

  getAddress(): string {
    return openedOf(this).remote!.host;
  }

  getPort(): number {
    return openedOf(this).remote!.port;
  }

  getLocalAddress(): string {
    return openedOf(this).local.host;
  }

  getLocalPort(): number {
    return openedOf(this).local.port;
  }

  getSocketOption(option: number): number {
    this.#checkOption(option);
    return this.#options[option];
  }

  setSocketOption(option: number, value: number): void {
    this.#checkOption(option);
    if (!(value >= 0)) throw new IllegalArgumentException('A socket option cannot be negative');
    this.#options[option] = value | 0;
  }

  #checkOption(option: number): void {
    this.#ends.requireOpen();
    if (!Object.values<number>(SocketConnection).includes(option))
      throw new IllegalArgumentException(`${option} is no socket option`);
  }
}

class SecureSocket extends Socket implements SecureConnection {
  static override readonly interfaces = ['javax/microedition/io/SecureConnection'];

  getSecurityInfo(): SecurityInfo {
    return new TlsInfo(openedOf(this).tls!);
  }
}

class ServerSocket implements ServerSocketConnection {
  static readonly interfaces = ['javax/microedition/io/ServerSocketConnection'];
  readonly #port: BoundPort;

  constructor(port: BoundPort) {
    this.#port = port;
  }

  acceptAndOpen(): Blocking<SocketConnection> {
    return andThen(this.#port.channel.next(), (event) => {
      if (event?.type !== 'accepted') throw new IOException('The port no longer listens');
      const phone = currentPhone();
      const log = phone.kernel.shared(RadioNetwork).radio(phone.index).connections;
      const channel = new Channel(phone, log.open(phone.now, this.#port.channel.record.url)).adopt(
        event.channel,
      );
      return channel.whenOpen((opened) => new Socket(channel, opened, READ_WRITE));
    });
  }

  getLocalAddress(): string {
    return this.#port.local.host;
  }

  getLocalPort(): number {
    return this.#port.local.port;
  }

  close(): void {
    this.#port.close();
  }
}

/** A port of this phone on which a channel listens. */
export class BoundPort {
  #closed = false;

  constructor(
    readonly channel: Channel,
    private readonly address: Peer,
  ) {}

  get local(): Peer {
    this.requireOpen();
    return this.address;
  }

  requireOpen(): void {
    if (this.#closed) throw new IOException('The connection is closed');
  }

  close(): void {
    this.#closed = true;
    this.channel.close();
  }
}

export function openSocket(
  phone: Phone,
  name: string,
  mode: number,
  record: ConnectionRecord,
): Blocking<Connection> {
  const peer = parsePeer(name);
  const secure = /^ssl/i.test(name);
  const protocol = secure ? 'ssl' : 'socket';
  const channel = new Channel(phone, record);
  if (peer.host === '') {
    if (secure) throw new IllegalArgumentException(`${name}: expected a host`);
    requirePermission(phone, 'javax.microedition.io.Connector.serversocket');
    return channel
      .dial({ protocol: 'listen', port: peer.port })
      .whenOpen(({ local }) => new ServerSocket(new BoundPort(channel, local)));
  }
  requirePermission(phone, `javax.microedition.io.Connector.${protocol}`);
  const reply = takeReply(phone, `${protocol}://${peer.host}:${peer.port}`);
  if (reply) serveSocket(channel, reply, peer, secure);
  else channel.dial({ protocol, ...peer });
  return channel.whenOpen((opened) => new (secure ? SecureSocket : Socket)(channel, opened, mode));
}

handedOut(Socket, SecureSocket, ServerSocket);
