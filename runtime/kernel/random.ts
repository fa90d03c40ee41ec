const { imul } = Math;

/** A small seeded generator: a Weyl sequence through a 32-bit mixing function. */
export class SeededRandom {
  #state: number;

  constructor(seed: number) {
    this.#state = (seed | 0) ^ imul((seed / 2 ** 32) | 0, 0x632be5ab);
  }

  /** 32 random bits. */
  nextInt(): number {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return bits ^ (bits >>> 16);
  }

  /** From 0 up to but not including 1. */
  next(): number {
    return (this.nextInt() >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `bound` - 1. */
  below(bound: number): number {
    return (this.next() * bound) | 0;
  }
}
