const { imul, trunc } = Math;

export const LONG_MAX = 0x7fffffffffffffffn;
export const LONG_MIN = -0x8000000000000000n;

/** Java's `(int)` of a double, which saturates. */
export function toInt(value: number): number {
  return value >= 0x7fffffff ? 0x7fffffff : value <= -0x80000000 ? -0x80000000 : value | 0;
}

/** Java's `(long)`: a number saturates, and a bigint wraps. */
export function toLong(value: number | bigint): bigint {
  if (typeof value === 'bigint') return BigInt.asIntN(64, value);
  return value >= 2 ** 63 ? LONG_MAX : value <= -(2 ** 63) ? LONG_MIN : BigInt(trunc(value) || 0);
}

/** The high half of the product of two ints. */
export function productHigh(a: number, b: number): number {
  const middle = imul(a >> 16, b & 0xffff) + (imul(a & 0xffff, b & 0xffff) >>> 16);
  const cross = imul(a & 0xffff, b >> 16) + (middle & 0xffff);
  return (imul(a >> 16, b >> 16) + (middle >> 16) + (cross >> 16)) | 0;
}

/** The hash code of 64 bits. */
export function longHash(value: bigint): number {
  return Number(BigInt.asIntN(32, value ^ (value >> 32n)));
}
