import { notNull } from './checks';
import { floatFromBits, floatToBits } from './float-bits';
import { notANumber } from './integer-text';
import { javaString } from './JavaString';
import { trim } from './string-parts';

const DECIMAL = /^[+-]?(?:NaN$|Infinity$|(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?(?=[fFdD]?$))/;

function match(text: string): RegExpExecArray {
  const found = DECIMAL.exec(trim(javaString(notNull(text))).text);
  if (found === null) throw notANumber(text);
  return found;
}

export function parseDouble(text: string): number {
  return Number(match(text)[0]);
}

/** Rounds once: a decimal whose nearest double lies midway between two floats goes to the one that it is nearer. */
export function parseFloat(text: string): number {
  const [number, whole = '', fraction = '', exponent = '0'] = match(text);
  const size = Math.abs(Number(number));
  const near = Math.fround(size);
  const other = floatFromBits(floatToBits(near) + (size > near ? 1 : -1));
  if (near === size || size !== (near + other) / 2) return Math.fround(Number(number));
  // Every such midpoint is a whole number of 2 ** -150.
  const power = BigInt(exponent) - BigInt(fraction.length);
  const exact = (BigInt(whole + fraction) << 150n) * 10n ** (power > 0 ? power : 0n);
  const midpoint = BigInt(size * 2 ** 150) * 10n ** (power < 0 ? -power : 0n);
  const nearest =
    exact === midpoint ? near : exact > midpoint ? Math.max(near, other) : Math.min(near, other);
  return number.startsWith('-') ? -nearest : nearest;
}
