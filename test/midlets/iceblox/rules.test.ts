import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Campaign } from '../../../midlets/iceblox/rules/campaign';
import {
  CELLS,
  COIN,
  DIRECTIONS,
  DOWN,
  EMPTY,
  LEFT,
  RIGHT,
  ROCK,
  UP,
  neighbour,
} from '../../../midlets/iceblox/rules/field';
import { LEVELS, layoutOf } from '../../../midlets/iceblox/rules/levels';
import { World } from '../../../midlets/iceblox/rules/world';

/** A world whose top row is given, with rocks below it. */
function corridor(row, flameSpeed = 0) {
  return worldOf({ name: 'Test', flameSpeed, cunning: 100, map: row.padEnd(CELLS, '#') });
}

function worldOf(level, dice = () => 0) {
  const points = [];
  const shown = layoutOf(level).tiles;
  const world = new World(level, dice, {
    tileChanged: (cell, tile) => (shown[cell] = tile),
    pushed() {},
    scored: (won) => points.push(won),
  });
  const idle = (ticks) => Array.from({ length: ticks }, () => world.tick(null));
  const go = (...ways) => ways.forEach((way) => (world.tick(way), idle(20)));
  const row = () =>
    world.tiles
      .slice(0, 10)
      .map((tile) => '.o$#'[tile])
      .join('');
  return { world, points, shown, idle, go, row };
}

test('a pushed block slides until a rock, a block or the edge stops it', () => {
  for (const [before, after] of [
    ['Po...#...$', '....o#...$'],
    ['P$....o...', '.....$o...'],
    ['P$........', '.........$'],
  ]) {
    const { world, go, row } = corridor(before);
    go(RIGHT);
    expect([row(), world.penguin.cell]).toEqual([after, 0]);
  }
});

test('a block that cannot move is crushed, and only a coin scores', () => {
  const { world, go, row, points } = corridor('oP$#.....$');
  go(LEFT);
  expect([row(), points, world.coins]).toEqual(['..$#.....$', [], 2]);
  go(RIGHT);
  expect([row(), points, world.coins]).toEqual(['...#.....$', [100], 1]);
});

test('rocks and the edge hold', () => {
  const { world, go, row } = corridor('P#.......$');
  go(RIGHT, LEFT, UP, DOWN);
  expect([row(), world.penguin.cell]).toEqual(['.#.......$', 0]);
});

test('a sliding block crushes each flame in its way and shows the points, and the flames come back', () => {
  const { world, idle, points } = corridor('Po.F.F...$');
  world.tick(RIGHT);
  idle(9);
  expect([world.flames, points]).toEqual([[], [50, 50]]);
  expect(world.bonuses.map((bonus) => bonus.points)).toEqual([50, 50]);
  idle(80);
  expect([world.flames.length, world.bonuses]).toEqual([1, []]);
});

test('a flame chases the penguin down and burns it, but cannot pass ice', () => {
  const open = corridor('P....F...$', 8);
  open.idle(120);
  const walled = corridor('Po...F...$', 8);
  walled.idle(500);
  expect([open.world.isBurnt, walled.world.isBurnt]).toEqual([true, false]);
});

test('after a burn the penguin starts again, and the blocks stay', () => {
  const { world, go, idle, row } = corridor('oP.......F$', 8);
  go(LEFT, RIGHT);
  idle(100);
  expect(world.isBurnt).toBe(true);
  world.revive();
  expect([world.isBurnt, world.penguin.cell, world.flames, row()]).toEqual([false, 1, [], '..........']);
});

test('a level gives 500 points and a life, up to five', () => {
  const campaign = new Campaign();
  LEVELS.forEach(() => campaign.clearLevel());
  expect([campaign.score, campaign.lives, campaign.isWon]).toEqual([500 * LEVELS.length, 5, true]);
});

test('each level is harder than the one before, and no flame outruns the penguin', () => {
  const traits = LEVELS.map((level) => [level.cunning, level.flameSpeed, layoutOf(level).vents.length]);
  traits.slice(1).forEach(([cunning, speed, flames], i) => {
    expect([cunning > traits[i][0], speed >= traits[i][1], flames >= traits[i][2], speed < 16]).not.toContain(
      false,
    );
  });
});

function wayToCoin({ tiles, penguin }) {
  const firstWays = new Map([[penguin.cell, null]]);
  for (const [cell, first] of firstWays) {
    if (tiles[cell] === COIN) return first;
    for (const way of DIRECTIONS) {
      const next = neighbour(cell, way);
      if (next >= 0 && tiles[next] !== ROCK && !firstWays.has(next)) firstWays.set(next, first ?? way);
    }
  }
  return null;
}

test.each(LEVELS)('$name can be solved, whatever was pushed first', (level) => {
  expect(layoutOf(level).tiles).toHaveLength(CELLS);
  const property = fc.property(fc.array(fc.constantFrom(...DIRECTIONS), { maxLength: 60 }), (ways) => {
    const { world, go } = worldOf({ ...level, map: level.map.replaceAll('F', '.') });
    go(...ways);
    for (let moves = 0; world.coins > 0 && moves < 400; moves++) go(wayToCoin(world));
    expect(world.tiles).not.toContain(COIN);
    expect(world.coins).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 5, examples: [[[]]] });
});

test('in any play, no figure goes into a block, and the background follows the tiles', () => {
  const moves = fc.array(fc.constantFrom(...DIRECTIONS), { minLength: 150, maxLength: 150 });
  const property = fc.property(fc.constantFrom(...LEVELS), moves, (level, ways) => {
    let rolls = 0;
    const { world, shown } = worldOf(level, (bound) => (rolls += 37) % bound);
    const entered = new Set();
    for (const way of ways.flatMap((each) => Array(6).fill(each))) {
      world.tick(way);
      if (world.isBurnt) world.revive();
      for (const { target } of [world.penguin, ...world.flames]) entered.add(world.tiles[target]);
    }
    expect([...entered]).toEqual([EMPTY]);
    expect(shown).toEqual(world.tiles);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
