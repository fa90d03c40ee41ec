import { expect, test } from '@jest/globals';
import { SeededRandom } from '#kernel';
import { autopilot } from '../../../midlets/canyon/rules/autopilot';
import { LAP, riverAt } from '../../../midlets/canyon/rules/course';
import { Flight } from '../../../midlets/canyon/rules/flight';
import { Game } from '../../../midlets/canyon/rules/game';

const LEVEL = { right: 0, up: 0, boost: false };
const STEPS_A_SECOND = 25;

function dice(seed = 1) {
  const random = new SeededRandom(seed);
  return () => random.next();
}

function run(target, steps, stick = LEVEL) {
  for (let step = 0; step < steps; step++) target.update(stick);
}

/** Flies level at a height of 5 past these things, each a metre after the last. */
function pass(things, stick = LEVEL) {
  const events = [];
  const flight = new Flight(dice(), (event) => events.push(event));
  flight.ahead.unshift(
    ...things.map(([kind, offset, height], index) => ({ kind, offset, height, distance: 1 + index })),
  );
  run(flight, 10, stick);
  return Object.assign(flight, { events });
}

test('rings in a row are worth more, up to five times, and a miss starts again', () => {
  const hit = ['ring', 1, 7];
  expect(pass([...Array(6).fill(hit), ['ring', 2, 7], hit])).toMatchObject({
    score: 100 + 200 + 300 + 400 + 500 + 500 + 100,
    events: [...Array(6).fill('ring'), 'miss', 'ring'],
  });
});

test('a boost is faster, and doubles the points', () => {
  const [plain, boosted] = [false, true].map((boost) => pass([['ring', 0, 5]], { ...LEVEL, boost }));
  expect([boosted.score / plain.score, boosted.distance > plain.distance]).toEqual([2, true]);
});

test.each([
  [['spire', 2.5, 0], 2],
  [['spire', -2.7, 0], 3],
  [['arch', 0, 6.5], 2],
  [['arch', 0, 6.7], 3],
])('passing %j twice leaves %d planes', (rock, planes) => {
  expect(pass([rock, rock]).planes).toBe(planes);
});

test('with no rings the fuel lasts twelve seconds, and then nothing more is scored', () => {
  const flight = new Flight(
    () => 0.99,
    () => {},
  );
  run(flight, 12 * STEPS_A_SECOND - 1, { ...LEVEL, right: -1 });
  expect(flight.isOver).toBe(false);
  run(flight, 2);
  flight.ahead.unshift({
    kind: 'ring',
    distance: flight.distance,
    offset: flight.offset,
    height: flight.height,
  });
  run(flight, 100);
  expect(flight).toMatchObject({ isOver: true, score: 0, speed: expect.closeTo(0, 1) });
});

test.each([1, 2, 3, 4, 5])('the course of seed %d can be flown for three minutes', (seed) => {
  const flight = new Flight(dice(seed), () => {});
  for (let step = 0; step < 180 * STEPS_A_SECOND; step++) flight.update(autopilot(flight));
  expect([flight.isOver, Math.round(flight.speed)]).toEqual([false, 62]);
});

test('the river joins up after a lap', () => {
  expect(riverAt(LAP + 5)).toBeCloseTo(riverAt(5));
});

test("the title's flight scores nothing, a pause freezes a flight, and fire is ignored just after its end", () => {
  const game = new Game(dice(), () => {});
  run(game, 200);
  expect([game.score, game.flight.score > 0]).toEqual([0, true]);
  game.proceed();
  game.pause();
  run(game, 50);
  expect([game.phase, game.flight.distance]).toEqual(['paused', 0]);
  game.proceed();
  while (game.phase === 'flying') run(game, 1, { ...LEVEL, up: -1 });
  expect([0, 25].map((steps) => (run(game, steps), game.proceed(), game.phase))).toEqual(['over', 'flying']);
});
