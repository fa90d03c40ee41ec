import { type JavaString, javaString } from './JavaString';
import { NumberFormatException } from './exceptions';

export const MIN_RADIX = 2;
export const MAX_RADIX = 36;

/** The value of a digit or a Latin letter in a radix, or -1. */
export function digitOf(unit: number, radix: number): number {
  const letter = unit | 32;
  const value =
    unit >= 48 && unit <= 57 ? unit - 48 : letter >= 97 && letter <= 122 ? letter - 87 : MAX_RADIX;
  return value < radix && radix >= MIN_RADIX && radix <= MAX_RADIX ? value : -1;
}

export function notANumber(text: string | null): NumberFormatException {
  return new NumberFormatException(text === null ? 'null' : `For input string: "${text}"`);
}

/** Reads digits, which in CLDC may follow a minus sign but no plus sign. Past 2 ** 53 the value is rounded, which only `parseLong` has to mind. */
export function readWhole(string: JavaString | null, radix: number, least: number, most: number): number {
  if (string === null) throw notANumber(null);
  const { units, start, count } = string;
  if (count === 0) throw notANumber('');
  const first = units[start];
  let value = 0;
  let at = count > 1 && first === 45 ? 1 : 0;
  do {
    const digit = digitOf(units[start + at], radix);
    if (digit < 0) throw notANumber(string.text);
    value = value * radix + digit;
  } while (++at < count);
  if (first === 45) value = 0 - value;
  if (value < least || value > most) throw notANumber(string.text);
  return value;
}

export function parseWhole(text: string | null, radix: number, least: number, most: number): number {
  return readWhole(text === null ? null : javaString(text), radix, least, most);
}

/** A radix out of range means ten. */
export function wholeText(value: number | bigint, radix: number): string {
  return radix === 10 || radix < MIN_RADIX || radix > MAX_RADIX ? `${value}` : value.toString(radix);
}
