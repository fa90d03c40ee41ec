import { JavaNumber } from './Number';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { parseWhole } from './integer-text';

/** A `byte` as an object. */
export class Byte extends JavaNumber {
  static readonly MIN_VALUE = -128;
  static readonly MAX_VALUE = 127;
  readonly #value: number;

  constructor(value: number) {
    super();
    this.#value = (value << 24) >> 24;
  }

  static parseByte(text: string, radix = 10): number {
    return parseWhole(text, radix, Byte.MIN_VALUE, Byte.MAX_VALUE) | 0;
  }

  static override valueOf(value: number): Byte {
    return new Byte(value);
  }

  doubleValue(): number {
    return this.#value;
  }

  equals(other: unknown): boolean {
    return other instanceof Byte && other.#value === this.#value;
  }

  hashCode(): number {
    return this.#value;
  }

  override toString(): string {
    return `${this.#value}`;
  }
}

declareFacts(Byte, { neverBlocks: ALL_MEMBERS });
