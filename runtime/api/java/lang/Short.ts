import { JavaNumber } from './Number';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { parseWhole } from './integer-text';

/** A `short` as an object. */
export class Short extends JavaNumber {
  static readonly MIN_VALUE = -32768;
  static readonly MAX_VALUE = 32767;
  readonly #value: number;

  constructor(value: number) {
    super();
    this.#value = (value << 16) >> 16;
  }

  static parseShort(text: string, radix = 10): number {
    return parseWhole(text, radix, Short.MIN_VALUE, Short.MAX_VALUE) | 0;
  }

  static override valueOf(value: number): Short {
    return new Short(value);
  }

  doubleValue(): number {
    return this.#value;
  }

  equals(other: unknown): boolean {
    return other instanceof Short && other.#value === this.#value;
  }

  hashCode(): number {
    return this.#value;
  }

  override toString(): string {
    return `${this.#value}`;
  }
}

declareFacts(Short, { neverBlocks: ALL_MEMBERS });
