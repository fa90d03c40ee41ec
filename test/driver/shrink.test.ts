import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { shrink } from '#driver/monkey/shrink';
import { DURATION, formatDuration, millisecondsOf } from '#driver/steps/units';

test('a list that fails by holding a run shrinks to that run', async () => {
  const noise = fc.array(fc.nat(9), { maxLength: 200 });
  const property = fc.asyncProperty(noise, noise, async (before, after) => {
    const fails = async (list) => list.join('').includes('739');
    expect(await shrink([...before, 7, 3, 9, ...after], fails, () => [])).toEqual([7, 3, 9]);
  });
  await fc.assert(property, { seed: 1 });
});

test('a recorded wait reads back to the millisecond', () => {
  const property = fc.property(
    fc.nat(2 ** 31),
    (ms) => DURATION.test(formatDuration(ms)) && millisecondsOf(formatDuration(ms)) === ms,
  );
  fc.assert(property, { seed: 1 });
  expect(['1.5m', '1m30s', '90 s', '0.025h'].map(millisecondsOf)).toEqual([90_000, 90_000, 90_000, 90_000]);
});
