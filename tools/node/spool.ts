import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PIECE_BYTES = 1 << 20;

/** Keeps an output that grows with a run in a temporary file, so that memory stays level. */
export class Spool implements Iterable<Uint8Array> {
  readonly #folder = mkdtempSync(join(tmpdir(), 'softkey-'));
  readonly #handle = openSync(join(this.#folder, 'spool'), 'w+');
  #failure: Error | null = null;

  /** A write that fails is reported when the spool is read, since the midlet must not see it. */
  add(bytes: Uint8Array): void {
    try {
      if (bytes.length > 0 && this.#failure === null) writeFileSync(this.#handle, bytes);
    } catch (error) {
      this.#failure = error as Error;
    }
  }

  *[Symbol.iterator](): Iterator<Uint8Array> {
    if (this.#failure !== null) throw this.#failure;
    const piece = new Uint8Array(PIECE_BYTES);
    for (let at = 0, length; (length = readSync(this.#handle, piece, 0, PIECE_BYTES, at)) > 0; at += length)
      yield piece.subarray(0, length);
  }

  close(): void {
    closeSync(this.#handle);
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
