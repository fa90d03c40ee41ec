import { type Blocking, type Coroutine, andThen, pending, sequence } from '#kernel';
import { checkRange, notNull } from '../lang/checks';
import { readAtMost } from './byte-loops';
import { IOException } from './exceptions';
import { inheritArrayOverloads } from './overloads';
import { type Timed, type Timing, timed } from './timing';

/**
 * A source of bytes. A subclass overrides `read()` alone, or `read` with all three parameters.
 * A connection gives an `InputStream<'awaited'>`, whose calls are awaited.
 */
export abstract class InputStream<When extends Timing = 'instant'> {
  constructor() {
    inheritArrayOverloads(this, 'read');
  }

  /** The next byte, from 0 to 255, or -1 at the end. With an array, the number of bytes read, or -1. */
  read(buffer?: Int8Array, offset?: number, length?: number): Timed<number, When> {
    if (buffer === undefined) throw new IOException('A subclass of InputStream must override read()');
    if (offset === undefined) return this.read(buffer, 0, notNull(buffer).length);
    const start = offset | 0;
    const count = length! | 0;
    checkRange(buffer, start, count);
    if (count === 0) return timed(0);
    return timed(andThen(readAtMost(this, buffer, start, start + count), (end) => end - start || -1));
  }

  /** Gives the number of bytes that were skipped. */
  skip(count: number): Timed<number, When> {
    return timed(sequence(skipByReading(this, count)));
  }

  /** The number of bytes that can be read without waiting. */
  available(): number {
    return 0;
  }

  close(): Timed<void, When> {
    return timed<void, When>(undefined);
  }

  mark(_readLimit: number): void {}

  reset(): void {
    throw new IOException('mark/reset not supported');
  }

  markSupported(): boolean {
    return false;
  }
}

export function* skipByReading(source: { read(): Blocking<number> }, count: number): Coroutine<number> {
  let skipped = 0;
  while (skipped + 1 <= count && (yield* pending(source.read())) >= 0) skipped++;
  return skipped;
}
