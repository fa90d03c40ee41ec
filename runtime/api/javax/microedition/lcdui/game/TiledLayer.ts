import { blit } from '#gfx/blit';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { charge, traceWith } from '#kernel';
import { IllegalArgumentException, IndexOutOfBoundsException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { type Graphics, contextOf } from '../Graphics';
import type { Image } from '../Image';
import { Layer, placementOf } from './Layer';
import { CollisionShape } from './collision';
import { Sheet } from './sheet';

const { ceil, floor, imul, max, min } = Math;

/** What looking at one cell costs. An estimate. */
const CELL_CYCLES = 8;

const tileShape = new CollisionShape();

export let touchesTiles: (layer: TiledLayer, shape: CollisionShape, pixelLevel: boolean) => boolean;

/** A grid of cells. Each is empty (0), a tile of an image (1 and up) or an animated tile (-1 and down). */
export class TiledLayer extends Layer {
  readonly #placement = placementOf(this);
  readonly #columns: number = 0;
  readonly #rows: number = 0;
  readonly #cells: Int32Array;
  readonly #animated: number[] = [];
  #sheet: Sheet;

  static {
    touchesTiles = (layer, shape, pixelLevel) => layer.#touches(shape, pixelLevel);
    traceWith(
      TiledLayer,
      (layer, visit) => (visit(layer.#sheet), visit(layer.#animated), layer.#cells.length),
    );
  }

  constructor(columns: number, rows: number, image: Image, tileWidth: number, tileHeight: number) {
    super();
    this.#sheet = new Sheet(image, tileWidth | 0, tileHeight | 0);
    this.#columns = columns | 0;
    this.#rows = rows | 0;
    if (this.#columns < 1 || this.#rows < 1)
      throw new IllegalArgumentException(`A grid cannot be ${columns}x${rows}`);
    // A handset needs at least a byte for each cell.
    claimMemory(this.#columns * this.#rows);
    this.#cells = new Int32Array(this.#columns * this.#rows);
    charge(this.#cells.length);
    this.#use(this.#sheet);
  }

  /** Replaces the tiles. With fewer than before, all cells are emptied and the animated tiles deleted. */
  setStaticTileSet(image: Image, tileWidth: number, tileHeight: number): void {
    const sheet = new Sheet(image, tileWidth | 0, tileHeight | 0);
    if (sheet.count < this.#sheet.count) {
      charge(this.#cells.length);
      this.#cells.fill(0);
      this.#animated.length = 0;
    }
    this.#use(sheet);
  }

  #use(sheet: Sheet): void {
    this.#sheet = sheet;
    this.#placement.width = imul(this.#columns, sheet.width);
    this.#placement.height = imul(this.#rows, sheet.height);
  }

  /** Returns the new tile's index: -1, then -2, and so on. */
  createAnimatedTile(staticTileIndex: number): number {
    const tile = this.#checkTile(staticTileIndex, 0, this.#sheet.count);
    claimMemory(4);
    return -this.#animated.push(tile);
  }

  setAnimatedTile(animatedTileIndex: number, staticTileIndex: number): void {
    const animated = this.#checkTile(animatedTileIndex, -this.#animated.length, -1);
    this.#animated[~animated] = this.#checkTile(staticTileIndex, 0, this.#sheet.count);
  }

  getAnimatedTile(animatedTileIndex: number): number {
    return this.#animated[~this.#checkTile(animatedTileIndex, -this.#animated.length, -1)];
  }

  #checkTile(index: number, least: number, most: number): number {
    const tile = index | 0;
    if (tile < least || tile > most) throw new IndexOutOfBoundsException(`No tile ${tile}`);
    return tile;
  }

  getCell(col: number, row: number): number {
    return this.#cells[this.#firstCell(col | 0, row | 0, 1, 1)];
  }

  setCell(col: number, row: number, tileIndex: number): void {
    const cell = this.#firstCell(col | 0, row | 0, 1, 1);
    this.#cells[cell] = this.#checkTile(tileIndex, 0 - this.#animated.length, this.#sheet.count);
  }

  fillCells(col: number, row: number, numCols: number, numRows: number, tileIndex: number): void {
    const columns = numCols | 0;
    const rows = numRows | 0;
    if (columns < 0 || rows < 0) throw new IllegalArgumentException(`A region cannot be ${columns}x${rows}`);
    const first = this.#firstCell(col | 0, row | 0, columns, rows);
    const tile = this.#checkTile(tileIndex, 0 - this.#animated.length, this.#sheet.count);
    charge(columns * rows + rows);
    for (let i = 0, cell = first; i < rows; i++, cell += this.#columns)
      this.#cells.fill(tile, cell, cell + columns);
  }

  #firstCell(column: number, row: number, columns: number, rows: number): number {
    if (column < 0 || row < 0 || column + columns > this.#columns || row + rows > this.#rows) {
      throw new IndexOutOfBoundsException(
        `${columns}x${rows} cells at (${column}, ${row}) exceed the grid of ${this.#columns}x${this.#rows}`,
      );
    }
    return row * this.#columns + column;
  }

  getCellWidth(): number {
    return this.#sheet.width;
  }

  getCellHeight(): number {
    return this.#sheet.height;
  }

  getColumns(): number {
    return this.#columns;
  }

  getRows(): number {
    return this.#rows;
  }

  paint(g: Graphics): void {
    const c = contextOf(g);
    if (!this.#placement.visible) return;
    const sheet = this.#sheet;
    const { surface, width, height } = sheet;
    const originX = c.atX(this.#placement.x);
    const originY = c.atY(this.#placement.y);
    let pixels = 0;
    this.#findTile(c.left - originX, c.top - originY, c.right - originX, c.bottom - originY, (tile, x, y) => {
      pixels += blit(
        c,
        surface,
        sheet.left(tile),
        sheet.top(tile),
        width,
        height,
        0,
        originX + x,
        originY + y,
      );
      return false;
    });
    c.cpu.draw('TiledLayer.paint', pixels);
  }

  #touches(shape: CollisionShape, pixelLevel: boolean): boolean {
    const { x: originX, y: originY, visible } = this.#placement;
    const sheet = this.#sheet;
    const { surface, width, height } = sheet;
    return (
      visible &&
      this.#findTile(
        shape.left - originX,
        shape.top - originY,
        shape.right - originX,
        shape.bottom - originY,
        (tile, x, y) => {
          tileShape.set(
            surface,
            sheet.left(tile),
            sheet.top(tile),
            width,
            height,
            0,
            originX + x,
            originY + y,
          );
          return shape.touches(tileShape, pixelLevel);
        },
      )
    );
  }

  /** Visits the tiles that show in a rectangle of the layer, by their number in the sheet, until one is found. */
  #findTile(
    left: number,
    top: number,
    right: number,
    bottom: number,
    found: (tile: number, x: number, y: number) => boolean,
  ): boolean {
    const { width, height } = this.#sheet;
    const firstColumn = min(this.#columns, max(0, floor(left / width))) | 0;
    const endColumn = min(this.#columns, max(0, ceil(right / width))) | 0;
    const endRow = min(this.#rows, max(0, ceil(bottom / height))) | 0;
    for (let row = min(this.#rows, max(0, floor(top / height))) | 0; row < endRow; row++) {
      charge((endColumn - firstColumn) * CELL_CYCLES);
      for (let column = firstColumn; column < endColumn; column++) {
        const cell = this.#cells[row * this.#columns + column];
        const tile = cell < 0 ? this.#animated[~cell] : cell;
        if (tile !== 0 && found(tile - 1, column * width, row * height)) return true;
      }
    }
    return false;
  }
}

declareFacts(TiledLayer, { neverBlocks: ALL_MEMBERS });
