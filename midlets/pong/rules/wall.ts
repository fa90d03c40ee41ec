import { BALL_RADIUS, type Ball } from './ball';
import { BRICKS_TOP, BRICK_HEIGHT, BRICK_WIDTH, COLUMNS } from './court';

/** The kinds of brick. A hit turns a 3 into a 2 and a 2 into a 1, and breaks any other. */
export const BRICK_KINDS = 'roycbp123';
export const NONE = -1;
const WEAKEST_METAL = BRICK_KINDS.indexOf('1');

export const leftOf = (cell: number): number => (cell % COLUMNS) * BRICK_WIDTH;
export const topOf = (cell: number): number => BRICKS_TOP + ((cell / COLUMNS) | 0) * BRICK_HEIGHT;

/** The bricks of a level. */
export class Wall {
  /** Row by row, an index into `BRICK_KINDS` or `NONE`. */
  readonly cells: Int8Array;
  standing = 0;
  private readonly bottom: number;

  constructor(rows: readonly string[]) {
    this.cells = new Int8Array(rows.length * COLUMNS);
    this.bottom = BRICKS_TOP + rows.length * BRICK_HEIGHT;
    const letters = rows.join('');
    for (let cell = 0; cell < letters.length; cell++) {
      this.cells[cell] = BRICK_KINDS.indexOf(letters[cell]);
      if (this.cells[cell] !== NONE) this.standing++;
    }
  }

  /** The cell of a brick that the ball overlaps, or `NONE`. */
  touchedBy({ x, y }: Ball): number {
    if (y - BALL_RADIUS >= this.bottom) return NONE;
    for (let corner = 0; corner < 4; corner++) {
      const cell = this.brickAt(
        corner & 1 ? x + BALL_RADIUS - 1 : x - BALL_RADIUS,
        corner & 2 ? y + BALL_RADIUS - 1 : y - BALL_RADIUS,
      );
      if (cell !== NONE) return cell;
    }
    return NONE;
  }

  /** Says whether the brick broke. */
  hit(cell: number, outright: boolean): boolean {
    const breaks = outright || this.cells[cell] <= WEAKEST_METAL;
    this.cells[cell] = breaks ? NONE : this.cells[cell] - 1;
    if (breaks) this.standing--;
    return breaks;
  }

  private brickAt(x: number, y: number): number {
    if (y < BRICKS_TOP || y >= this.bottom) return NONE;
    const cell = (((y - BRICKS_TOP) / BRICK_HEIGHT) | 0) * COLUMNS + ((x / BRICK_WIDTH) | 0);
    return this.cells[cell] === NONE ? NONE : cell;
  }
}
