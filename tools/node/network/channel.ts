import type { Readable } from 'node:stream';
import { type Failed, type NetworkEvent, POLL_MS, type Peer } from '#kernel/network';

/** With this many events unpolled, a stream is paused and datagrams and callers are dropped. */
const MAX_EVENTS = 16;
/** How long a server may stay silent while a connection opens, or refuse what the midlet has written. */
export const TIMEOUT_MS = 30_000;

const CAUSES: Readonly<Record<string, Failed['cause']>> = {
  ENOTFOUND: 'unreachable',
  EAI_AGAIN: 'unreachable',
  ECONNREFUSED: 'unreachable',
  EHOSTUNREACH: 'unreachable',
  ENETUNREACH: 'unreachable',
  CERT_HAS_EXPIRED: 'EXPIRED',
  CERT_NOT_YET_VALID: 'NOT_YET_VALID',
  CERT_SIGNATURE_FAILURE: 'VERIFICATION_FAILED',
  ERR_TLS_CERT_ALTNAME_INVALID: 'SITENAME_MISMATCH',
  DEPTH_ZERO_SELF_SIGNED_CERT: 'UNRECOGNIZED_ISSUER',
  SELF_SIGNED_CERT_IN_CHAIN: 'UNRECOGNIZED_ISSUER',
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: 'UNRECOGNIZED_ISSUER',
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: 'UNRECOGNIZED_ISSUER',
};

/** What a protocol lets the phone do. `done` is called once the bytes have left. */
export interface Transport {
  send?(bytes: Buffer, to: Peer | undefined, done: () => void): void;
  shutDown?(): void;
  /** Calls `done` once what the midlet sent has left, so that closing loses none of it. */
  drain?(done: () => void): void;
  destroy(): void;
}

/** Waits until `start` calls back, or gives false after `ms`. */
function within(ms: number, start: (done: () => void) => void): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    start(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}

/** The host's side of a channel: it keeps events until the phone polls for them. */
export class HostChannel {
  transport: Transport | undefined;
  #events: NetworkEvent[] = [];
  #stream: Readable | undefined;
  #wake = (): void => {};
  #lastPoll = performance.now();
  #over = false;
  #polled = false;
  /** Accepted connections that the phone has not taken up, which end with this channel. */
  #unclaimed: HostChannel[] = [];
  #accepted = 0;

  constructor(
    private readonly id: string,
    private readonly create: (id: string) => HostChannel,
  ) {}

  get isFull(): boolean {
    return this.#events.length >= MAX_EVENTS;
  }

  emit(event: NetworkEvent): void {
    if (this.#over) return;
    this.#over = event.type === 'ended' || event.type === 'failed';
    this.#events.push(event);
    if (this.isFull) this.#stream?.pause();
    this.#wake();
  }

  readonly fail = (error: NodeJS.ErrnoException): void => {
    this.emit({ type: 'failed', message: error.message || `${error.code}`, cause: CAUSES[error.code ?? ''] });
  };

  follow(stream: Readable): void {
    this.#stream = stream;
    stream.on('data', (bytes: Buffer) => this.emit({ type: 'data', data: bytes.toString('latin1') }));
    stream.on('end', () => this.emit({ type: 'ended' }));
    stream.on('error', this.fail);
  }

  /** A channel for a caller that this one has accepted. */
  accept(): HostChannel {
    const id = `${this.id}.${++this.#accepted}`;
    const caller = this.create(id);
    this.#unclaimed = [...this.#unclaimed.filter((each) => !each.#polled), caller];
    this.emit({ type: 'accepted', channel: id });
    return caller;
  }

  /** Waits out what is left of a poll's period, so that a run which skips idle time does not outrun the server. */
  async poll(): Promise<NetworkEvent[]> {
    this.#polled = true;
    if (this.#events.length === 0) {
      await within(Math.max(0, this.#lastPoll + POLL_MS - performance.now()), (done) => (this.#wake = done));
    }
    this.#lastPoll = performance.now();
    this.#stream?.resume();
    return this.#events.splice(0);
  }

  async send(bytes: Buffer, to: Peer | undefined): Promise<void> {
    const { transport } = this;
    if (!transport?.send || (await within(TIMEOUT_MS, (done) => transport.send!(bytes, to, done)))) return;
    this.fail(new Error('The other side takes no more data'));
    transport.destroy();
  }

  async close(): Promise<void> {
    const { transport } = this;
    this.transport = undefined;
    if (transport?.drain) await within(TIMEOUT_MS, transport.drain);
    transport?.destroy();
    await Promise.all(this.#unclaimed.filter((caller) => !caller.#polled).map((caller) => caller.close()));
  }
}
