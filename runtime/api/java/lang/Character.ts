import { MAX_RADIX, MIN_RADIX, digitOf } from './integer-text';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';

const { fromCharCode } = String;

/** A case change that would need several characters, as of ß, changes nothing. */
function single(changed: string, unit: number): number {
  return changed.length === 1 ? changed.charCodeAt(0) : unit;
}

/** A `char` as an object. A `char` is a number: one UTF-16 code unit. */
export class Character {
  static readonly MIN_RADIX = MIN_RADIX;
  static readonly MAX_RADIX = MAX_RADIX;
  static readonly MIN_VALUE = 0;
  static readonly MAX_VALUE = 0xffff;
  readonly #value: number;

  constructor(value: number) {
    this.#value = value & 0xffff;
  }

  static valueOf(value: number): Character {
    return new Character(value);
  }

  static digit(unit: number, radix: number): number {
    return digitOf(unit, radix);
  }

  static isDigit(unit: number): boolean {
    return unit >= 48 && unit <= 57;
  }

  static isLowerCase(unit: number): boolean {
    return /\p{Ll}/u.test(fromCharCode(unit));
  }

  static isUpperCase(unit: number): boolean {
    return /\p{Lu}/u.test(fromCharCode(unit));
  }

  static toLowerCase(unit: number): number {
    if (unit >>> 7 === 0) return unit >= 65 && unit <= 90 ? unit + 32 : unit;
    return single(fromCharCode(unit).toLowerCase(), unit);
  }

  static toUpperCase(unit: number): number {
    if (unit >>> 7 === 0) return unit >= 97 && unit <= 122 ? unit - 32 : unit;
    return single(fromCharCode(unit).toUpperCase(), unit);
  }

  charValue(): number {
    return this.#value;
  }

  equals(other: unknown): boolean {
    return other instanceof Character && other.#value === this.#value;
  }

  hashCode(): number {
    return this.#value;
  }

  toString(): string {
    return fromCharCode(this.#value);
  }
}

declareFacts(Character, { neverBlocks: ALL_MEMBERS });
