import { JavaNumber } from './Number';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { floatFromBits, floatToBits } from './float-bits';
import { parseFloat } from './float-parsing';
import { floatToString } from './float-text';

/** A `float` as an object, and Java's ways to read and write one. */
export class Float extends JavaNumber {
  static readonly MAX_VALUE = 3.4028234663852886e38;
  static readonly MIN_VALUE = 2 ** -149;
  static readonly NaN = NaN;
  static readonly POSITIVE_INFINITY = Infinity;
  static readonly NEGATIVE_INFINITY = -Infinity;
  readonly #value: number;

  constructor(value: number) {
    super();
    this.#value = Math.fround(value);
  }

  static parseFloat(text: string): number {
    return parseFloat(text);
  }

  static override valueOf(value: string | number): Float {
    return new Float(typeof value === 'number' ? value : parseFloat(value));
  }

  static override toString(value = 0): string {
    return floatToString(Math.fround(value));
  }

  static isNaN(value: number): boolean {
    return Number.isNaN(value);
  }

  static isInfinite(value: number): boolean {
    return Math.abs(value) === Infinity;
  }

  static floatToIntBits(value: number): number {
    return floatToBits(value);
  }

  static intBitsToFloat(bits: number): number {
    return floatFromBits(bits);
  }

  doubleValue(): number {
    return this.#value;
  }

  isNaN(): boolean {
    return Float.isNaN(this.#value);
  }

  isInfinite(): boolean {
    return Float.isInfinite(this.#value);
  }

  equals(other: unknown): boolean {
    return other instanceof Float && Object.is(other.#value, this.#value);
  }

  hashCode(): number {
    return floatToBits(this.#value);
  }

  override toString(): string {
    return floatToString(this.#value);
  }
}

declareFacts(Float, { neverBlocks: ALL_MEMBERS });
