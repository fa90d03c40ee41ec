import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { divideLongs, longToBigInt, multiplyLongs, remainderOfLongs } from '#jvm/vm/numbers';
import { thread } from '#jvm/vm/unwinding';

const wrapped = (value) => BigInt.asIntN(64, value);
const halves = (value) => [Number(BigInt.asIntN(32, value)), Number(value >> 32n)];
const apply = (routine, a, b) => longToBigInt(routine(...halves(a), ...halves(b)), thread.high);

/** Of every magnitude, since the routines change their ways where a double stops being exact. */
const long = fc
  .tuple(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.nat(63))
  .map(([bits, shift]) => bits >> BigInt(shift));
const divisor = long.filter((value) => value !== 0n);

function expectExact(a, b) {
  const results = [multiplyLongs, divideLongs, remainderOfLongs].map((routine) => apply(routine, a, b));
  expect(results).toEqual([a * b, a / b, a % b].map(wrapped));
}

test('products, quotients and remainders of longs are exact', () => {
  const examples = [-1n, 1n, 3n, 2n ** 52n, -(2n ** 52n)].flatMap((b) => [
    [-(2n ** 63n), b],
    [2n ** 63n - 1n, b],
  ]);
  fc.assert(fc.property(long, divisor, expectExact), { seed: 1, numRuns: 4000, examples });
});

test('so they are beside a multiple of the divisor, where a rounded quotient is off by one', () => {
  const holds = fc.property(long, divisor, fc.bigInt(-1n, 1n), (a, b, beside) => {
    expectExact(wrapped(a - (a % b) + beside), b);
  });
  fc.assert(holds, { seed: 1, numRuns: 4000 });
});
