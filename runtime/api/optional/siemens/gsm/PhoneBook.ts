import { valuesOf } from '#api/surroundings';
import { currentPhone } from '#kernel';

/** A handset remembers this many missed calls. */
const MAX_NUMBERS = 10;

/** The calls that the handset has missed. */
export class PhoneBook {
  /** The callers' numbers, the latest first, or null if there are none. */
  static getMDN(): string[] | null {
    const numbers = valuesOf(currentPhone(), 'missedCall').slice(-MAX_NUMBERS).reverse();
    return numbers.length > 0 ? numbers : null;
  }
}
