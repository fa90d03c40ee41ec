import { LEVELS } from './levels';
import type { Enemy } from './things';
import { seconds } from './time';
import type { World } from './world';

const LEVEL_POINTS = 1000;
const POINTS_A_SHIP_LEFT = 2000;
const BREAK_BETWEEN_LEVELS = seconds(2.5);
const FINALE_BLASTS = 24;
const FRAMES_BETWEEN_BLASTS = 5;

/** Leads a world through the three levels. */
export class Campaign {
  /** An index into `LEVELS`. */
  level = 0;
  levelStart = 0;
  state: 'fighting' | 'cleared' | 'won' = 'fighting';

  constructor(readonly world: World) {
    world.onKill = (enemy) => {
      if (enemy.kind === 'mothership') world.after(0, () => this.#finale(enemy));
    };
    this.begin(0);
  }

  begin(level: number): void {
    const { world } = this;
    const { script, length } = LEVELS[level];
    this.level = level;
    this.levelStart = world.frame;
    this.state = 'fighting';
    for (const [time, ...waves] of script)
      for (const wave of waves) world.after(seconds(time), () => wave(world));
    if (length !== undefined) world.after(seconds(length), () => this.endLevel());
  }

  /** Does nothing in the last level. */
  endLevel(): void {
    if (this.state !== 'fighting' || this.level === LEVELS.length - 1) return;
    this.#clear();
    this.world.after(BREAK_BETWEEN_LEVELS, () => this.begin(this.level + 1));
  }

  #clear(): void {
    const { world } = this;
    this.state = 'cleared';
    world.award(LEVEL_POINTS);
    world.events.clear();
    world.clearSky();
    // Its return was in the queue.
    if (!world.ship.alive && world.ship.shipsLeft > 0) world.ship.arrive();
  }

  #finale({ x, y, halfWidth, halfHeight }: Enemy): void {
    const { world } = this;
    const within = (half: number): number => (world.dice() * 2 - 1) * half;
    this.#clear();
    world.cue('crash');
    for (let n = 0; n < FINALE_BLASTS; n++) {
      world.after(n * FRAMES_BETWEEN_BLASTS, () => {
        world.addBlast('explosion', { x: x + within(halfWidth), y: y + within(halfHeight) });
        if (n % 4 === 0) world.cue('explosion');
      });
    }
    world.after(FINALE_BLASTS * FRAMES_BETWEEN_BLASTS + seconds(0.5), () => {
      world.award(world.ship.shipsLeft * POINTS_A_SHIP_LEFT);
      this.state = 'won';
    });
  }
}
