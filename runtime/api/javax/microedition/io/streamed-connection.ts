import { DataInputStream } from '#api/java/io/DataInputStream';
import { DataOutputStream } from '#api/java/io/DataOutputStream';
import { IOException } from '#api/java/io/exceptions';
import type { InputStream } from '#api/java/io/InputStream';
import type { OutputStream } from '#api/java/io/OutputStream';
import type { StreamConnection } from './interfaces';
import { READ, WRITE } from './modes';
import { type Sink, SinkStream, type Source, SourceStream } from './streams';

/** What a protocol supplies to have streams. */
export interface Transport {
  source(): Source;
  sink(): Sink;
  /** Called once, when the connection and its streams are all closed. */
  release(): void;
}

/** The life cycle that CLDC gives a connection: one stream each way, opened once, which may outlive it. */
export class StreamEnds {
  #unopened: number;
  #holders = 1;
  #closed = false;

  constructor(
    mode: number,
    private readonly transport: Transport,
  ) {
    this.#unopened = mode;
  }

  requireOpen(): void {
    if (this.#closed) throw new IOException('The connection is closed');
  }

  openInput(): InputStream<'awaited'> {
    return new SourceStream(
      this.#take(READ, () => this.transport.source()),
      this.#letGo,
    );
  }

  openOutput(): OutputStream<'awaited'> {
    return new SinkStream(
      this.#take(WRITE, () => this.transport.sink()),
      this.#letGo,
    );
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#letGo();
  }

  #take<T>(direction: number, open: () => T): T {
    this.requireOpen();
    if ((this.#unopened & direction) === 0) {
      throw new IOException("That stream was opened before, or the connection's mode excludes it");
    }
    const end = open();
    this.#unopened &= ~direction;
    this.#holders++;
    return end;
  }

  readonly #letGo = (): void => {
    if (--this.#holders === 0) this.transport.release();
  };
}

export abstract class StreamedConnection implements StreamConnection {
  readonly #ends: StreamEnds;

  constructor(ends: StreamEnds) {
    this.#ends = ends;
  }

  openInputStream(): InputStream<'awaited'> {
    return this.#ends.openInput();
  }

  openDataInputStream(): DataInputStream<'awaited'> {
    return new DataInputStream(this.#ends.openInput());
  }

  openOutputStream(): OutputStream<'awaited'> {
    return this.#ends.openOutput();
  }

  openDataOutputStream(): DataOutputStream<'awaited'> {
    return new DataOutputStream(this.#ends.openOutput());
  }

  close(): void {
    this.#ends.close();
  }
}
