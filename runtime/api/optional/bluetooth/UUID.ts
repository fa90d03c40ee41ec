import {
  IllegalArgumentException,
  NullPointerException,
  NumberFormatException,
} from '#api/java/lang/exceptions';

/** A short UUID fills the top 32 bits of this one. */
const BASE = 0x1000800000805f9b34fbn;

/** All 128 bits. */
export let bitsOf: (uuid: UUID) => bigint;

/** A 128-bit name for a Bluetooth service or protocol. */
export class UUID {
  readonly #bits: bigint;

  static {
    bitsOf = (uuid) => uuid.#bits;
  }

  constructor(uuidValue: number);
  constructor(uuidValue: string, shortUUID: boolean);
  constructor(value: number | string, short = true) {
    if (value == null) throw new NullPointerException();
    if (typeof value === 'number') {
      if (value !== value >>> 0) throw new IllegalArgumentException(`${value} does not fit 32 bits`);
      this.#bits = (BigInt(value) << 96n) | BASE;
      return;
    }
    if (value.length === 0 || value.length > (short ? 8 : 32)) {
      throw new IllegalArgumentException(`A UUID cannot have ${value.length} digits`);
    }
    if (!/^[\da-f]+$/i.test(value)) throw new NumberFormatException(value);
    this.#bits = short ? (BigInt(`0x${value}`) << 96n) | BASE : BigInt(`0x${value}`);
  }

  equals(value: unknown): boolean {
    return value instanceof UUID && value.#bits === this.#bits;
  }

  hashCode(): number {
    const bits = this.#bits;
    return Number(BigInt.asIntN(32, bits ^ (bits >> 32n) ^ (bits >> 64n) ^ (bits >> 96n)));
  }

  /** Upper-case hexadecimal with no leading zeros. */
  toString(): string {
    return this.#bits.toString(16).toUpperCase();
  }
}
