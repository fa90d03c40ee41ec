import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { EventQueue } from '../../../midlets/deep-space/rules/event-queue';
import {
  Flier,
  aimed,
  oscillating,
  randomPoints,
  straight,
  zigzag,
} from '../../../midlets/deep-space/rules/paths';

const point = (x, y) => ({ x, y });
const SCREEN = { width: 800, height: 600 };

function first(count, path) {
  const points = [];
  for (const { x, y } of path) if (points.push([x, y]) === count) break;
  return points;
}

test.each([
  ['the worked example', [0, 0], [120, 100], [720, 600]],
  ['a shot that meets the side first', [400, 100], [600, 150], [800, 200]],
  ['a shot up and to the left', [300, 200], [250, 100], [200, 0]],
  ['a shot along the x axis', [400, 100], [300, 100], [0, 100]],
  ['a shot along the y axis', [400, 100], [400, 101], [400, 600]],
  ['a shot with no length', [400, 100], [400, 100], [400, 600]],
])('%s ends at the edge', (_, from, through, end) => {
  expect(first(9, aimed(point(...from), point(...through), SCREEN))).toEqual([from, end]);
});

test('a zigzag moves its inner points sideways by +c and -c in turn', () => {
  expect(first(9, zigzag(point(50, 0), point(50, 400), 4, 10))).toEqual([
    [50, 0],
    [60, 100],
    [40, 200],
    [60, 300],
    [50, 400],
  ]);
  expect(first(9, zigzag(point(0, 0), point(60, 80), 2, 5))).toEqual([
    [0, 0],
    [34, 37],
    [60, 80],
  ]);
});

test('an oscillation runs a set number of times, or for ever', () => {
  const [a, b] = [point(0, 5), point(9, 5)];
  expect(first(99, oscillating(a, b, 2)).map(([x]) => x)).toEqual([0, 9, 0, 9, 0]);
  expect(first(99, oscillating(a, b))).toHaveLength(99);
});

test('random points never end, and lie between their corners', () => {
  expect(
    first(
      99,
      randomPoints(point(0, 0), point(10, 20), point(30, 60), () => 0.25),
    ).at(98),
  ).toEqual([15, 30]);
});

test('a flier keeps its speed round a corner, and tells when its path ends', () => {
  const flier = new Flier();
  flier.launch([...straight(point(0, 0), point(3, 0)), point(3, 4)], 2);
  expect([1, 2, 3, 4].map(() => [flier.fly(), flier.x, flier.y])).toEqual([
    [true, 2, 0],
    [true, 3, 1],
    [true, 3, 3],
    [false, 3, 4],
  ]);
});

test('events run by time, and in the order of adding at one time', () => {
  const property = fc.property(fc.array(fc.nat(20), { maxLength: 60 }), (times) => {
    const queue = new EventQueue();
    const run = [];
    times.forEach((time, n) => queue.add(time, () => run.push([time, n])));
    queue.runUntil(15);
    expect(run).toEqual(
      times
        .map((time, n) => [time, n])
        .filter(([time]) => time <= 15)
        .sort((a, b) => a[0] - b[0]),
    );
  });
  fc.assert(property, { seed: 1 });
});
