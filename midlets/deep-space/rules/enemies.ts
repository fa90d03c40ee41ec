// How each enemy enters and what it does. Places are fractions of the screen, so a level fits every handset.
import type { Point } from './geometry';
import { aimed, joined, oscillating, randomPoints, straight, zigzag } from './paths';
import type { Enemy } from './things';
import { seconds } from './time';
import { OFF_SCREEN, type World } from './world';

const ZIGZAG_SEGMENTS = 7;
const ZIGZAG_WIDTH = 0.09;
const UFO_RELOAD = seconds(1.9);
const MOTHERSHIP_ARRIVAL = seconds(3);
const FLAME_RELOAD = seconds(1.8);
const SUMMONING_PERIOD = seconds(15);
/** How far to each side of the player the outer flames are aimed. */
const FLAME_SPREAD = 0.3;
/** Where the mothership's three UFOs begin their patrols. It replaces only those that have been killed. */
const ESCORT_POSTS = [
  { x: 0.12, y: 0.34 },
  { x: 0.88, y: 0.41 },
  { x: 0.4, y: 0.48 },
];

const place = ({ screen }: World, x: number, y: number): Point => ({
  x: x * screen.width,
  y: y * screen.height,
});
const above = (world: World, x: number): Point => ({ x: x * world.screen.width, y: -OFF_SCREEN });
const below = (world: World, x: number): Point => ({
  x: x * world.screen.width,
  y: world.screen.height + OFF_SCREEN,
});

/** An enemy puts its next deed in the level's queue for as long as it lives. */
function repeatWhileAlive(world: World, enemy: Enemy, delay: number, period: number, deed: () => void): void {
  const act = (): void => {
    if (enemy.life === 0) return;
    deed();
    world.after(period, act);
  };
  world.after(delay, act);
}

export function greenAlien(world: World, x: number): void {
  const offset = (x < 0.5 ? 1 : -1) * ZIGZAG_WIDTH * world.screen.width;
  world.addEnemy('green', zigzag(above(world, x), below(world, x), ZIGZAG_SEGMENTS, offset));
}

export function wanderingAlien(world: World, x: number): void {
  world.addEnemy(
    'green',
    randomPoints(above(world, x), place(world, 0.08, 0.12), place(world, 0.92, 0.7), world.dice),
  );
}

export function redAlien(world: World, x: number): void {
  world.addEnemy('red', straight(above(world, x), below(world, x)));
}

/** Flies from `x` to the other side and back at the height `y`, until it is killed. */
export function ufo(world: World, x: number, y: number, from = above(world, x)): Enemy {
  const patrol = oscillating(place(world, x, y), place(world, x < 0.5 ? 0.88 : 0.12, y));
  const enemy = world.addEnemy('ufo', joined([from], patrol));
  repeatWhileAlive(world, enemy, UFO_RELOAD * (0.5 + world.dice()), UFO_RELOAD, () => {
    if (!world.ship.alive || enemy.y < 0) return;
    world.addMissile('plasma', aimed({ x: enemy.x, y: enemy.y }, world.ship, world.screen));
    world.cue('plasma');
  });
  return enemy;
}

export function mothership(world: World): void {
  const start = { x: world.screen.width / 2, y: -2 * OFF_SCREEN };
  const patrol = oscillating(place(world, 0.25, 0.23), place(world, 0.75, 0.23));
  const enemy = world.addEnemy('mothership', joined([start, place(world, 0.5, 0.23)], patrol));
  repeatWhileAlive(world, enemy, MOTHERSHIP_ARRIVAL, FLAME_RELOAD, () => {
    const { ship, screen } = world;
    if (!ship.alive) return;
    const mouth = { x: enemy.x, y: enemy.y + enemy.halfHeight };
    for (const side of [-1, 0, 1]) {
      world.addMissile(
        'flame',
        aimed(mouth, { x: ship.x + side * FLAME_SPREAD * screen.width, y: ship.y }, screen),
      );
    }
    world.cue('flame');
  });
  const escorts: (Enemy | undefined)[] = [];
  repeatWhileAlive(world, enemy, 2 * MOTHERSHIP_ARRIVAL, SUMMONING_PERIOD, () => {
    ESCORT_POSTS.forEach(({ x, y }, post) => {
      if (!escorts[post]?.life) escorts[post] = ufo(world, x, y, { x: enemy.x, y: enemy.y });
    });
  });
}
