import { greenAlien, mothership, redAlien, ufo, wanderingAlien } from './enemies';
import type { ItemKind } from './things';
import { seconds } from './time';
import type { World } from './world';

/** Puts things in the world, now or through its queue. */
type Wave = (world: World) => void;

export interface Level {
  readonly name: string;
  /** Each wave with its time in seconds. */
  readonly script: readonly (readonly [time: number, ...waves: Wave[]])[];
  /** In seconds. The last level has none: it ends when the mothership dies. */
  readonly length?: number;
}

/** One enemy at each place across the screen, `gap` seconds apart. */
const row =
  (enemy: (world: World, x: number) => void) =>
  (gap: number, ...places: number[]): Wave =>
  (world) =>
    places.forEach((x, n) => world.after(seconds(n * gap), () => enemy(world, x)));

const greens = row(greenAlien);
const wanderers = row(wanderingAlien);
const reds = row(redAlien);
const saucer =
  (x: number, y: number): Wave =>
  (world) =>
    ufo(world, x, y);
const item =
  (kind: ItemKind, x: number): Wave =>
  (world) =>
    world.addItem(kind, x * world.screen.width);
const alarm: Wave = (world) => world.cue('alarm');

export const LEVELS: readonly Level[] = [
  {
    name: 'Star Field',
    length: 72,
    script: [
      [2, greens(0.6, 0.3, 0.3, 0.3, 0.3)],
      [6, greens(0.6, 0.7, 0.7, 0.7, 0.7)],
      [10, greens(0, 0.2, 0.4, 0.6, 0.8), item('gun', 0.5)],
      [15, reds(1, 0.2, 0.8, 0.5)],
      [18, greens(0.4, 0.15, 0.3, 0.45, 0.6, 0.75, 0.85)],
      [23, saucer(0.15, 0.2), greens(1, 0.5, 0.5, 0.5)],
      [28, reds(0.5, 0.9, 0.7, 0.5, 0.3), item('shield', 0.2)],
      [33, greens(0.6, 0.2, 0.2, 0.2, 0.2), greens(0.6, 0.8, 0.8, 0.8, 0.8)],
      [38, reds(0, 0.35, 0.65), item('doubleGun', 0.75)],
      [41, saucer(0.85, 0.25), greens(0.4, 0.85, 0.7, 0.55, 0.4, 0.25, 0.15)],
      [47, reds(0.4, 0.1, 0.9, 0.3, 0.7, 0.5)],
      [51, greens(0, 0.15, 0.38, 0.62, 0.85), item('gun', 0.3)],
      [53, greens(0, 0.25, 0.5, 0.75)],
      [57, saucer(0.15, 0.18), saucer(0.85, 0.3), reds(1.5, 0.5, 0.2, 0.8)],
      [62, greens(0.3, 0.5, 0.35, 0.65, 0.2, 0.8)],
    ],
  },
  {
    name: 'Cloud World',
    length: 76,
    script: [
      [3, wanderers(0.5, 0.2, 0.8, 0.4, 0.6)],
      [8, reds(0.4, 0.1, 0.3, 0.5, 0.7, 0.9), item('life', 0.6)],
      [12, wanderers(0.3, 0.1, 0.3, 0.5, 0.7, 0.9), saucer(0.15, 0.2)],
      [19, reds(0, 0.2, 0.5, 0.8), item('gun', 0.35)],
      [21, reds(0, 0.35, 0.65)],
      [24, saucer(0.85, 0.18), saucer(0.15, 0.3), wanderers(1, 0.5, 0.5, 0.5)],
      [32, wanderers(0.2, 0.1, 0.9, 0.2, 0.8, 0.3, 0.7, 0.5), item('shield', 0.8)],
      [38, reds(0.35, 0.9, 0.75, 0.6, 0.45, 0.3, 0.15)],
      [42, reds(0.35, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85), item('doubleGun', 0.2)],
      [46, saucer(0.15, 0.22), wanderers(0.6, 0.9, 0.7, 0.5, 0.3, 0.1)],
      [53, reds(0.8, 0.5, 0.2, 0.8, 0.4, 0.6), item('gun', 0.7)],
      [59, saucer(0.15, 0.16), saucer(0.85, 0.26), saucer(0.3, 0.36)],
      [64, wanderers(0.3, 0.2, 0.4, 0.6, 0.8), reds(1.2, 0.15, 0.85, 0.5)],
    ],
  },
  {
    name: 'The Hive',
    script: [
      [3, reds(0.3, 0.5, 0.35, 0.65, 0.2, 0.8), item('gun', 0.5)],
      [7, greens(0.5, 0.2, 0.2, 0.2, 0.2), greens(0.5, 0.8, 0.8, 0.8, 0.8), saucer(0.4, 0.2)],
      [13, reds(0, 0.1, 0.3, 0.7, 0.9)],
      [15, reds(0, 0.4, 0.6), saucer(0.85, 0.28), item('life', 0.25)],
      [20, greens(0, 0.15, 0.38, 0.62, 0.85), reds(0.7, 0.25, 0.75, 0.5, 0.1, 0.9)],
      [26, saucer(0.15, 0.16), saucer(0.85, 0.26), saucer(0.3, 0.36), item('shield', 0.6)],
      [34, reds(0.3, 0.1, 0.9, 0.25, 0.75, 0.4, 0.6), greens(0.5, 0.5, 0.5, 0.5, 0.5)],
      [40, greens(0.25, 0.15, 0.3, 0.45, 0.6, 0.75, 0.85, 0.7, 0.55, 0.4, 0.25), item('gun', 0.8)],
      [49, alarm],
      [51, mothership],
      [66, item('doubleGun', 0.15)],
      [80, item('shield', 0.85)],
      [95, item('gun', 0.5)],
    ],
  },
];
