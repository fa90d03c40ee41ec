import { type Body, type Point, type Size, clamp, moveTowards } from './geometry';
import { seconds } from './time';
import { type Barrel, DOUBLE_GUN, LASER, NEEDLES, ORBS, WAVES, type Weapon } from './weapons';

export interface ShipKind {
  readonly name: string;
  readonly motto: readonly string[];
  /** In pixels a frame. */
  readonly speed: number;
  /** Half the size of the part that can be hit. */
  readonly radius: number;
  /** One for each power level. */
  readonly weapons: readonly Weapon[];
}

export const SHIP_KINDS: readonly ShipKind[] = [
  {
    name: 'Deep Space',
    motto: ['All-rounder', 'Many weapons'],
    speed: 2.2,
    radius: 5,
    weapons: [LASER, ORBS[0], WAVES[1], NEEDLES[1], ORBS[1]],
  },
  { name: 'Royal', motto: ['Slow and strong', 'Up to 3 orbs'], speed: 1.6, radius: 6, weapons: ORBS },
  { name: 'Hyper', motto: ['Wide waves', 'that grow'], speed: 2.2, radius: 5, weapons: WAVES },
  { name: 'Speed', motto: ['Small and fast', 'Rapid fire'], speed: 3, radius: 3, weapons: NEEDLES },
];

export const FIRST_SHIPS = 3;
export const MAX_SHIPS = 9;
export const SHIELD_TIME = seconds(6);
const ARRIVAL_SHIELD_TIME = seconds(2.5);
/** How near its centre may come to the sides, and to the texts at the top and the bottom. */
const SIDE_MARGIN = 9;
const END_MARGIN = 26;
const DIAGONAL = Math.SQRT1_2;

/** What the player wants in this frame. */
export interface Intent {
  /** -1, 0 or 1. */
  readonly dx: number;
  readonly dy: number;
  readonly fire: boolean;
  /** The place that the pointer last showed, until a key steers. */
  readonly pointer: Point | null;
}

export class Ship implements Body {
  x = 0;
  y = 0;
  readonly halfWidth: number;
  readonly halfHeight: number;
  shipsLeft = FIRST_SHIPS;
  alive = true;
  powerLevel = 0;
  doubleGun = false;
  /** Frames of immunity that are left. */
  shield = 0;
  #reloading = 0;

  constructor(
    readonly kind: ShipKind,
    private readonly screen: Size,
    private readonly pace: number,
  ) {
    this.halfWidth = this.halfHeight = kind.radius;
    this.arrive();
    this.shield = 0;
  }

  get weapon(): Weapon {
    return this.kind.weapons[this.powerLevel];
  }

  get barrels(): readonly Barrel[] {
    return this.doubleGun ? DOUBLE_GUN : this.weapon.barrels;
  }

  /** Moves one frame on. Returns whether it fires. */
  update({ dx, dy, fire, pointer }: Intent): boolean {
    const speed = this.kind.speed * this.pace;
    if (pointer) moveTowards(this, pointer, speed);
    else {
      const step = dx !== 0 && dy !== 0 ? speed * DIAGONAL : speed;
      this.x += dx * step;
      this.y += dy * step;
    }
    this.x = clamp(this.x, SIDE_MARGIN, this.screen.width - SIDE_MARGIN);
    this.y = clamp(this.y, END_MARGIN, this.screen.height - END_MARGIN);
    if (this.shield > 0) this.shield--;
    if (--this.#reloading > 0 || !fire) return false;
    this.#reloading = this.weapon.reload;
    return true;
  }

  /** The next level brings its own pattern back. At the top level, a double gun stays unless it fires fewer. */
  powerUp(): void {
    const atTop = this.powerLevel === this.kind.weapons.length - 1;
    if (!atTop) this.powerLevel++;
    if (!atTop || this.weapon.barrels.length > DOUBLE_GUN.length) this.doubleGun = false;
  }

  addShip(): void {
    this.shipsLeft = Math.min(MAX_SHIPS, this.shipsLeft + 1);
  }

  destroy(): void {
    this.alive = false;
    this.shipsLeft--;
    this.doubleGun = false;
    this.powerLevel = Math.max(0, this.powerLevel - 1);
  }

  arrive(): void {
    this.x = this.screen.width / 2;
    this.y = this.screen.height - END_MARGIN;
    this.alive = true;
    this.shield = ARRIVAL_SHIELD_TIME;
  }
}
