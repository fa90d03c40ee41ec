import { checkRange, notNull } from '../lang/checks';
import { writeSingly } from './byte-loops';
import { IOException } from './exceptions';
import { inheritArrayOverloads } from './overloads';
import { type Timed, type Timing, timed } from './timing';

/**
 * A sink for bytes. A subclass overrides `write(byte)` alone, or `write` with all three parameters.
 * A connection gives an `OutputStream<'awaited'>`, whose calls are awaited.
 */
export abstract class OutputStream<When extends Timing = 'instant'> {
  constructor() {
    inheritArrayOverloads(this, 'write');
  }

  /** Writes the low eight bits of a number, an array, or `length` bytes of an array from `offset`. */
  write(data: number | Int8Array, offset?: number, length?: number): Timed<void, When> {
    if (typeof data === 'number')
      throw new IOException('A subclass of OutputStream must override write(int)');
    if (offset === undefined) return this.write(data, 0, notNull(data).length);
    checkRange(data, offset | 0, length! | 0);
    return timed(writeSingly(this, data, offset | 0, (offset | 0) + (length! | 0)));
  }

  flush(): Timed<void, When> {
    return timed<void, When>(undefined);
  }

  close(): Timed<void, When> {
    return timed<void, When>(undefined);
  }
}
