import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Pacer } from '../../../midlets/pong/pacer';
import { BALL_RADIUS, Ball } from '../../../midlets/pong/rules/ball';
import { COLUMNS, COURT_WIDTH, UNIT } from '../../../midlets/pong/rules/court';
import { Game } from '../../../midlets/pong/rules/game';
import { LEVELS } from '../../../midlets/pong/rules/levels';
import { Paddle } from '../../../midlets/pong/rules/paddle';
import { NONE, Wall } from '../../../midlets/pong/rules/wall';

const HEIGHT = 120 * UNIT;

function served(mode, { height = HEIGHT, seed = 1 } = {}) {
  const events = [];
  const random = { nextInt: () => (seed = (Math.imul(seed, 1664525) + 1013904223) | 0) >> 8 };
  const game = new Game(mode, height, random, { happened: (event) => events.push(event) });
  game.play();
  return { game, events };
}

function dropBall(game, offset) {
  const ball = new Ball(game.paddle.x + offset, game.paddleTop - BALL_RADIUS - 1, 0);
  game.balls = [Object.assign(ball, { dx: 0, dy: 256 })];
  game.update(0);
  return ball;
}

function miss(game) {
  game.play();
  dropBall(game, 40 * UNIT);
  while (game.phase === 'playing') game.update(0);
}

function catchCapsule(game, power) {
  game.capsules.push({ power, x: game.paddle.x, y: game.paddleTop });
  game.update(0);
  game.update(0);
}

describe('the paddle', () => {
  test('gathers speed while a key is held, and starts slowly again after a release', () => {
    const paddle = new Paddle();
    const moves = [1, 1, 1, 1, 0, 1, -1].map((steering) => {
      const from = paddle.x;
      paddle.move(steering);
      return (paddle.x - from) / UNIT;
    });
    expect(moves).toEqual([1, 1.5, 2, 2.5, 0, 1, -1]);
  });

  test('stops at the wall', () => {
    const paddle = new Paddle();
    for (let i = 0; i < 40; i++) paddle.move(-1);
    expect(paddle.x).toBe(paddle.reach);
  });
});

describe.each(['classic', 'arcade'])('%s mode', (mode) => {
  test('nothing moves before the serve or during a pause', () => {
    const game = new Game(mode, HEIGHT, { nextInt: () => 0 }, { happened() {} });
    for (const phase of ['serving', 'paused']) {
      expect(game.phase).toBe(phase);
      const before = JSON.stringify(game);
      game.update(1);
      expect(JSON.stringify(game)).toBe(before);
      game.play();
      game.pause();
    }
  });

  test('a return speeds the ball up, and the ends of the paddle send it out wide', () => {
    const { game } = served(mode);
    const { pace } = game;
    const [left, middle, right] = [-12, 1, 12].map((offset) => dropBall(game, offset * UNIT));
    expect(game.pace).toBeGreaterThan(pace);
    expect([left.dx, middle.dx, right.dx]).toEqual([-217, 66, 217]);
    expect([left.dy, middle.dy, right.dy]).toEqual([-136, -247, -136]);
  });

  test('the third miss ends the game', () => {
    const { game, events } = served(mode);
    const after = [1, 2, 3].map(() => (miss(game), [game.lives, game.phase]));
    expect(after).toEqual([
      [2, 'serving'],
      [1, 'serving'],
      [0, 'lost'],
    ]);
    expect(events).toEqual(['miss', 'miss', 'lost']);
  });

  test('a ball keeps to whole numbers, inside the court and outside the bricks', () => {
    const property = fc.property(fc.integer(), fc.integer({ min: 84, max: 160 }), (seed, units) => {
      const { game } = served(mode, { height: units * UNIT, seed });
      const strays = (ball) =>
        !Number.isInteger(ball.x + ball.y) ||
        ball.x < BALL_RADIUS ||
        ball.x > COURT_WIDTH - BALL_RADIUS ||
        ball.y < BALL_RADIUS ||
        game.wall.touchedBy(ball) !== NONE;
      for (let cycle = 0; cycle < 3000 && !game.over; cycle++) {
        game.play();
        game.update(game.paddle.steeringTowards(game.balls[0].x));
        if (game.balls.some(strays)) return false;
      }
      return true;
    });
    expect(fc.check(property, { seed: 1, numRuns: 20 }).counterexample).toBeNull();
  });
});

test('the fastest ball cannot pass through the paddle on the tallest court', () => {
  for (let above = 0; above < 12 * UNIT; above += 37) {
    const { game, events } = served('classic', { height: 160 * UNIT });
    game.pace = 72;
    game.balls = [
      Object.assign(new Ball(game.paddle.x, game.paddleTop - BALL_RADIUS - above, 0), { dx: 0, dy: 256 }),
    ];
    game.update(0);
    game.update(0);
    expect(events).toEqual(['paddle']);
  }
});

test('classic mode has no bricks, and a return scores 10', () => {
  const { game } = served('classic');
  dropBall(game, 0);
  expect([game.wall.standing, game.score]).toEqual([0, 10]);
});

describe('arcade mode', () => {
  test('every row of every level is as wide as the court, and has only known bricks', () => {
    for (const row of LEVELS.flat()) expect(row).toMatch(new RegExp(`^[.roycbp23]{${COLUMNS}}$`));
  });

  test('a metal brick takes as many hits as its digit, or one from a burning ball', () => {
    const wall = new Wall(['r33.......']);
    expect([0, 1, 1, 1].map((cell) => wall.hit(cell, false))).toEqual([true, false, false, true]);
    expect([wall.hit(2, true), wall.standing]).toEqual([true, 0]);
  });

  test('each power-up does what its capsule says', () => {
    const { game } = served('arcade');
    game.pace = 40;
    for (const power of ['wide', 'slow', 'split', 'fire', 'life']) catchCapsule(game, power);
    expect(game).toMatchObject({ paddle: { reach: 18 * UNIT }, pace: 22, balls: { length: 3 }, lives: 4 });
    for (let i = 0; i < 40; i++) game.update(0);
    expect(game.wall.cells.slice(0, COLUMNS).filter((kind) => kind === NONE).length).toBeGreaterThan(2);
  });

  test('a life goes only with the last ball', () => {
    const { game } = served('arcade');
    catchCapsule(game, 'split');
    Object.assign(game.balls[0], { y: HEIGHT * 2 });
    game.update(0);
    expect([game.balls.length, game.lives]).toEqual([2, 3]);
  });

  test('a cleared wall leads to the next level, and the last one wins', () => {
    const { game, events } = served('arcade');
    while (!game.over) {
      game.wall = new Wall([]);
      game.play();
      game.update(0);
    }
    expect(events).toEqual([...Array(LEVELS.length - 1).fill('level'), 'won']);
  });
});

describe('the pacer', () => {
  function tenSeconds(skipping, updateMs, drawMs) {
    const pacer = new Pacer(skipping);
    const counts = { cycles: 0, draws: 0 };
    for (let time = 0; time < 10_000; counts.cycles++) {
      const draws = Number(pacer.shouldDraw());
      const worked = updateMs + draws * drawMs;
      counts.draws += draws;
      time += worked + pacer.rest(worked);
    }
    return counts;
  }

  test.each([0, 10, 32])('sleeps for what %d ms of drawing leaves of a cycle', (drawMs) => {
    expect(tenSeconds(false, 1, drawMs)).toEqual({ cycles: 300, draws: 300 });
  });

  test('lets a weak handset slow the game', () => {
    expect(tenSeconds(false, 1, 99)).toEqual({ cycles: 100, draws: 100 });
  });

  test('with frame skipping, draws less and keeps the speed', () => {
    const { cycles, draws } = tenSeconds(true, 1, 99);
    expect(Math.abs(cycles - 300)).toBeLessThanOrEqual(3);
    expect(draws).toBeLessThan(100);
  });

  test('still draws when even the updates cannot keep up', () => {
    expect(tenSeconds(true, 50, 50).draws).toBeGreaterThan(5);
  });
});
