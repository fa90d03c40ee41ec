import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { LEVELS, newMatch } from '../../../midlets/basketball/rules/match';
import { tick } from '../../../midlets/basketball/rules/play';

const STILL = { dx: 0, dy: 0, shoot: false };
const SHOOT = { ...STILL, shoot: true };

function matchOf(state, [x, y], [computerX, computerY]) {
  const match = { ...newMatch(1), timeLeft: 60_000, state };
  Object.assign(match.human, { x, y });
  Object.assign(match.computer, { x: computerX, y: computerY });
  return match;
}

function run(match, ticks, input = STILL) {
  const events = [];
  for (let i = 0; i < ticks; i++) tick(match, input, (event) => events.push(event));
  return events;
}

const spot = ({ x, y }) => [x, y];

test('a game opens with a jump ball at the middle, which nobody can take until it has come down', () => {
  const match = newMatch(1);
  expect([match.human, match.ball, match.computer].map(spot)).toEqual([
    [54, 96],
    [64, 96],
    [74, 96],
  ]);
  expect(run(match, 19)).toEqual([]);
  expect(run(match, 1)).toEqual(['take']);
});

test.each([
  [0, 'computerHasIt'],
  [10, 'humanHasIt'],
])('after a run of %d pixels to the jump ball, %s', (pixels, state) => {
  const match = newMatch(1);
  run(match, pixels, { ...STILL, dx: 1 });
  run(match, 20 - pixels);
  expect(match.state).toBe(state);
});

test.each(LEVELS.map(({ name, period }, level) => [name, period, level]))(
  '%s lasts two minutes in ticks of %d ms',
  (_, period, level) => {
    const match = newMatch(level);
    expect(run(match, 120_000 / period - 1)).not.toContain('end');
    expect(run(match, 1)).toContain('end');
    expect(run(match, 100)).toEqual([]);
  },
);

test('the human moves one pixel a tick', () => {
  const match = newMatch(1);
  run(match, 7, { dx: 1, dy: -1, shoot: false });
  expect(spot(match.human)).toEqual([61, 89]);
});

test('the ball bounces between 3 and 9 pixels high', () => {
  const match = matchOf('loose', [10, 70], [120, 120]);
  expect(Array.from({ length: 13 }, () => (run(match, 1), match.ball.height))).toEqual([
    8, 7, 6, 5, 4, 3, 4, 5, 6, 7, 8, 9, 8,
  ]);
});

test.each([
  [21, 5, 'humanHasIt'],
  [-21, -5, 'humanHasIt'],
  [22, 0, 'loose'],
  [0, 6, 'loose'],
])('a loose ball %d across and %d down from the human becomes %s', (across, down, state) => {
  const match = matchOf('loose', [64 - across, 96 - down], [120, 70]);
  run(match, 1);
  expect(match.state).toBe(state);
});

test('a loose ball that both can reach goes to the nearer', () => {
  const match = matchOf('loose', [44, 96], [83, 96]);
  run(match, 1);
  expect(match.state).toBe('computerHasIt');
});

test.each([
  ['humanHasIt', 10, 'computerHasIt'],
  ['computerHasIt', 5, 'humanHasIt'],
])('%s for a grace of %d ticks, and then %s', (state, grace, stolen) => {
  const match = matchOf(state, [60, 96], [70, 96]);
  run(match, grace);
  expect(match.state).toBe(state);
  run(match, 1);
  expect(match.state).toBe(stolen);
});

describe('the computer', () => {
  /** A whole game against someone who sees the court `lag` ticks late. */
  function scoresAgainst(level, lag, move) {
    const match = newMatch(level);
    const moves = Array(lag).fill(STILL);
    while (match.timeLeft > 0) {
      moves.push({ ...STILL, ...move(match) });
      run(match, 1, moves.shift());
    }
    return [match.human.score, match.computer.score];
  }
  const chase = ({ ball, human }) => ({ dx: ball.x - human.x, dy: ball.y - human.y });
  const games = [0, 1, 2].flatMap((level) => [0, 2, 4].map((lag) => [level, lag]));

  test.each(games)(
    'scores at level %d against someone who just chases the ball, %d ticks late',
    (level, lag) => {
      expect(scoresAgainst(level, lag, chase)[1]).toBeGreaterThanOrEqual(10);
    },
  );

  test.each(games)('loses at level %d to someone who also dodges and shoots, %d ticks late', (level, lag) => {
    const [human, computer] = scoresAgainst(level, lag, (match) => {
      const { x, y } = match.human;
      if (match.state !== 'humanHasIt') return chase(match);
      return { dx: 84 - x, dy: y - match.computer.y || 1, shoot: Math.abs(84 - x) < 8 };
    });
    expect(human).toBeGreaterThan(computer);
  });

  test('waits 30 ticks in defence, and then makes for a spot 20 pixels in front of the human', () => {
    const match = matchOf('humanHasIt', [50, 70], [80, 120]);
    run(match, 30);
    expect(spot(match.computer)).toEqual([80, 120]);
    run(match, 20);
    expect(spot(match.computer)).toEqual([70, 100]);
  });

  test('backs off to 29 pixels when blocked, sidesteps 15, drives left and shoots at 44', () => {
    const match = matchOf('computerHasIt', [60, 96], [80, 96]);
    const after = (ticks) => (run(match, ticks), spot(match.computer));
    expect([after(9), after(15), after(45)]).toEqual([
      [89, 96],
      [89, 111],
      [44, 111],
    ]);
    expect(run(match, 1)).toEqual(['shot']);
    expect(run(match, 29)).toEqual(['computerScores']);
    expect(match).toMatchObject({
      state: 'humanHasIt',
      human: { x: 24, score: 0 },
      computer: { x: 104, score: 2 },
    });
  });
});

describe("the human's shot", () => {
  test('is an arc of 29 ticks, one pixel across in each', () => {
    const match = matchOf('humanHasIt', [30, 96], [120, 70]);
    run(match, 1, SHOOT);
    const path = Array.from({ length: 28 }, () => (run(match, 1), { ...match.ball }));
    expect(path.map(({ x }) => x)).toEqual(Array.from({ length: 28 }, (_, i) => 31 + i));
    expect(path[15].height).toBeGreaterThan(Math.max(path[0].height, path[27].height) + 10);
    expect(run(match, 1)).toEqual(['miss']);
  });

  // The basket is at 113, and a shot ends 29 pixels from where it began.
  test.each([
    [73, 0],
    [74, 2],
    [94, 2],
    [95, 0],
    [122, 0],
  ])('from %d scores %d', (x, score) => {
    const match = matchOf('humanHasIt', [x, 120], [20, 70]);
    run(match, 30, SHOOT);
    const restarted = { state: 'computerHasIt', human: { x: 24, score }, computer: { x: 104 } };
    expect(match).toMatchObject(score > 0 ? restarted : { state: 'loose', human: { x, score } });
  });
});

test('whatever the keys, players stay on the floor and the ball stays in the court', () => {
  const way = fc.integer({ min: -1, max: 1 });
  const moves = fc.array(
    fc.tuple(fc.integer({ min: 1, max: 120 }), fc.record({ dx: way, dy: way, shoot: fc.boolean() })),
    { minLength: 40 },
  );
  const onFloor = ({ x, y }) => x >= 0 && x < 128 && y >= 64 && y < 128;
  const property = fc.property(moves, (each) => {
    const match = newMatch(2);
    return each.every(
      ([ticks, input]) => (
        run(match, ticks, input),
        [match.human, match.computer, match.ball].every(onFloor)
      ),
    );
  });
  expect(fc.check(property, { seed: 1, numRuns: 40 }).counterexample).toBeNull();
});
