import { UNIT } from './court';

export const POWERS = ['wide', 'slow', 'split', 'fire', 'life'] as const;
export type Power = (typeof POWERS)[number];

/** What a broken brick may drop, each as often as it is listed. */
export const DROPS: readonly Power[] = [
  'wide',
  'wide',
  'slow',
  'slow',
  'split',
  'split',
  'split',
  'fire',
  'fire',
  'life',
];
export const BRICKS_A_DROP = 5;
export const CAPSULE_REACH = 5 * UNIT;
/** In cycles: a capsule's fall through the whole court, and how long powers last. */
export const FALL_TIME = 100;
export const WIDE_TIME = 450;
export const FIRE_TIME = 180;

/** A power-up on its way down. */
export interface Capsule {
  readonly power: Power;
  readonly x: number;
  y: number;
}
