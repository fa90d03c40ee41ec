import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Monitor, PhoneThread, charge, currentThread, delay, meter, pending, sequence } from '#kernel';
import { rig } from '#test/support/rig';

test('jobs run in order of time and then of arrival, except those that were cancelled', () => {
  const jobs = fc.array(fc.record({ time: fc.nat(20), cancelled: fc.boolean() }), { maxLength: 40 });
  const property = fc.property(jobs, (plan) => {
    const { phone, advance } = rig();
    const order = [];
    const wakeUps = plan.map(({ time }, index) => phone.after(time, () => order.push(index)));
    plan.forEach(({ cancelled }, index) => cancelled && wakeUps[index].cancel());
    advance(100);
    const kept = [...plan.keys()].filter((index) => !plan[index].cancelled);
    expect(order).toEqual(kept.sort((a, b) => plan[a].time - plan[b].time));
  });
  fc.assert(property, { seed: 1 });
});

test('work costs phone time at the speed of the handset', () => {
  const { phone, run } = rig();
  const elapsed = run(() => {
    const start = phone.now;
    charge(50_000);
    return phone.now - start;
  });
  expect(elapsed).toBeCloseTo(5);
});

test('cutting a run into steps does not change how two busy threads interleave', () => {
  function trace(step) {
    const { phone, advance } = rig();
    const seen = [];
    function* work(name, cost, rest) {
      for (let turn = 0; turn < 50; turn++) {
        charge(cost);
        if (meter.fuel < 0) yield* pending(phone.endSlice());
        if (turn % rest === 0) yield* pending(delay(25));
        seen.push([name, phone.now]);
      }
    }
    phone.post(() => sequence(work('a', 33_333, 20)), new PhoneThread(phone, 'a'));
    phone.post(() => sequence(work('b', 7001, 3)), new PhoneThread(phone, 'b'));
    for (let time = 0; time < 2000; time += step) advance(step);
    return seen;
  }
  expect(trace(2000)).toHaveLength(100);
  expect(trace(1)).toEqual(trace(2000));
});

test('a deadlock fails the midlet and names both threads', () => {
  const { phone, advance } = rig();
  const locks = [new Monitor(), new Monitor()];
  function* grab(first, second) {
    yield* pending(first.enter(currentThread()));
    yield* pending(delay(5));
    yield* pending(second.enter(currentThread()));
  }
  phone.post(() => sequence(grab(locks[0], locks[1])), new PhoneThread(phone, 'left'));
  phone.post(() => sequence(grab(locks[1], locks[0])), new PhoneThread(phone, 'right'));
  advance(50);
  expect(phone.state).toBe('failed');
  expect(phone.errors[0].message).toBe('Deadlock between threads "right" and "left"');
});

test('a blocked event holds back the next, and one that throws does not', () => {
  const { phone, advance } = rig();
  const times = [];
  phone.events.post(() => delay(30));
  phone.events.post(() => {
    throw new Error('broken');
  });
  phone.events.post(() => times.push(Math.round(phone.now)));
  advance(100);
  expect(times).toEqual([30]);
  expect(phone.errors.map((error) => error.message)).toEqual(['Error: broken']);
});
