import { beforeSavepoint } from '#checkpoint/recipes';
import type { Decoder, Encoding } from './encodings';

/**
 * A decoder that a checkpoint can hold. The host's own cannot be copied, so this keeps the few bytes that bring a
 * new one to the same state: the stream's opening, which may set the byte order, and any unfinished character.
 */
export class ResumableDecoder implements Decoder {
  readonly #encoding: Encoding;
  #opening: Uint8Array[] | null = null;
  #unfinished: Uint8Array[] = [];
  /** @transient */
  #decoder: Decoder | null = null;

  static {
    beforeSavepoint(this, (resumable) => () => (resumable.#decoder = null));
  }

  constructor(encoding: Encoding) {
    this.#encoding = encoding;
  }

  /** A byte under this, if it came next, would give the character of its own code, and need not be written. */
  get plainBelow(): number {
    return this.#unfinished.length === 0 ? this.#encoding.plainBelow : 0;
  }

  write(bytes: Uint8Array): string {
    const decoder = this.#decoder ?? this.#resume();
    const most = bytes.length > 1 ? decoder.write(bytes.subarray(0, -1)) : '';
    const last = decoder.write(bytes.length > 1 ? bytes.subarray(-1) : bytes);
    const endsCharacter = last !== '' && !last.endsWith('\ufffd');
    if (!endsCharacter || this.#opening === null) this.#unfinished.push(new Uint8Array(bytes));
    if (endsCharacter && this.#unfinished.length > 0) {
      this.#opening ??= this.#unfinished;
      this.#unfinished = [];
    }
    return most + last;
  }

  end(): ReturnType<Decoder['end']> {
    const rest = (this.#decoder ?? this.#resume()).end();
    this.#unfinished = [];
    return rest;
  }

  #resume(): Decoder {
    const decoder = this.#encoding.decoder();
    for (const bytes of [...(this.#opening ?? []), ...this.#unfinished]) decoder.write(bytes);
    return (this.#decoder = decoder);
  }
}
