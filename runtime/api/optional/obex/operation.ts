import { loop } from '#api/blocking-loops';
import { handedOut } from '#api/handed-out';
import { IOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import type { Long } from '#api/java/lang/Long';
import type { ContentConnection } from '#api/javax/microedition/io/interfaces';
import { READ_WRITE } from '#api/javax/microedition/io/modes';
import { StreamEnds, StreamedConnection } from '#api/javax/microedition/io/streamed-connection';
import { type Blocking, andThen } from '#kernel';
import { HeaderSet, Headers } from './HeaderSet';
import { BODY, END_OF_BODY, type Header, PREAMBLE_BYTES, type Packet } from './packets';
import type { Session } from './session';

/** One PUT or GET. */
export interface Operation extends Omit<
  ContentConnection,
  'close' | 'getLength' | 'getType' | 'getEncoding'
> {
  getEncoding(): null;
  /** -1 without that header. */
  getLength(): number;
  getType(): string | null;
  getReceivedHeaders(): HeaderSet;
  /** They go with the next packet. */
  sendHeaders(headers: HeaderSet): void;
  /** For a client. It ends the operation, and drops what is still unread. */
  getResponseCode(): Blocking<number>;
  abort(): Blocking<void>;
  close(): Blocking<void>;
}

/** A side stops keeping a body that its midlet does not read at this size. */
const MAX_UNREAD_BYTES = 1 << 20;

/** The state of a PUT or a GET, in which the two sides send packets in turn. */
export abstract class Transfer {
  /** The last of each id. */
  readonly received = new Map<number, Header>();
  readonly headersToSend: Header[] = [];
  /** Null until the midlet opens its output, which is how an empty object differs from none. */
  bodyToSend: number[] | null = null;
  isAborted = false;
  #unread: Int8Array[] = [];
  #unreadBytes = 0;

  constructor(readonly session: Session) {}

  /** Whether the other side has more to send. */
  abstract get hasMoreToCome(): boolean;
  /** Whether packets may still be sent. */
  abstract get isGoingOn(): boolean;
  /** Sends a packet and reads the next. With `isLast`, this side has nothing more than what is waiting. */
  abstract turn(isLast: boolean): Blocking<void>;
  /** The midlet has closed its output. */
  abstract endOutput(): Blocking<void>;
  abstract responseCode(): Blocking<number>;
  abstract abort(): Blocking<void>;
  abstract close(): Blocking<void>;

  get available(): number {
    return this.#unreadBytes;
  }

  get fitsInOnePacket(): boolean {
    return (this.bodyToSend?.length ?? 0) <= this.#room;
  }

  get #room(): number {
    return Math.max(0, this.session.roomBeside(this.headersToSend) - PREAMBLE_BYTES);
  }

  requireGoingOn(): void {
    if (!this.isGoingOn) throw new IOException('The operation has ended');
  }

  read(): Blocking<Int8Array | null> {
    return andThen(
      this.turnWhile(() => this.#unread.length === 0 && this.hasMoreToCome, true),
      () => {
        if (this.isAborted) throw new IOException('The operation was aborted');
        this.#unreadBytes -= this.#unread[0]?.length ?? 0;
        return this.#unread.shift() ?? null;
      },
    );
  }

  write(bytes: Int8Array): Blocking<void> {
    let at = 0;
    return loop(() => {
      this.requireGoingOn();
      while (at < bytes.length && this.fitsInOnePacket) {
        const part = bytes.subarray(at, at + this.#room + 1);
        this.bodyToSend!.push(...part);
        at += part.length;
      }
      return !this.fitsInOnePacket && andThen(this.turn(false), () => true);
    });
  }

  turnWhile(isNeeded: () => boolean, isLast: boolean): Blocking<void> {
    return loop(() => this.isGoingOn && isNeeded() && andThen(this.turn(isLast), () => true));
  }

  /** Takes in a packet of the other side's. */
  absorb({ headers }: Packet): void {
    for (const header of headers) {
      if (header.id !== BODY && header.id !== END_OF_BODY) this.received.set(header.id, header);
      else if (header.bytes.length > 0 && this.#unreadBytes < MAX_UNREAD_BYTES) {
        this.#unread.push(new Int8Array(header.bytes));
        this.#unreadBytes += header.bytes.length;
      }
    }
  }

  /** The headers that wait, and as much of the body as fits beside them. */
  protected nextHeaders(endsBody: boolean): Header[] {
    const body = this.bodyToSend?.splice(0, this.#room);
    const headers = this.headersToSend.splice(0);
    if (body !== undefined && (endsBody || body.length > 0))
      headers.push({ id: endsBody ? END_OF_BODY : BODY, bytes: Uint8Array.from(body) });
    if (endsBody) this.bodyToSend = null;
    return headers;
  }
}

export class TransferOperation extends StreamedConnection implements Operation {
  static readonly interfaces = ['javax/obex/Operation'];
  readonly #transfer: Transfer;
  readonly #ends: StreamEnds;

  constructor(transfer: Transfer) {
    const ends = new StreamEnds(READ_WRITE, {
      source: () => ({ next: () => transfer.read(), available: () => transfer.available }),
      sink() {
        transfer.requireGoingOn();
        transfer.bodyToSend = [];
        return {
          write: (bytes) => transfer.write(bytes),
          flush: () => transfer.turnWhile(() => Boolean(transfer.bodyToSend?.length), false),
          close: () => transfer.endOutput(),
        };
      },
      release() {},
    });
    super(ends);
    this.#transfer = transfer;
    this.#ends = ends;
  }

  getEncoding(): null {
    return null;
  }

  getLength(): number {
    return Number((this.#received().getHeader(HeaderSet.LENGTH) as Long | null)?.longValue() ?? -1);
  }

  getType(): string | null {
    return this.#received().getHeader(HeaderSet.TYPE) as string | null;
  }

  getReceivedHeaders(): HeaderSet {
    this.#ends.requireOpen();
    return this.#received();
  }

  sendHeaders(headers: HeaderSet): void {
    const transfer = this.#transfer;
    const added = transfer.session.headersOf(notNull(headers));
    this.#ends.requireOpen();
    transfer.requireGoingOn();
    if (transfer.session.roomBeside([...transfer.headersToSend, ...added]) < PREAMBLE_BYTES)
      throw new IOException('The headers do not fit in one packet');
    transfer.headersToSend.push(...added);
  }

  getResponseCode(): Blocking<number> {
    this.#ends.requireOpen();
    return this.#transfer.responseCode();
  }

  abort(): Blocking<void> {
    return andThen(this.#transfer.abort(), () => this.#ends.close());
  }

  override close(): Blocking<void> {
    this.#ends.close();
    return this.#transfer.close();
  }

  #received(): Headers {
    return new Headers([...this.#transfer.received.values()]);
  }
}

handedOut(TransferOperation);
