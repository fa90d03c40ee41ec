import type { Header } from './network';

/** The log forgets its oldest connections past this many, and the oldest data past this many bytes. */
export const MAX_CONNECTIONS = 10_000;
const MAX_URL_LENGTH = 16 * 1024;
const MAX_KEPT_BYTES = 32 * 1024 * 1024;

/** Bytes that crossed a connection at a phone time, as text with one character for each. */
export interface Transfer {
  readonly time: number;
  readonly direction: 'sent' | 'received';
  data: string;
}

/** One connection that a midlet opened, and what has become of it so far. Plain data. */
export interface ConnectionRecord {
  readonly time: number;
  readonly url: string;
  /** Absent while nothing has answered. */
  answeredBy?: 'reply' | 'network';
  /** When the other side accepted, or the response began. */
  answeredAt?: number;
  /** When the other side closed. */
  endedAt?: number;
  method?: string;
  requestHeaders?: readonly Header[];
  response?: { readonly status: number; readonly message: string; readonly headers: readonly Header[] };
  error?: string;
  /** What a scripted server still waits for the midlet to send. */
  awaiting?: string;
  readonly bytes: Record<Transfer['direction'], number>;
  /** Null once the data has been forgotten. */
  transfers: Transfer[] | null;
}

/** The connections of one handset, over all its launches. */
export class ConnectionLog {
  readonly records: ConnectionRecord[] = [];
  /** How many connections came before `records`. */
  forgotten = 0;
  #keptBytes = 0;

  open(time: number, url: string): ConnectionRecord {
    const record = {
      time: Math.floor(time),
      url: url.slice(0, MAX_URL_LENGTH),
      bytes: { sent: 0, received: 0 },
      transfers: [],
    };
    if (this.records.push(record) > MAX_CONNECTIONS) {
      this.#forget(this.records.shift()!);
      this.forgotten++;
    }
    return record;
  }

  /** A stream's bytes join those before them. A datagram's are `apart`. */
  transfer(record: ConnectionRecord, transfer: Transfer, apart: boolean): void {
    const { direction, data } = transfer;
    record.bytes[direction] += data.length;
    if (record.transfers === null || (data === '' && !apart)) return;
    const last = record.transfers.at(-1);
    if (!apart && last?.direction === direction && last.time === transfer.time) last.data += data;
    else record.transfers.push(transfer);
    this.#count(data.length);
  }

  #count(bytes: number): void {
    this.#keptBytes += bytes;
    if (this.#keptBytes <= MAX_KEPT_BYTES) return;
    // Down to half, so that this is not done at every transfer.
    for (const record of this.records) if (this.#keptBytes > MAX_KEPT_BYTES / 2) this.#forget(record);
  }

  #forget(record: ConnectionRecord): void {
    for (const { data } of record.transfers ?? []) this.#keptBytes -= data.length;
    record.transfers = null;
  }
}

/** All that went one way, or null if it has been forgotten. */
export function dataOf({ transfers }: ConnectionRecord, direction: Transfer['direction']): string | null {
  return (
    transfers && transfers.reduce((all, each) => (each.direction === direction ? all + each.data : all), '')
  );
}
