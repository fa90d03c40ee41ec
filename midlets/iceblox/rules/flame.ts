import { DIRECTIONS, type Direction, EMPTY, type Tile, distance, neighbour } from './field';
import type { Level } from './levels';
import { Mover } from './mover';

/** A new flame is a harmless spark for this long. */
export const KINDLING_TICKS = 25;

/** Gives a whole number from 0 up to, but not including, `bound`. */
export type Dice = (bound: number) => number;

export class Flame extends Mover {
  kindling = KINDLING_TICKS;

  /** One tick of the chase. A flame turns back only in a dead end, so it can be led round a block. */
  chase(prey: number, tiles: readonly Tile[], level: Level, dice: Dice): void {
    if (this.kindling > 0) {
      this.kindling--;
      return;
    }
    if (!this.isMoving) {
      const open = DIRECTIONS.filter((way) => tiles[neighbour(this.cell, way)] === EMPTY);
      if (open.length === 0) return;
      const ways = open.length === 1 ? open : open.filter((way) => way !== (this.direction ^ 2));
      const way = dice(100) < level.cunning ? this.#nearest(ways, prey) : ways[dice(ways.length)];
      this.head(way, neighbour(this.cell, way));
    }
    this.advance(level.flameSpeed);
  }

  #nearest(ways: readonly Direction[], prey: number): Direction {
    const gaps = ways.map((way) => distance(neighbour(this.cell, way), prey));
    return ways[gaps.indexOf(Math.min(...gaps))];
  }
}
