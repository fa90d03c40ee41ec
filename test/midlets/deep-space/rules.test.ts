import { describe, expect, test } from '@jest/globals';
import { SeededRandom } from '#kernel';
import { Controls } from '../../../midlets/deep-space/controls';
import { mothership, ufo } from '../../../midlets/deep-space/rules/enemies';
import { Game } from '../../../midlets/deep-space/rules/game';
import { SHIP_KINDS } from '../../../midlets/deep-space/rules/ship';
import { World } from '../../../midlets/deep-space/rules/world';

import { starAt } from '../../../midlets/deep-space/view/backdrops';

const SCREEN = { width: 240, height: 260 };
const IDLE = { dx: 0, dy: 0, fire: false, pointer: null };
const [DEEP_SPACE, ROYAL, HYPER, SPEED] = SHIP_KINDS;

function dice() {
  const random = new SeededRandom(1);
  return () => random.next();
}

const worldOf = (kind = DEEP_SPACE) => new World(SCREEN, kind, dice(), () => {});

function run(target, frames, intent = {}) {
  for (let n = 0; n < frames; n++) target.update({ ...IDLE, ...intent });
}

/** Puts an enemy where it stays. */
function park(world, kind, y, x = world.ship.x) {
  const enemy = world.addEnemy(kind, [{ x, y }]);
  enemy.launch(
    [
      { x, y },
      { x, y: y + 1 },
    ],
    1e-9,
  );
  return enemy;
}

function give(world, ...kinds) {
  for (const kind of kinds) {
    world.addItem(kind, world.ship.x);
    while (world.items.length > 0) run(world, 1);
  }
}

function volley(world) {
  run(world, 120);
  run(world, 1, { fire: true });
  return world.shots.active.map(({ bullet }) => bullet.look);
}

function startedGame(highScore = 0) {
  const game = new Game(SCREEN, highScore, dice(), () => {});
  game.press('fire');
  game.press('fire');
  return { game, campaign: game.campaign, world: game.campaign.world };
}

describe('ships', () => {
  test('Deep Space has every kind of weapon, but never the strongest form of one', () => {
    expect(new Set(DEEP_SPACE.weapons.map(({ bullet }) => bullet.look)).size).toBe(5);
    for (const { weapons } of [ROYAL, HYPER, SPEED]) expect(DEEP_SPACE.weapons).not.toContain(weapons.at(-1));
  });

  test('Royal is the slowest, and fires three when powered up; a double gun makes that two', () => {
    expect(ROYAL.speed).toBeLessThan(DEEP_SPACE.speed);
    const world = worldOf(ROYAL);
    expect(volley(world)).toEqual(['orb']);
    give(world, 'gun', 'gun', 'gun');
    expect(volley(world)).toEqual(['bigOrb', 'bigOrb', 'bigOrb']);
    give(world, 'doubleGun');
    expect(volley(world)).toEqual(['bigOrb', 'bigOrb']);
  });

  test("Hyper's waves grow as they fly, and with each power level", () => {
    const world = worldOf(HYPER);
    const widths = () => (
      volley(world),
      [0, 25].map((frames) => (run(world, frames), world.shots.active[0].halfWidth))
    );
    expect(widths()).toEqual([6, 11]);
    give(world, 'gun', 'gun');
    expect(widths()).toEqual([11, 18]);
  });

  test("Speed's shots spread, and get faster and weaker", () => {
    for (const [n, { bullet, barrels }] of SPEED.weapons.slice(1).entries()) {
      const before = SPEED.weapons[n];
      expect([
        bullet.speed > before.bullet.speed,
        bullet.power < before.bullet.power,
        barrels[0][1] < before.barrels[0][1],
      ]).toEqual([true, true, true]);
    }
  });

  test('a ship moves towards the pointer at its own speed', () => {
    const world = worldOf(SPEED);
    const { x, y } = world.ship;
    run(world, 10, { pointer: { x: x + 60, y: y - 80 } });
    expect([world.ship.x - x, world.ship.y - y]).toEqual([expect.closeTo(18), expect.closeTo(-24)]);
  });

  test('shots are used again', () => {
    const world = worldOf();
    const seen = new Set();
    for (let n = 0; n < 1000; n++) {
      run(world, 1, { fire: true });
      for (const shot of world.shots.active) seen.add(shot);
    }
    expect(seen.size).toBe(4);
  });
});

describe('fights', () => {
  test.each([
    ['green', 1],
    ['red', 2],
    ['ufo', 6],
  ])('a %s enemy takes %i laser hits', (kind, hits) => {
    const world = worldOf();
    park(world, kind, 100);
    let shots = 0;
    for (; world.enemies.length > 0; shots++) {
      run(world, 1, { fire: true });
      run(world, 50);
    }
    expect(shots).toBe(hits);
  });

  test('a crash costs a ship, a shield prevents that, and a life gives one', () => {
    const world = worldOf();
    give(world, 'life', 'shield');
    park(world, 'red', world.ship.y);
    run(world, 300);
    expect(world.ship.shipsLeft).toBe(4);
    park(world, 'red', world.ship.y);
    run(world, 1);
    expect(world.ship).toMatchObject({ shipsLeft: 3, alive: false });
    run(world, 60);
    expect(world.ship.alive && world.ship.shield > 0).toBe(true);
  });

  test("a UFO's aim hits a ship that stands still", () => {
    const world = worldOf();
    ufo(world, 0.2, 0.2);
    run(world, 300);
    expect(world.ship.shipsLeft).toBe(2);
  });

  test('a UFO stays until it is killed', () => {
    const world = worldOf();
    world.ship.shield = Infinity;
    const enemy = ufo(world, 0.2, 0.2);
    run(world, 10_000);
    expect([world.enemies, enemy.y]).toEqual([[enemy], 52]);
  });

  test('the mothership replaces only the UFOs that were killed', () => {
    const world = worldOf();
    world.ship.shield = Infinity;
    mothership(world);
    run(world, 400);
    const [, killed, ...others] = world.enemies;
    killed.life = 0;
    run(world, 3000);
    expect(world.enemies.slice(1)).toEqual([...others, expect.objectContaining({ kind: 'ufo', life: 34 })]);
  });

  test('the mothership shoots flames and summons three UFOs', () => {
    const world = worldOf();
    mothership(world);
    run(world, 151);
    expect(world.missiles.active.map(({ kind }) => kind)).toEqual(['flame', 'flame', 'flame']);
    run(world, 150);
    expect(world.enemies.map(({ kind }) => kind)).toEqual(['mothership', 'ufo', 'ufo', 'ufo']);
  });
});

describe('the game', () => {
  test('time ends two levels, and only the death of the mothership the third', () => {
    const { game, campaign, world } = startedGame();
    world.ship.shield = Infinity;
    const levels = [70, 10, 75, 300].map((time) => (run(game, time * 50), campaign.level));
    expect([levels, game.phase]).toEqual([[0, 1, 2, 2], 'play']);
    world.enemies[0].life = 1;
    while (game.phase === 'play') run(game, 1, { fire: true });
    expect(game.phase).toBe('won');
    const { score } = world;
    give(world, 'gun');
    expect(world.score).toBe(score);
  });

  test('the third crash ends it, and the title returns after four seconds', () => {
    const { game, world } = startedGame(10);
    while (game.phase === 'play') {
      park(world, 'green', world.ship.y);
      run(game, 1);
    }
    expect([game.phase, world.ship.shipsLeft, game.highScore]).toEqual(['over', 0, world.score]);
    expect([199, 1].map((frames) => (run(game, frames), game.phase))).toEqual(['over', 'title']);
  });

  test('the menu freezes play, starts a new game and quits', () => {
    const { game, world } = startedGame();
    game.press('menu');
    run(game, 10);
    expect(world.frame).toBe(0);
    for (const button of ['down', 'fire']) game.press(button);
    expect([game.phase, game.menu]).toEqual(['choice', null]);
    for (const button of ['menu', 'up', 'fire']) game.press(button);
    expect(game.quit).toBe(true);
  });

  test('cheat codes work, and forfeit the high score', () => {
    const { game, campaign, world } = startedGame();
    for (const digit of '71199337713799090') game.typeDigit(digit);
    run(game, 200);
    expect([world.ship.shipsLeft, world.ship.powerLevel, world.ship.shield, campaign.level]).toEqual([
      4, 1, 2800, 1,
    ]);
    expect([world.score, game.highScore]).toEqual([1000, 0]);
  });
});

test('keys are flags: a short press counts once, and a button is held while any of its keys is', () => {
  const controls = new Controls();
  for (const code of [-3, 52]) controls.keyDown(code, 'left');
  controls.keyDown(-5, 'fire');
  for (const code of [-5, 52]) controls.keyUp(code);
  expect([controls.read(), controls.read()]).toMatchObject([
    { dx: -1, fire: true },
    { dx: -1, fire: false },
  ]);
});

test('a tap steers without firing until a key steers, and a pointer that is held also fires', () => {
  const controls = new Controls();
  const place = { x: 10, y: 20 };
  const fires = (frames) => Array.from({ length: frames }, () => controls.read().fire).includes(true);
  controls.pointerDown(place);
  expect(fires(8)).toBe(false);
  controls.pointerUp();
  expect([fires(50), controls.read().pointer]).toEqual([false, place]);
  controls.keyDown(-3, 'left');
  expect(controls.read().pointer).toBeNull();
  controls.pointerDown(place);
  expect(fires(12)).toBe(true);
});

test('a star falls straight, and comes back at another place each time', () => {
  const columns = (star) =>
    Array.from({ length: 104 }, (_, n) => Math.floor(starAt(star, n * 100, SCREEN).x));
  // The slowest stars cross this screen in 1,040 frames.
  for (const star of [0, 3, 6]) expect(new Set(columns(star)).size).toBeGreaterThanOrEqual(9);
  expect(new Set(columns(0)).size).toBeLessThanOrEqual(11);
});
