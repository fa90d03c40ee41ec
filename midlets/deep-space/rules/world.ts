import { EventQueue } from './event-queue';
import { type Dice, type Point, type Size, touches } from './geometry';
import { type Path, straight } from './paths';
import { Pool } from './pool';
import { type Intent, SHIELD_TIME, Ship, type ShipKind } from './ship';
import {
  BLAST_FRAMES,
  Blast,
  ENEMY_KINDS,
  Enemy,
  type EnemyKind,
  Item,
  type ItemKind,
  MISSILE_KINDS,
  Missile,
  type MissileKind,
  Shot,
} from './things';
import { seconds } from './time';

/** Speeds are as written on a screen this high, and in proportion on others. */
const STANDARD_HEIGHT = 260;
const ITEM_SPEED = 0.7;
const ITEM_POINTS = 100;
const RESPAWN_TIME = seconds(1.2);
/** What an enemy loses by flying into the ship. */
const RAMMING_POWER = 40;
/** Things appear and vanish this far outside the screen. */
export const OFF_SCREEN = 12;

/** Something that can be heard. */
export type Cue = 'shot' | 'hit' | 'explosion' | 'crash' | 'item' | 'plasma' | 'flame' | 'alarm' | 'select';

/** Everything that flies in one game, and what happens when two things meet. */
export class World {
  readonly ship: Ship;
  readonly pace: number;
  readonly events = new EventQueue();
  readonly shots = new Pool(() => new Shot());
  readonly missiles = new Pool(() => new Missile());
  readonly blasts = new Pool(() => new Blast());
  enemies: Enemy[] = [];
  items: Item[] = [];
  frame = 0;
  score = 0;
  /** Things still fly behind the last banner, but the score on it is final. */
  isScoreFinal = false;
  onKill: (enemy: Enemy) => void = () => {};

  constructor(
    readonly screen: Size,
    kind: ShipKind,
    readonly dice: Dice,
    readonly cue: (cue: Cue) => void,
  ) {
    this.pace = screen.height / STANDARD_HEIGHT;
    this.ship = new Ship(kind, screen, this.pace);
  }

  after(frames: number, action: () => void): void {
    this.events.add(this.frame + frames, action);
  }

  award(points: number): void {
    if (!this.isScoreFinal) this.score += points;
  }

  addEnemy(kind: EnemyKind, path: Path): Enemy {
    const enemy = new Enemy(kind);
    enemy.launch(path, ENEMY_KINDS[kind].speed * this.pace);
    this.enemies.push(enemy);
    return enemy;
  }

  addMissile(kind: MissileKind, path: Path): void {
    const missile = this.missiles.take();
    missile.kind = kind;
    missile.halfWidth = missile.halfHeight = MISSILE_KINDS[kind].radius;
    missile.launch(path, MISSILE_KINDS[kind].speed * this.pace);
  }

  addItem(kind: ItemKind, x: number): void {
    const item = new Item(kind);
    item.launch(
      straight({ x, y: -OFF_SCREEN }, { x, y: this.screen.height + OFF_SCREEN }),
      ITEM_SPEED * this.pace,
    );
    this.items.push(item);
  }

  addBlast(kind: Blast['kind'], { x, y }: Point): void {
    Object.assign(this.blasts.take(), { kind, x, y, age: 0 });
  }

  /** Blows up every enemy and its shots, for no points. */
  clearSky(): void {
    for (const enemy of this.enemies) {
      enemy.life = 0;
      this.addBlast('explosion', enemy);
    }
    this.enemies = [];
    this.missiles.update(() => false);
  }

  update(intent: Intent): void {
    this.events.runUntil(++this.frame);
    if (this.ship.alive && this.ship.update(intent)) this.#fire();
    this.shots.update((shot) => this.#updateShot(shot));
    this.enemies = this.enemies.filter((enemy) => this.#updateEnemy(enemy));
    this.missiles.update((missile) => missile.fly() && !this.#strikesShip(missile));
    this.items = this.items.filter((item) => item.fly() && !this.#collects(item));
    this.blasts.update((blast) => ++blast.age < BLAST_FRAMES[blast.kind]);
  }

  #fire(): void {
    const { x, y, barrels, weapon } = this.ship;
    for (const [offset, slant] of barrels) {
      Object.assign(this.shots.take(), {
        x: x + offset,
        y: y - this.ship.halfHeight,
        slant,
        age: 0,
        bullet: weapon.bullet,
      });
    }
    this.cue('shot');
  }

  #updateShot(shot: Shot): boolean {
    shot.fly(this.pace);
    for (const enemy of this.enemies) {
      if (enemy.life === 0 || !touches(shot, enemy)) continue;
      this.#damage(enemy, shot.bullet.power);
      if (enemy.life > 0) this.addBlast('spark', shot);
      return false;
    }
    return shot.y > 0;
  }

  #updateEnemy(enemy: Enemy): boolean {
    if (!enemy.fly()) enemy.life = 0;
    if (enemy.life > 0 && this.#strikesShip(enemy) && enemy.kind !== 'mothership')
      this.#damage(enemy, RAMMING_POWER);
    return enemy.life > 0;
  }

  #damage(enemy: Enemy, power: number): void {
    enemy.life = Math.max(0, enemy.life - power);
    enemy.hitAt = this.frame;
    this.cue(enemy.life > 0 ? 'hit' : 'explosion');
    if (enemy.life > 0) return;
    this.award(ENEMY_KINDS[enemy.kind].points);
    this.addBlast('explosion', enemy);
    this.onKill(enemy);
  }

  #strikesShip(thing: Enemy | Missile): boolean {
    const { ship } = this;
    if (!ship.alive || !touches(thing, ship)) return false;
    if (ship.shield > 0) return true;
    ship.destroy();
    this.addBlast('explosion', ship);
    this.cue('crash');
    if (ship.shipsLeft > 0) this.after(RESPAWN_TIME, () => ship.arrive());
    return true;
  }

  #collects(item: Item): boolean {
    const { ship } = this;
    if (!ship.alive || !touches(item, ship)) return false;
    if (item.kind === 'gun') ship.powerUp();
    if (item.kind === 'doubleGun') ship.doubleGun = true;
    if (item.kind === 'life') ship.addShip();
    if (item.kind === 'shield') ship.shield = Math.max(ship.shield, SHIELD_TIME);
    this.award(ITEM_POINTS);
    this.cue('item');
    return true;
  }
}
