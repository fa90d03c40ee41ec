import { MAX_RADIX, MIN_RADIX, digitOf } from './integer-text';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';

const { fromCharCode } = String;

const LOWER = 1;
const UPPER = 2;

/** Works out each unit's value only once, because JavaScript's case functions and patterns are slow. */
function tabulated(compute: (character: string) => number): (unit: number) => number {
  let table: Int32Array | undefined;
  return (value) => {
    const unit = value & 0xffff;
    table ??= new Int32Array(0x10000);
    return ~(table[unit] ||= ~compute(fromCharCode(unit)));
  };
}

/** A case change that would need several characters, as of ß, changes nothing. */
function single(changed: string, character: string): number {
  return (changed.length === 1 ? changed : character).charCodeAt(0);
}

const lowerCaseOf = tabulated((character) => single(character.toLowerCase(), character));
const upperCaseOf = tabulated((character) => single(character.toUpperCase(), character));
const caseOf = tabulated((character) =>
  /\p{Ll}/u.test(character) ? LOWER : /\p{Lu}/u.test(character) ? UPPER : 0,
);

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
    return caseOf(unit) === LOWER;
  }

  static isUpperCase(unit: number): boolean {
    return caseOf(unit) === UPPER;
  }

  static toLowerCase(unit: number): number {
    if (unit >>> 7 === 0) return unit >= 65 && unit <= 90 ? unit + 32 : unit;
    return lowerCaseOf(unit);
  }

  static toUpperCase(unit: number): number {
    if (unit >>> 7 === 0) return unit >= 97 && unit <= 122 ? unit - 32 : unit;
    return upperCaseOf(unit);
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
