import { ensuring } from '#api/blocking-loops';
import { handedOut } from '#api/handed-out';
import { IOException } from '#api/java/io/exceptions';
import { InputStream } from '#api/java/io/InputStream';
import { OutputStream } from '#api/java/io/OutputStream';
import { checkRange, notNull } from '#api/java/lang/checks';
import { type Blocking, andThen, charge } from '#kernel';

const { min } = Math;

const CYCLES_PER_CALL = 20;
const BYTES_PER_CYCLE = 8;

/** Where a connection's bytes come from. */
export interface Source {
  /** Waits for some bytes, or gives null at the end. */
  next(): Blocking<Int8Array | null>;
  /** What `next` would give without waiting, in all. */
  available(): number;
  close?(): void;
}

/** Where a connection's bytes go. It may keep the arrays that it is given. */
export interface Sink {
  write(bytes: Int8Array): Blocking<void>;
  flush?(): Blocking<void>;
  close?(): Blocking<void>;
}

export class SourceStream extends InputStream<'awaited'> {
  readonly #onClose: () => void;
  #source: Source | null;
  #chunk: Int8Array = new Int8Array(0);
  #at = 0;

  constructor(source: Source, onClose: () => void) {
    super();
    this.#source = source;
    this.#onClose = onClose;
  }

  /** With an array, it waits for the first byte and then takes all that has arrived. */
  override read(buffer?: Int8Array, offset?: number, length?: number): Blocking<number> {
    charge(CYCLES_PER_CALL);
    this.#open();
    if (buffer === undefined)
      return this.#at < this.#chunk.length
        ? this.#byte(true)
        : andThen(this.#fill(), (more) => this.#byte(more));
    const start = offset! | 0;
    const count = (length ?? notNull(buffer).length) | 0;
    checkRange(buffer, start, count);
    if (count === 0) return 0;
    return andThen(this.#fill(), (more) => (more ? this.#copy(buffer, start, count) : -1));
  }

  override available(): number {
    charge(CYCLES_PER_CALL);
    return this.#open().available() + this.#chunk.length - this.#at;
  }

  override close(): void {
    const source = this.#source;
    if (source === null) return;
    this.#source = null;
    source.close?.();
    this.#onClose();
  }

  #open(): Source {
    if (this.#source === null) throw new IOException('The stream is closed');
    return this.#source;
  }

  /** False at the end. */
  #fill(): Blocking<boolean> {
    if (this.#at < this.#chunk.length) return true;
    return andThen(this.#open().next(), (chunk) => {
      if (chunk === null) return false;
      this.#chunk = chunk;
      this.#at = 0;
      return this.#fill();
    });
  }

  #byte(more: boolean): number {
    return more ? this.#chunk[this.#at++] & 0xff : -1;
  }

  #copy(buffer: Int8Array, start: number, count: number): number {
    let copied = 0;
    let waiting = 0;
    for (;;) {
      const size = min(count - copied, this.#chunk.length - this.#at);
      buffer.set(this.#chunk.subarray(this.#at, (this.#at += size)), start + copied);
      copied += size;
      if (copied === count || (waiting ||= this.#open().available()) <= 0) break;
      // These bytes have arrived, so this does not block.
      if (this.#fill() !== true) break;
      waiting -= this.#chunk.length;
    }
    charge(copied / BYTES_PER_CYCLE);
    return copied;
  }
}

export class SinkStream extends OutputStream<'awaited'> {
  readonly #onClose: () => void;
  #sink: Sink | null;

  constructor(sink: Sink, onClose: () => void) {
    super();
    this.#sink = sink;
    this.#onClose = onClose;
  }

  override write(data: number | Int8Array, offset?: number, length?: number): Blocking<void> {
    charge(CYCLES_PER_CALL);
    const sink = this.#open();
    if (typeof data === 'number') return sink.write(Int8Array.of(data));
    const start = offset! | 0;
    const count = (length ?? notNull(data).length) | 0;
    checkRange(data, start, count);
    charge(count / BYTES_PER_CYCLE);
    return sink.write(new Int8Array(data.subarray(start, start + count)));
  }

  override flush(): Blocking<void> {
    return this.#open().flush?.();
  }

  override close(): Blocking<void> {
    const sink = this.#sink;
    if (sink === null) return;
    this.#sink = null;
    return ensuring(() => sink.close?.(), this.#onClose);
  }

  #open(): Sink {
    if (this.#sink === null) throw new IOException('The stream is closed');
    return this.#sink;
  }
}

handedOut(SourceStream, SinkStream);
