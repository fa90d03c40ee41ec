import { expect, test } from '@jest/globals';
import { OutOfMemoryError } from '#api/java/lang/exceptions';
import { Timer } from '#api/java/util/Timer';
import { TimerTask } from '#api/java/util/TimerTask';
import { charge, delay } from '#kernel';
import { rig } from '#test/support/rig';

class Task extends TimerTask {
  constructor(run) {
    super();
    this.run = run;
  }
}

/** The times of a task every 100 ms, whose first run takes 250. */
function timesOf(method) {
  const { phone, run, advance } = rig();
  const times = [];
  run(() =>
    new Timer()[method](
      new Task(() => (times.push(Math.round(phone.now)) === 1 ? delay(250) : undefined)),
      100,
      100,
    ),
  );
  advance(600);
  return times;
}

test('fixed delay counts from the start of each run', () => {
  expect(timesOf('schedule')).toEqual([100, 350, 450, 550]);
});

test('fixed rate catches up', () => {
  expect(timesOf('scheduleAtFixedRate')).toEqual([100, 350, 350, 400, 500, 600]);
});

test('cancel is true only if it prevents a run, and a task is scheduled once', () => {
  const { run, advance } = rig();
  let runs = 0;
  const [once, never, unused] = [1, 2, 3].map(() => new Task(() => runs++));
  const timer = run(() => new Timer());
  run(() => [timer.schedule(once, 10), timer.schedule(never, 500)]);
  advance(100);
  expect([once.cancel(), never.cancel(), never.cancel(), unused.cancel()]).toEqual([
    false,
    true,
    false,
    false,
  ]);
  advance(1000);
  expect(runs).toBe(1);
  expect(() => run(() => timer.schedule(once, 10))).toThrow('already scheduled');
  expect(() => run(() => timer.schedule(new Task(() => {}), -1))).toThrow('Negative');
});

test('an exception is reported and cancels its task alone, and an error ends the timer', () => {
  const { phone, run, advance } = rig();
  const timer = run(() => new Timer());
  let ticks = 0;
  run(() => timer.schedule(new Task(() => (ticks += 1)), 0, 10));
  run(() => timer.schedule(new Task(() => null.x), 0, 10));
  advance(95);
  expect([phone.errors.length, ticks]).toEqual([1, 10]);
  const exhaust = () => {
    throw new OutOfMemoryError();
  };
  run(() => timer.schedule(new Task(exhaust), 0));
  advance(10);
  expect(() => run(() => timer.schedule(new Task(() => {}), 0))).toThrow('Timer already cancelled');
});

test('fixed rate keeps its rate while the event thread takes all the time it can', () => {
  const { phone, run, advance } = rig();
  let runs = 0;
  const paint = () => {
    charge(200 * phone.cpu.cyclesPerMs);
    phone.events.post(paint);
  };
  run(() => new Timer().scheduleAtFixedRate(new Task(() => runs++), 0, 10));
  phone.events.post(paint);
  advance(20_000);
  expect(runs).toBeGreaterThan(1900);
});
