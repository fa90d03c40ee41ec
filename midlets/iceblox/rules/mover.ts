import { ACROSS, DOWN, DOWNWARD, type Direction, columnOf, rowOf } from './field';

/** The side of a cell. Positions and speeds are in these units, which are quarters of a pixel. */
export const CELL = 64;
/** Figures touch when their corners are closer than this both ways. */
const TOUCH = 44;

/** Something that goes from cell to cell. */
export class Mover {
  /** The cell that it last stood on, and the one that it is going to. They are equal when it stands. */
  cell: number;
  target: number;
  direction: Direction = DOWN;
  x: number;
  y: number;
  #left = 0;

  constructor(cell: number) {
    this.cell = this.target = cell;
    this.x = columnOf(cell) * CELL;
    this.y = rowOf(cell) * CELL;
  }

  get isMoving(): boolean {
    return this.#left > 0;
  }

  head(direction: Direction, target: number): void {
    this.direction = direction;
    this.target = target;
    this.#left = CELL;
  }

  advance(speed: number): void {
    const step = Math.min(speed, this.#left);
    this.x += ACROSS[this.direction] * step;
    this.y += DOWNWARD[this.direction] * step;
    this.#left -= step;
    if (this.#left === 0) this.cell = this.target;
  }

  touches(other: Mover): boolean {
    return Math.abs(this.x - other.x) < TOUCH && Math.abs(this.y - other.y) < TOUCH;
  }
}
