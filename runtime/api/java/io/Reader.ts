import { andThen, sequence } from '#kernel';
import { notNull } from '../lang/checks';
import { IllegalArgumentException } from '../lang/exceptions';
import { IOException } from './exceptions';
import { skipByReading } from './InputStream';
import { type Timed, type Timing, timed } from './timing';

/** A source of characters. A subclass overrides `read` for an array with its range, and `close`. */
export abstract class Reader<When extends Timing = 'instant'> {
  protected lock: unknown;

  protected constructor(lock?: unknown) {
    this.lock = lock === undefined ? this : notNull(lock);
  }

  /** The next character, or -1 at the end. With an array, the number of characters read, or -1. */
  read(buffer?: Uint16Array, offset?: number, _length?: number): Timed<number, When> {
    if (offset !== undefined)
      throw new IOException('A subclass of Reader must override read(char[], int, int)');
    if (buffer !== undefined) return this.read(buffer, 0, notNull(buffer).length);
    const one = new Uint16Array(1);
    return timed(andThen<number, number>(this.read(one, 0, 1), (count) => (count < 0 ? -1 : one[0])));
  }

  /** Gives the number of characters that were skipped. */
  skip(count: number): Timed<number, When> {
    if (count < 0) throw new IllegalArgumentException('skip value is negative');
    return timed(sequence(skipByReading({ read: () => Reader.prototype.read.call(this) }, count)));
  }

  ready(): boolean {
    return false;
  }

  markSupported(): boolean {
    return false;
  }

  mark(_readLimit: number): void {
    throw new IOException('mark() not supported');
  }

  reset(): void {
    throw new IOException('reset() not supported');
  }

  abstract close(): Timed<void, When>;
}
