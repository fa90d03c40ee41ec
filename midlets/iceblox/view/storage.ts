// The offscreen window. Its top nine rows of tiles are the background, and its bottom row is storage.
import { Graphics } from 'softkey/palm';
import { COLUMNS, ROWS, type Tile, columnOf, rowOf } from '../rules/field';
import type { Art } from './art';

const { OFFSCREEN_WINDOW, ONSCREEN_WINDOW, OVERWRITE } = Graphics;

export const TILE = 16;
export const FIELD_WIDTH = COLUMNS * TILE;
export const FIELD_HEIGHT = ROWS * TILE;

/** The storage row, from the left: six masks, and then the tiles in the order of their numbers. */
const STORED = [
  'flame-0',
  'flame-1',
  'flame-2',
  'eyes',
  'bonus-50',
  'bonus-100',
  'empty',
  'ice',
  'coin',
  'rock',
];
export const SLOT = { FLAME: 0, EYES: 3, FLAME_BONUS: 4, COIN_BONUS: 5, TILES: 6 } as const;

/** Bitmaps can only be drawn on the visible window, so they go through it. Draw over its bottom row next. */
export function fillStorage(art: Art): void {
  STORED.forEach((name, slot) => Graphics.drawBitmap(slot * TILE, FIELD_HEIGHT, art(name)));
  const top = FIELD_HEIGHT;
  Graphics.copyOffScreenRegion(
    0,
    top,
    FIELD_WIDTH,
    TILE,
    0,
    top,
    OVERWRITE,
    ONSCREEN_WINDOW,
    OFFSCREEN_WINDOW,
  );
}

export function stamp(
  slot: number,
  x: number,
  y: number,
  mode: number,
  window = ONSCREEN_WINDOW as number,
): void {
  Graphics.copyOffScreenRegion(slot * TILE, FIELD_HEIGHT, TILE, TILE, x, y, mode, OFFSCREEN_WINDOW, window);
}

export function drawTile(tile: Tile, x: number, y: number): void {
  stamp(SLOT.TILES + tile, x, y, OVERWRITE);
}

export function setBackground(cell: number, tile: Tile): void {
  stamp(SLOT.TILES + tile, columnOf(cell) * TILE, rowOf(cell) * TILE, OVERWRITE, OFFSCREEN_WINDOW);
}

export function buildBackground(tiles: readonly Tile[]): void {
  tiles.forEach((tile, cell) => setBackground(cell, tile));
}

export function drawBackground(): void {
  Graphics.copyOffScreenRegion(
    0,
    0,
    FIELD_WIDTH,
    FIELD_HEIGHT,
    0,
    0,
    OVERWRITE,
    OFFSCREEN_WINDOW,
    ONSCREEN_WINDOW,
  );
}
