import { handedOut } from '#api/handed-out';
import { checkRange, notNull } from '../lang/checks';
import { type Decoder, defaultEncoding } from './encodings';
import { OutputStream } from './OutputStream';

/** What lies beneath `System.out`. Printed text skips the handset's encoding, so that none of it is lost. */
export class ConsoleStream extends OutputStream {
  #decoder: Decoder | null = null;

  constructor(readonly print: (text: string) => void) {
    super();
  }

  override write(data: number | Int8Array, offset?: number, length?: number): void {
    const bytes = typeof data === 'number' ? Int8Array.of(data) : notNull(data);
    const start = (offset ?? 0) | 0;
    const count = (length ?? bytes.length) | 0;
    checkRange(bytes, start, count);
    this.#decoder ??= defaultEncoding().decoder();
    this.print(this.#decoder.write(Uint8Array.from(bytes.subarray(start, start + count))));
  }
}

handedOut(ConsoleStream);
