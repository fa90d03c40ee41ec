import { checkRange, notNull } from '../lang/checks';
import { StringIndexOutOfBoundsException } from '../lang/exceptions';
import { copyUnits } from '../lang/text';
import { IOException } from './exceptions';
import type { Timed, Timing } from './timing';

/** A sink for characters. A subclass overrides `write` for an array with its range, `flush` and `close`. */
export abstract class Writer<When extends Timing = 'instant'> {
  protected lock: unknown;

  protected constructor(lock?: unknown) {
    this.lock = lock === undefined ? this : notNull(lock);
  }

  /** Writes one character, or an array or a string, whole or `length` characters from `offset`. */
  write(data: number | string | Uint16Array, offset?: number, length?: number): Timed<void, When> {
    if (typeof data === 'number') return this.write(Uint16Array.of(data), 0, 1);
    if (offset === undefined) return this.write(data, 0, notNull(data).length);
    if (typeof notNull(data) !== 'string')
      throw new IOException('A subclass of Writer must override write(char[], int, int)');
    checkRange(data, offset | 0, length! | 0, StringIndexOutOfBoundsException);
    const units = new Uint16Array(length! | 0);
    copyUnits(data as string, offset | 0, (offset | 0) + units.length, units, 0);
    return this.write(units, 0, units.length);
  }

  abstract flush(): Timed<void, When>;

  abstract close(): Timed<void, When>;
}
