import { charge, currentPhone } from '#kernel';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { toLong } from '../lang/casts';
import { IllegalArgumentException } from '../lang/exceptions';

const { floor, imul } = Math;

/** The Javadoc's 48-bit generator, in halves of 24 bits so that every product is exact in a double. */
const MULTIPLIER = 0x5deece66dn;
const MULTIPLIER_HIGH = 0x5de;
const MULTIPLIER_LOW = 0xece66d;
const ADDEND = 11;
const HALF = 2 ** 24;

/** Java's exact sequence of pseudo-random numbers. Without a seed, it follows the run's. */
export class Random {
  #high = 0;
  #low = 0;

  constructor(seed?: number | bigint) {
    const { random } = currentPhone();
    this.#seed(seed ?? random.below(HALF) * HALF + random.below(HALF));
  }

  setSeed(seed: number | bigint): void {
    this.#seed(seed);
  }

  /** Any `int`, or one from 0 to `bound` - 1. */
  nextInt(bound?: number): number {
    if (bound === undefined) return this.next(32);
    bound |= 0;
    if (bound <= 0) throw new IllegalArgumentException('bound must be positive');
    if ((bound & -bound) === bound) return floor((bound * this.next(31)) / 2 ** 31) | 0;
    for (;;) {
      const bits = this.next(31);
      const value = bits % bound;
      if (bits - value + bound - 1 <= 0x7fffffff) return value;
    }
  }

  nextLong(): bigint {
    return BigInt.asIntN(64, (BigInt(this.next(32)) << 32n) + BigInt(this.next(32)));
  }

  nextFloat(): number {
    return this.next(24) / HALF;
  }

  nextDouble(): number {
    return (this.next(26) * 2 ** 27 + this.next(27)) / 2 ** 53;
  }

  protected next(bits: number): number {
    charge(20);
    const low = this.#low;
    const carry = ((low * MULTIPLIER_LOW + ADDEND) / HALF) | 0;
    this.#high = (imul(this.#high, MULTIPLIER_LOW) + imul(low, MULTIPLIER_HIGH) + carry) & (HALF - 1);
    this.#low = (imul(low, MULTIPLIER_LOW) + ADDEND) & (HALF - 1);
    return (((this.#high << 8) | (this.#low >>> 16)) >>> (32 - bits)) | 0;
  }

  #seed(seed: number | bigint): void {
    const state = BigInt.asUintN(48, toLong(seed) ^ MULTIPLIER);
    this.#high = Number(state >> 24n);
    this.#low = Number(state & 0xffffffn);
  }
}

declareFacts(Random, { neverBlocks: ALL_MEMBERS, synchronized: ALL_MEMBERS, exactLongs: ALL_MEMBERS });
