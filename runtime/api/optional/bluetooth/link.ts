import { IOException, InterruptedIOException } from '#api/java/io/exceptions';
import { Inbox } from '#api/javax/microedition/io/inbox';
import { type Blocking, type Phone, WaitSet, andThen } from '#kernel';
import { RadioNetwork, type Link } from '#kernel/radio-network';

const { max, min } = Math;

/** Estimates for a Bluetooth 1.2 handset, as a midlet sees them. */
const LATENCY_MS = 25;
const BYTES_PER_MS = 40;
/** A sender waits while more than this is still unsent, or is unread at the other end. */
const SEND_BUFFER_BYTES = 4096;
const WINDOW_BYTES = 16384;

/** Security belongs to the link, so both ends see the same. */
export interface Security {
  authenticated: boolean;
  encrypted: boolean;
}

/** One phone's end of a connection: packets that arrive in order, after a delay, at a limited rate. */
export class LinkEnd implements Link {
  /** Set on the server's end once the client may use the service. */
  authorized = false;
  readonly #phone: Phone;
  readonly #inbox: Inbox<Int8Array>;
  readonly #senders = new WaitSet();
  #peer!: LinkEnd;
  #unread = 0;
  #airFreeAt = 0;
  #failsAt = Infinity;
  #failure = '';

  /** The client's end and the server's. */
  static pair(client: Phone, server: Phone, security: Security): [LinkEnd, LinkEnd] {
    const near = new LinkEnd(client, false, security);
    const far = new LinkEnd(server, true, security);
    near.#peer = far;
    far.#peer = near;
    return [near, far];
  }

  private constructor(
    phone: Phone,
    readonly isServer: boolean,
    readonly security: Security,
  ) {
    this.#phone = phone;
    this.#inbox = new Inbox(phone);
    this.#links.add(this);
    phone.onStop.add(this.close);
  }

  get #links(): Set<Link> {
    return this.#phone.kernel.shared(RadioNetwork).radio(this.#phone.index).links;
  }

  get remoteAddress(): string {
    return this.#phone.kernel.shared(RadioNetwork).radio(this.#peer.#phone.index).bluetoothAddress;
  }

  /** Whether `receive` would return or throw at once. */
  get ready(): boolean {
    return this.#inbox.ready;
  }

  /** The bytes that have arrived and are unread. */
  get available(): number {
    let bytes = 0;
    for (const packet of this.#inbox.arrived()) bytes += packet.length;
    return bytes;
  }

  /** Keeps `packet`, which nobody else may hold. */
  send(packet: Int8Array): Blocking<void> {
    const { now } = this.#phone;
    const peer = this.#peer;
    if (now >= this.#failsAt) throw new IOException(this.#failure);
    const backlog = this.#airFreeAt - now;
    const stalled = peer.#unread >= WINDOW_BYTES;
    if (stalled || backlog * BYTES_PER_MS > SEND_BUFFER_BYTES) {
      return this.#senders.wait(min(stalled ? Infinity : backlog, this.#failsAt - now), true).then((why) => {
        if (why === 'interrupted') throw new InterruptedIOException();
        return this.send(packet);
      });
    }
    this.#airFreeAt = max(this.#airFreeAt, now) + packet.length / BYTES_PER_MS;
    if (!peer.#inbox.closed) peer.#unread += max(1, packet.length);
    peer.#inbox.put(packet, this.#airFreeAt + LATENCY_MS);
  }

  /** The next packet, or null once the other end has closed. */
  receive(): Blocking<Int8Array | null> {
    return andThen(this.#inbox.take(), (packet) => {
      if (packet !== null) this.#unread -= max(1, packet.length);
      if (this.#unread < WINDOW_BYTES) this.#peer.#senders.wakeAll();
      return packet;
    });
  }

  /** Ends a `receive` that waits, and drops what arrives from now on. */
  stopReceiving(): void {
    this.#inbox.close();
    this.#unread = 0;
    this.#peer.#senders.wakeAll();
  }

  /** What was sent still arrives. */
  readonly close = (): void => {
    const { now } = this.#phone;
    this.#phone.onStop.delete(this.close);
    this.#inbox.close();
    this.#fail(now, 'The connection is closed');
    if (!this.#links.delete(this)) return;
    this.#peer.#inbox.end(max(this.#airFreeAt, now) + LATENCY_MS);
    this.#peer.#fail(now + LATENCY_MS, 'The other device closed the connection');
    this.#peer.#links.delete(this.#peer);
  };

  cut(silentFrom: number, noticedAt: number): void {
    const reason = 'The Bluetooth link was lost';
    for (const end of [this, this.#peer]) {
      end.#links.delete(end);
      end.#inbox.loseAfter(silentFrom);
      end.#inbox.end(noticedAt, () => new IOException(reason));
      end.#fail(noticedAt, reason);
    }
  }

  #fail(time: number, reason: string): void {
    if (time >= this.#failsAt) return;
    this.#failsAt = time;
    this.#failure = reason;
    this.#senders.wakeAll();
  }
}
