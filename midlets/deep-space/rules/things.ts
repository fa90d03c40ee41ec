import type { Body } from './geometry';
import { Flier } from './paths';
import { type Bullet, LASER, WAVE_HALF_WIDTHS } from './weapons';

/** Speeds are in pixels a frame. `life` is never shown. */
export const ENEMY_KINDS = {
  green: { life: 1, speed: 0.8, points: 50, halfWidth: 8, halfHeight: 7 },
  red: { life: 11, speed: 1.9, points: 120, halfWidth: 7, halfHeight: 8 },
  ufo: { life: 34, speed: 1, points: 300, halfWidth: 11, halfHeight: 6 },
  mothership: { life: 1700, speed: 0.5, points: 10_000, halfWidth: 31, halfHeight: 15 },
} as const;

export const MISSILE_KINDS = {
  plasma: { speed: 1.5, radius: 2 },
  flame: { speed: 1.35, radius: 4 },
} as const;

export const ITEM_KINDS = ['gun', 'doubleGun', 'life', 'shield'] as const;

export type EnemyKind = keyof typeof ENEMY_KINDS;
export type MissileKind = keyof typeof MISSILE_KINDS;
export type ItemKind = (typeof ITEM_KINDS)[number];

const HALF_WIDTHS = { laser: 3, needle: 2, orb: 4, bigOrb: 5 };
const FRAMES_A_WAVE_SIZE = 9;
const WAVE_GROWTH = 2;
const ITEM_REACH = 10;

export class Enemy extends Flier implements Body {
  readonly halfWidth: number;
  readonly halfHeight: number;
  /** 0 once it is dead or has flown away. */
  life: number;
  /** The frame in which it was last hit. */
  hitAt = -Infinity;

  constructor(readonly kind: EnemyKind) {
    super();
    ({ halfWidth: this.halfWidth, halfHeight: this.halfHeight, life: this.life } = ENEMY_KINDS[kind]);
  }
}

/** An enemy's shot. */
export class Missile extends Flier implements Body {
  kind: MissileKind = 'plasma';
  halfWidth = 0;
  halfHeight = 0;
}

export class Item extends Flier implements Body {
  readonly halfWidth = ITEM_REACH;
  readonly halfHeight = ITEM_REACH;

  constructor(readonly kind: ItemKind) {
    super();
  }
}

/** The player's shot. */
export class Shot implements Body {
  x = 0;
  y = 0;
  slant = 0;
  age = 0;
  bullet: Bullet = LASER.bullet;
  halfWidth = 0;
  readonly halfHeight = 5;

  /** The index of a wave's present width. */
  get size(): number {
    return this.bullet.size + Math.min(WAVE_GROWTH, Math.floor(this.age / FRAMES_A_WAVE_SIZE));
  }

  fly(pace: number): void {
    const { look, speed } = this.bullet;
    this.age++;
    this.x += this.slant * speed * pace;
    this.y -= speed * pace;
    this.halfWidth = look === 'wave' ? WAVE_HALF_WIDTHS[this.size] : HALF_WIDTHS[look];
  }
}

export const BLAST_FRAMES = { spark: 8, explosion: 24 } as const;

/** An explosion or a spark. It harms nothing. */
export class Blast {
  kind: keyof typeof BLAST_FRAMES = 'spark';
  x = 0;
  y = 0;
  age = 0;
}
