export const COLUMNS = 10;
export const ROWS = 9;
export const CELLS = COLUMNS * ROWS;

export const EMPTY = 0;
export const ICE = 1;
export const COIN = 2;
export const ROCK = 3;
export type Tile = typeof EMPTY | typeof ICE | typeof COIN | typeof ROCK;

export const LEFT = 0;
export const UP = 1;
export const RIGHT = 2;
export const DOWN = 3;
export type Direction = typeof LEFT | typeof UP | typeof RIGHT | typeof DOWN;
export const DIRECTIONS: readonly Direction[] = [LEFT, UP, RIGHT, DOWN];
export const ACROSS = [-1, 0, 1, 0];
export const DOWNWARD = [0, -1, 0, 1];

/** What lies beyond the field's edge. */
export const OUTSIDE = -1;

/** Cells are numbered row by row. */
export function columnOf(cell: number): number {
  return cell % COLUMNS;
}

export function rowOf(cell: number): number {
  return (cell / COLUMNS) | 0;
}

export function neighbour(cell: number, direction: Direction): number {
  const column = (cell % COLUMNS) + ACROSS[direction];
  const next = cell + ACROSS[direction] + DOWNWARD[direction] * COLUMNS;
  return column < 0 || column >= COLUMNS || next < 0 || next >= CELLS ? OUTSIDE : next;
}

/** The steps between two cells, were nothing in the way. */
export function distance(a: number, b: number): number {
  return Math.abs(columnOf(a) - columnOf(b)) + Math.abs(rowOf(a) - rowOf(b));
}
