import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { JavaNumber } from './Number';
import { longHash } from './casts';
import { doubleFromBits, doubleToBits } from './float-bits';
import { parseDouble } from './float-parsing';
import { doubleToString } from './float-text';

/** A `double` as an object, and Java's ways to read and write one. */
export class Double extends JavaNumber {
  static readonly MAX_VALUE = Number.MAX_VALUE;
  static readonly MIN_VALUE = Number.MIN_VALUE;
  static readonly NaN = NaN;
  static readonly POSITIVE_INFINITY = Infinity;
  static readonly NEGATIVE_INFINITY = -Infinity;
  readonly #value: number;

  constructor(value: number) {
    super();
    this.#value = Number(value);
  }

  static parseDouble(text: string): number {
    return parseDouble(text);
  }

  static override valueOf(value: string | number): Double {
    return new Double(typeof value === 'number' ? value : parseDouble(value));
  }

  static override toString(value = 0): string {
    return doubleToString(value);
  }

  static isNaN(value: number): boolean {
    return Number.isNaN(value);
  }

  static isInfinite(value: number): boolean {
    return Math.abs(value) === Infinity;
  }

  static doubleToLongBits(value: number): bigint {
    return doubleToBits(value);
  }

  static longBitsToDouble(bits: bigint): number {
    return doubleFromBits(bits);
  }

  doubleValue(): number {
    return this.#value;
  }

  isNaN(): boolean {
    return Double.isNaN(this.#value);
  }

  isInfinite(): boolean {
    return Double.isInfinite(this.#value);
  }

  equals(other: unknown): boolean {
    return other instanceof Double && Object.is(other.#value, this.#value);
  }

  hashCode(): number {
    return longHash(doubleToBits(this.#value));
  }

  override toString(): string {
    return doubleToString(this.#value);
  }
}

declareFacts(Double, { neverBlocks: ALL_MEMBERS, exactLongs: ALL_MEMBERS });
