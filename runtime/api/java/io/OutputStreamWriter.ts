import { andThen, charge, traceWith } from '#kernel';
import { checkRange, notNull } from '../lang/checks';
import { textOf } from '../lang/text';
import { type Encoding, defaultEncoding, encodingNamed } from './encodings';
import { IOException } from './exceptions';
import type { OutputStream } from './OutputStream';
import { type Timed, type Timing, timed } from './timing';
import { Writer } from './Writer';

/** Encodes characters and passes them on to a stream at once. */
export class OutputStreamWriter<When extends Timing = 'instant'> extends Writer<When> {
  #output: OutputStream<When> | null;
  readonly #encoding: Encoding;
  #started = false;
  /** The first half of a surrogate pair, which cannot be encoded alone. */
  #half = '';

  static {
    traceWith(this, (writer, visit) => (visit(writer.#output), 0));
  }

  /** Without `encoding`, the handset's is used. */
  constructor(output: OutputStream<When>, encoding?: string) {
    super();
    this.#output = notNull(output);
    this.#encoding = encoding === undefined ? defaultEncoding() : encodingNamed(encoding);
  }

  override write(data: number | string | Uint16Array, offset?: number, length?: number): Timed<void, When> {
    if (typeof data === 'number') return this.#encode(String.fromCharCode(data));
    if (offset === undefined) return this.write(data, 0, notNull(data).length);
    const start = offset | 0;
    const end = start + (length! | 0);
    checkRange(data, start, length! | 0);
    return this.#encode(typeof data === 'string' ? data.slice(start, end) : textOf(data, start, end));
  }

  override flush(): Timed<void, When> {
    return this.#open().flush();
  }

  override close(): Timed<void, When> {
    const output: OutputStream<Timing> | null = this.#output;
    const last = output !== null && this.#half !== '' ? this.#send(this.#half) : undefined;
    this.#output = null;
    return timed(andThen<void, void>(last, () => output?.close()));
  }

  #open(): OutputStream<When> {
    if (this.#output === null) throw new IOException('Stream closed');
    return this.#output;
  }

  #encode(added: string): Timed<void, When> {
    const text = this.#half + added;
    const whole = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800 ? text.length - 1 : text.length;
    this.#half = text.slice(whole);
    return this.#send(text.slice(0, whole));
  }

  #send(text: string): Timed<void, When> {
    charge(20 + text.length * 8);
    const bytes = this.#encoding.encode(text, !this.#started);
    this.#started ||= text !== '';
    return this.#open().write(bytes, 0, bytes.length);
  }
}
