import { IOException } from '#api/java/io/exceptions';
import { type Blocking, type Phone, andThen, attempt, delay } from '#kernel';
import { RadioNetwork } from '#kernel/radio-network';
import type { ConnectionRecord, Transfer } from '#kernel/connection-log';
import {
  type Failed,
  type NetworkEvent,
  type NetworkRequest,
  type NetworkTarget,
  type Opened,
  POLL_MS,
  type Peer,
} from '#kernel/network';
import { CertificateException } from '../../pki/exceptions';
import { ConnectionNotFoundException } from '../exceptions';
import { Inbox } from '../inbox';
import type { Sink, Source } from '../streams';
import { bytesOfText, textOfBytes } from './byte-text';

export const BUFFER_BYTES = 8192;

/** How long a handset looks for a signal before it gives up. */
const NO_SIGNAL_MS = 1000;
/** The host is not polled while this many of its events are unread. */
const MAX_UNREAD = 16;
/** Far above the handful that a handset allowed. */
const MAX_CHANNELS = 64;

/** Numbers the channels of all phones, which may share one host. */
class ChannelIds {
  last = 0;
}

class RealChannels {
  count = 0;
}

function errorOf({ message, cause }: Failed): Error {
  if (cause === undefined) return new IOException(message);
  if (cause === 'unreachable') return new ConnectionNotFoundException(message);
  return new CertificateException(message, null, CertificateException[cause]);
}

/** The other side of a channel, where a test supplies one that listens. */
export interface CannedServer {
  receive(data: string): void;
}

/** One conversation with the network: a request, a socket or a port. Canned or real, it is a series of events. */
export class Channel {
  readonly phone: Phone;
  /** Its entry in the handset's log, which it keeps up to date. */
  readonly record: ConnectionRecord;
  server: CannedServer | null = null;
  readonly #events: Inbox<NetworkEvent>;
  /** Null unless the host holds the other side. */
  #id: string | null = null;
  #opened: Opened | null = null;
  #failed: Failed | null = null;
  #unsent = '';

  constructor(phone: Phone, record: ConnectionRecord) {
    this.record = record;
    this.phone = phone;
    this.#events = new Inbox(phone);
  }

  /** Has the host open the target, or fails as a phone with no signal does. */
  dial(target: NetworkTarget): this {
    const { phone } = this;
    if (!phone.host.ask) {
      this.play([{ type: 'failed', message: 'No network coverage', cause: 'unreachable' }], NO_SIGNAL_MS);
      this.record.error = 'the network is off, and no reply matches';
      return this;
    }
    const channel = `${++phone.kernel.shared(ChannelIds).last}`;
    this.adopt(channel);
    this.#tell({ kind: 'open', channel, target });
    return this;
  }

  /** Follows a channel of the host's. */
  adopt(id: string): this {
    const { phone } = this;
    this.#id = id;
    this.record.answeredBy = 'network';
    phone.onStop.add(this.close);
    if (++phone.service(RealChannels).count > MAX_CHANNELS) {
      this.close();
      throw new IOException(`A midlet may have ${MAX_CHANNELS} network connections open`);
    }
    phone.post(this.#poll);
    return this;
  }

  /** Lets the events arrive after `ms`. */
  play(events: readonly NetworkEvent[], ms: number): this {
    const time = this.phone.now + ms;
    for (const event of events) {
      this.#note(event, Math.floor(time));
      if (event.type === 'ended') this.#events.end(time);
      else if (event.type === 'failed') this.#events.end(time, () => errorOf(event));
      else this.#events.put(event, time);
    }
    return this;
  }

  /** Waits until the other side has answered. */
  opened(): Blocking<Opened> {
    return (
      this.#opened ??
      andThen(this.#events.take(), (event) => {
        if (event?.type !== 'opened') throw new IOException('The connection ended before it was open');
        return (this.#opened = event);
      })
    );
  }

  /** Makes a connection once the channel is open, or closes the channel if it fails. */
  whenOpen<T>(make: (opened: Opened) => T): Blocking<T> {
    return attempt(
      () => this.opened(),
      make,
      (error) => {
        this.close();
        throw error;
      },
    );
  }

  /** The next event after the opening, or null at the end. */
  next(): Blocking<NetworkEvent | null> {
    return andThen(this.opened(), () => this.#events.take());
  }

  source(): Source {
    return {
      next: () => andThen(this.next(), (event) => (event?.type === 'data' ? bytesOfText(event.data) : null)),
      available: () => {
        let bytes = 0;
        for (const event of this.#events.arrived()) if (event.type === 'data') bytes += event.data.length;
        return bytes;
      },
      close: () => this.#events.close(),
    };
  }

  /** Gathers small writes, and sends them when the writer next waits or has filled the buffer. */
  sink(): Sink {
    return {
      write: (bytes) => {
        if (this.#failed !== null) throw errorOf(this.#failed);
        if (this.#unsent === '') this.phone.post(this.#flush);
        this.#unsent += textOfBytes(bytes);
        return this.#unsent.length < BUFFER_BYTES ? undefined : delay(0);
      },
      flush: this.#flush,
      close: () => {
        this.#flush();
        this.shutDown();
      },
    };
  }

  /** Logs data that leaves in some other way than `send`. */
  noteSent(data: string, apart = false): void {
    this.#log({ time: Math.floor(this.phone.now), direction: 'sent', data }, apart);
  }

  /** Tells the other side that no more data comes. */
  shutDown(): void {
    if (this.#id !== null) this.#tell({ kind: 'shutdown', channel: this.#id });
  }

  send(data: string, to?: Peer): void {
    this.noteSent(data, to !== undefined);
    this.server?.receive(data);
    if (this.#id !== null) this.#tell({ kind: 'send', channel: this.#id, data, to });
  }

  readonly close = (): void => {
    this.#events.close();
    this.#flush();
    if (this.#id === null) return;
    this.#tell({ kind: 'close', channel: this.#id });
    this.#id = null;
    this.phone.service(RealChannels).count--;
    this.phone.onStop.delete(this.close);
  };

  readonly #flush = (): void => {
    if (this.#unsent !== '') this.send(this.#unsent);
    this.#unsent = '';
  };

  #log(transfer: Transfer, apart: boolean): void {
    const { phone } = this;
    phone.kernel.shared(RadioNetwork).radio(phone.index).connections.transfer(this.record, transfer, apart);
  }

  #note(event: NetworkEvent, time: number): void {
    const { record } = this;
    if (event.type === 'opened') Object.assign(record, { answeredAt: time, response: event.response });
    else if (event.type === 'data')
      this.#log({ time, direction: 'received', data: event.data }, event.from !== undefined);
    else if (event.type === 'failed') Object.assign(record, { error: event.message, endedAt: time });
    else if (event.type === 'ended') record.endedAt = time;
  }

  /** Needs no running thread, so it also works while the phone stops. */
  #tell(request: NetworkRequest): void {
    this.phone.kernel.pendingRequests.push({ phone: this.phone, request, answer: () => {} });
  }

  readonly #poll = (): void => {
    const { phone } = this;
    if (this.#id === null) return;
    if (this.#events.size >= MAX_UNREAD) return void phone.after(POLL_MS, this.#poll);
    const request: NetworkRequest = { kind: 'poll', channel: this.#id };
    void phone.ask<NetworkEvent[]>(request).then((events) => {
      this.play(events, 0);
      const last = events.at(-1);
      if (last?.type === 'failed') this.#failed = last;
      else if (last?.type !== 'ended') phone.after(last ? 1 : POLL_MS, this.#poll);
    });
  };
}
