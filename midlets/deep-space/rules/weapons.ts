export type BulletLook = 'laser' | 'needle' | 'orb' | 'bigOrb' | 'wave';

export interface Bullet {
  readonly look: BulletLook;
  /** The life that it takes from an enemy. */
  readonly power: number;
  /** In pixels a frame. */
  readonly speed: number;
  /** For a wave, the index of its first width in `WAVE_HALF_WIDTHS`. */
  readonly size: number;
}

/** Where a bullet leaves the ship, and how far it drifts sideways for each pixel upwards. */
export type Barrel = readonly [offset: number, slant: number];

export interface Weapon {
  readonly bullet: Bullet;
  readonly barrels: readonly Barrel[];
  /** Frames between shots. */
  readonly reload: number;
}

export const WAVE_HALF_WIDTHS = [6, 8, 11, 14, 18];

const SINGLE: Barrel[] = [[0, 0]];
const PAIR: Barrel[] = [
  [-3, -0.06],
  [3, 0.06],
];
const FAN: Barrel[] = [
  [-5, -0.2],
  [0, 0],
  [5, 0.2],
];
/** The double gun's pattern, which replaces the weapon's own. */
export const DOUBLE_GUN: readonly Barrel[] = [
  [-6, 0],
  [6, 0],
];

function weapon(
  look: BulletLook,
  power: number,
  speed: number,
  barrels: Barrel[],
  reload: number,
  size = 0,
): Weapon {
  return { bullet: { look, power, speed, size }, barrels, reload };
}

export const LASER = weapon('laser', 6, 6, SINGLE, 11);
export const ORBS = [
  weapon('orb', 12, 3, SINGLE, 19),
  weapon('bigOrb', 20, 3, SINGLE, 19),
  weapon('bigOrb', 20, 3, FAN, 27),
];
export const WAVES = [
  weapon('wave', 8, 4.5, SINGLE, 15, 0),
  weapon('wave', 12, 4.5, SINGLE, 15, 1),
  weapon('wave', 18, 4.5, SINGLE, 14, 2),
];
export const NEEDLES = [
  weapon('needle', 4, 7, SINGLE, 7),
  weapon('needle', 3, 8.5, PAIR, 6),
  weapon('needle', 2, 10, FAN, 4),
];
