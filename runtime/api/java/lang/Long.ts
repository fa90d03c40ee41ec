import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { JavaNumber } from './Number';
import { LONG_MAX, LONG_MIN, longHash, toLong } from './casts';
import { digitOf, notANumber, parseWhole, wholeText } from './integer-text';

/** A `long` as an object, and Java's ways to read and write one. */
export class Long extends JavaNumber {
  static readonly MIN_VALUE = LONG_MIN;
  static readonly MAX_VALUE = LONG_MAX;
  readonly #value: bigint;

  constructor(value: number | bigint) {
    super();
    this.#value = toLong(value);
  }

  static parseLong(text: string, radix = 10): bigint {
    const rough = parseWhole(text, radix, -(2 ** 64), 2 ** 64);
    if (Number.isSafeInteger(rough)) return BigInt(rough);
    let value = 0n;
    for (const digit of text.replace(/^-/, ''))
      value = value * BigInt(radix) + BigInt(digitOf(digit.charCodeAt(0), radix));
    if (rough < 0) value = -value;
    if (value < LONG_MIN || value > LONG_MAX) throw notANumber(text);
    return value;
  }

  static override valueOf(value: number | bigint): Long {
    return new Long(value);
  }

  static override toString(value: number | bigint = 0, radix = 10): string {
    return wholeText(toLong(value), radix);
  }

  override longValue(): bigint {
    return this.#value;
  }

  override intValue(): number {
    return Number(BigInt.asIntN(32, this.#value));
  }

  doubleValue(): number {
    return Number(this.#value);
  }

  /** Bits that a double cannot hold are folded into one, so that the value is rounded only once. */
  override floatValue(): number {
    const value = this.#value;
    const exact = Math.abs(Number(value)) < 2 ** 53 || (value & 0x7ffn) === 0n;
    return Math.fround(Number(exact ? value : (value & ~0x7ffn) | 0x800n));
  }

  equals(other: unknown): boolean {
    return other instanceof Long && other.#value === this.#value;
  }

  hashCode(): number {
    return longHash(this.#value);
  }

  override toString(): string {
    return `${this.#value}`;
  }
}

declareFacts(Long, { neverBlocks: ALL_MEMBERS, exactLongs: ALL_MEMBERS });
