import { expect, test } from '@jest/globals';
import { deviceById } from '#devices/index';
import { charge, delay, meter, sequence } from '#kernel';
import { rig } from '#test/support/rig';

/** The handset runs 12,000 cycles in a millisecond, and 1,200,000 when it is boosted. */
const profile = {
  ...deviceById('nokia-6300'),
  growth: { heap: 2 ** 26, store: 2 ** 24, boost: { afterMs: 40, bytecodesPerSecond: 1.2e9 } },
};

/** The milliseconds that each computation takes, with `between` called after every 12,000 of its cycles. */
function timesOf(computations, between = (_phone) => {}) {
  const { phone, advance } = rig({ profile });
  const times = [];
  function* compute() {
    for (const cycles of computations) {
      const start = phone.now;
      for (let done = 0; done < cycles; done += 12_000) {
        charge(12_000);
        between(phone);
        const turn = meter.fuel > 0 ? null : phone.endSlice();
        if (turn !== null) yield turn;
      }
      times.push(Math.round(phone.now - start));
      yield delay(1);
    }
  }
  phone.post(() => sequence(compute()));
  for (let steps = 0; steps < 200 && times.length < computations.length; steps++) advance(77);
  return times;
}

test('a computation runs at the higher speed after its first 40 ms', () => {
  expect(timesOf([360_000, 480_000 + 12_000_000, 360_000])).toEqual([30, 50, 30]);
});

test('a loop that watches the clock is not boosted', () => {
  expect(timesOf([2_400_000], (phone) => phone.date)).toEqual([200]);
});

test('a thread that outlasts the boost gets no other', () => {
  expect(timesOf([504_000_000, 1_200_000])).toEqual([750, 100]);
});
