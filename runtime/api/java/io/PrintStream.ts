import { type Blocking, andThen, attempt, charge, traceWith } from '#kernel';
import { declareFacts } from '#api/member-facts';
import { bindJava } from '../../binding';
import { notNull } from '../lang/checks';
import { forEveryType, valueText } from '../lang/value-text';
import { ConsoleStream } from './console-stream';
import { defaultEncoding } from './encodings';
import { IOException } from './exceptions';
import { OutputStream } from './OutputStream';
import { type Timed, type Timing, timed } from './timing';

let printText: (stream: PrintStream<Timing>, text: Blocking<string>, ending: string) => Blocking<void>;

/** Prints values as text. It never throws IOException: `checkError` tells of one. */
export class PrintStream<When extends Timing = 'instant'> extends OutputStream<When> {
  #output: OutputStream<Timing> | null;
  #failed = false;

  static {
    printText = (stream, text, ending) => andThen(text, (value) => stream.#print(value + ending));
    traceWith(this, (stream, visit) => (visit(stream.#output), 0));
  }

  constructor(output: OutputStream<When>) {
    super();
    this.#output = notNull(output);
  }

  print(value: unknown): Timed<void, When> {
    return timed(printText(this, valueText(value), ''));
  }

  println(value: unknown = ''): Timed<void, When> {
    return timed(printText(this, valueText(value), '\n'));
  }

  override write(data: number | Int8Array, offset?: number, length?: number): Timed<void, When> {
    if (typeof data === 'number') return timed(this.#guard((output) => output.write(data)));
    if (offset === undefined) return this.write(data, 0, notNull(data).length);
    return timed(this.#guard((output) => output.write(data, offset, length)));
  }

  override flush(): Timed<void, When> {
    return timed(this.#guard((output) => output.flush()));
  }

  override close(): Timed<void, When> {
    const closed = this.#output === null ? undefined : this.#guard((output) => output.close());
    this.#output = null;
    return timed(closed);
  }

  /** Flushes, and tells whether any call has failed. */
  checkError(): Timed<boolean, When> {
    return timed(
      andThen<void, boolean>(this.#output === null ? undefined : this.flush(), () => this.#failed),
    );
  }

  protected setError(): void {
    this.#failed = true;
  }

  #print(text: string): Blocking<void> {
    charge(50 + text.length * 4);
    if (this.#output instanceof ConsoleStream) return this.#output.print(text);
    const bytes = defaultEncoding().encode(text);
    return this.write(bytes, 0, bytes.length);
  }

  #guard(use: (output: OutputStream<Timing>) => Blocking<void>): Blocking<void> {
    const output = this.#output;
    if (output === null) return this.setError();
    return attempt(
      () => use(output),
      () => {},
      (error) => {
        if (!(error instanceof IOException)) throw error;
        this.#failed = true;
      },
    );
  }
}

bindJava(PrintStream, {
  ...forEveryType(
    'print(*)V',
    (text) => (stream: PrintStream, value: never) => printText(stream, text(value), ''),
  ),
  ...forEveryType(
    'println(*)V',
    (text) => (stream: PrintStream, value: never) => printText(stream, text(value), '\n'),
  ),
});

declareFacts(PrintStream, { synchronized: { except: ['checkError', 'setError'] } });
