import { checkArrayRange } from '#api/drawing/arguments';
import { claimImage } from '#api/drawing/images';
import { checkRange, notNull } from '#api/java/lang/checks';
import { IndexOutOfBoundsException, RuntimeException } from '#api/java/lang/exceptions';
import { LayerManager } from '#api/javax/microedition/lcdui/game/LayerManager';
import { Sheet } from '#api/javax/microedition/lcdui/game/sheet';
import { Sprite as MidpSprite } from '#api/javax/microedition/lcdui/game/Sprite';
import { TiledLayer } from '#api/javax/microedition/lcdui/game/TiledLayer';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import { Image, imageOf } from '#api/javax/microedition/lcdui/Image';
import { surfaceOf } from '#api/javax/microedition/lcdui/image-surface';
import { cut } from '#gfx/blit';
import type { Surface } from '#gfx/surface';
import { charge, traceWith } from '#kernel';
import { Sprite } from './Sprite';

const collides = (sprite: Sprite, other: MidpSprite | TiledLayer, pixelLevel: boolean): boolean =>
  Reflect.apply(MidpSprite.prototype.collidesWith, notNull(sprite), [other, pixelLevel]) as boolean;
const depthOf = (sprite: Sprite): number => Sprite.prototype.getDepth.call(sprite);

/** A grid of tiles, with sprites behind it (those of negative depth) and before it. */
export class PlayField {
  readonly #tiles: TiledLayer;
  readonly #sprites = new Set<Sprite>();
  /** Null while there are no tiles. */
  #sheet: Sheet | null = null;
  #view: [number, number, number, number];

  static {
    traceWith(PlayField, (field, visit) => (visit(field.#tiles), field.#sprites.forEach(visit), 0));
  }

  constructor(columns: number, rows: number, cellWidth: number, cellHeight: number);
  constructor(columns: number, rows: number, img: Image, tWidth: number, tHeight: number);
  constructor(columns: number, rows: number, ...tiles: [number, number] | [Image, number, number]) {
    const [width, height] = tiles.slice(-2) as number[];
    const image =
      tiles.length === 2 ? Image.createImage(width, height) : Image.createImage(notNull(tiles[0]));
    this.#tiles = new TiledLayer(columns, rows, image, width, height);
    if (tiles.length === 3) this.#sheet = new Sheet(image, width | 0, height | 0);
    this.#view = this.#wholeArea;
  }

  getCellWidth(): number {
    return this.#tiles.getCellWidth();
  }

  getCellHeight(): number {
    return this.#tiles.getCellHeight();
  }

  getGridWidth(): number {
    return this.#tiles.getColumns();
  }

  getGridHeight(): number {
    return this.#tiles.getRows();
  }

  addSprite(s: Sprite): void {
    this.#sprites.add(notNull(s));
  }

  removeSprite(s: Sprite): void {
    if (!this.#sprites.delete(notNull(s))) throw new RuntimeException('The sprite is not on the PlayField');
  }

  removeAllSprites(): void {
    this.#sprites.clear();
  }

  createAnimatedTile(staticTileIdx: number): number {
    return this.#tiles.createAnimatedTile(this.#checkTile(staticTileIdx));
  }

  setAnimatedTileImage(animTileIdx: number, staticTileIdx: number): void {
    this.#tiles.setAnimatedTile(animTileIdx, this.#checkTile(staticTileIdx));
  }

  getAnimatedTileImage(animTileIdx: number): number {
    return this.#tiles.getAnimatedTile(animTileIdx);
  }

  getCell(col: number, row: number): number {
    return this.#cellsOf(col, row, 1, 1)[0];
  }

  setCell(col: number, row: number, tileIdx: number): void {
    this.#checkRegion(col, row, 1, 1);
    this.#tiles.setCell(col, row, this.#checkTile(tileIdx));
  }

  fillCells(col: number, row: number, width: number, height: number, tileIdx: number): void {
    this.#checkRegion(col, row, width, height);
    this.#tiles.fillCells(col, row, width, height, this.#checkTile(tileIdx));
  }

  /** Leaves the source cells empty. */
  moveTiles(
    dstCol: number,
    dstRow: number,
    srcCol: number,
    srcRow: number,
    width: number,
    height: number,
  ): void {
    const cells = this.#cellsOf(srcCol, srcRow, width, height);
    this.#checkRegion(dstCol, dstRow, width, height);
    this.#tiles.fillCells(srcCol, srcRow, width, height, 0);
    this.#setCells(dstCol, dstRow, width, cells);
  }

  setStaticTileSet(img: Image, tWidth: number, tHeight: number): void {
    const isResized = tWidth !== this.#tiles.getCellWidth() || tHeight !== this.#tiles.getCellHeight();
    this.#useTiles(Image.createImage(notNull(img)), tWidth | 0, tHeight | 0);
    if (isResized) this.#view = this.#wholeArea;
  }

  /** Replaces one tile with the part of an image that has its corner at (x, y). */
  setStaticTileImage(staticTileIdx: number, img: Image, x: number, y: number): void {
    const source = surfaceOf(img);
    const sheet = this.#sheet;
    const tile = (staticTileIdx | 0) - 1;
    if (sheet === null || tile < 0 || tile >= sheet.count)
      throw new IndexOutOfBoundsException(`No tile ${staticTileIdx}`);
    checkRange({ length: source.width }, x | 0, sheet.width);
    checkRange({ length: source.height }, y | 0, sheet.height);
    const { width, height } = sheet.surface;
    claimImage('setStaticTileImage', width, height, false);
    const copy = withAlpha(sheet.surface, 0, 0, width, height);
    const { pixels } = withAlpha(source, x | 0, y | 0, sheet.width, sheet.height);
    for (let row = 0; row < sheet.height; row++)
      copy.pixels.set(
        pixels.subarray(row * sheet.width, (row + 1) * sheet.width),
        (sheet.top(tile) + row) * width + sheet.left(tile),
      );
    this.#useTiles(imageOf(copy.seal(true)), sheet.width, sheet.height);
  }

  setViewWindow(x: number, y: number, width: number, height: number): void {
    this.#view = [x | 0, y | 0, Math.max(0, width | 0), Math.max(0, height | 0)];
  }

  /** Draws the view window with its corner at (x, y). */
  draw(g: Graphics, x: number, y: number): void {
    const layers = [
      ...[...this.#sprites].map((layer) => ({ layer, depth: depthOf(layer) })),
      { layer: this.#tiles, depth: -0.5 },
    ];
    const manager = new LayerManager();
    for (const { layer } of layers.sort((a, b) => a.depth - b.depth)) manager.insert(layer, 0);
    manager.setViewWindow(...this.#view);
    manager.paint(g, x, y);
  }

  anyCollisions(): boolean {
    return [...this.#sprites].some(
      (sprite) => collides(sprite, this.#tiles, false) || this.#touchesAnother(sprite),
    );
  }

  collidesWithSprites(s: Sprite): boolean {
    return this.#touchesAnother(notNull(s));
  }

  collidesWithAnyTile(s: Sprite): boolean {
    return collides(s, this.#tiles, false);
  }

  collidesWithTiles(
    col: number,
    row: number,
    width: number,
    height: number,
    s: Sprite,
    pixelLevel: boolean,
  ): boolean {
    const cells = this.#cellsOf(col, row, width, height);
    notNull(s);
    if (this.#sheet === null || cells.length === 0) return false;
    const { surface, width: tileWidth, height: tileHeight } = this.#sheet;
    const region = new TiledLayer(width, height, imageOf(surface), tileWidth, tileHeight);
    region.setPosition(col * tileWidth, row * tileHeight);
    cells.forEach((tile, i) =>
      region.setCell(i % width, i / width, tile < 0 ? this.#tiles.getAnimatedTile(tile) : tile),
    );
    return collides(s, region, pixelLevel);
  }

  get #wholeArea(): [number, number, number, number] {
    return [0, 0, this.#tiles.getWidth(), this.#tiles.getHeight()];
  }

  #touchesAnother(sprite: Sprite): boolean {
    return [...this.#sprites].some((other) => other !== sprite && collides(sprite, other, false));
  }

  #useTiles(image: Image, width: number, height: number): void {
    this.#tiles.setStaticTileSet(image, width, height);
    this.#sheet = new Sheet(image, width, height);
  }

  #checkTile(tile: number): number {
    if (this.#sheet === null && tile > 0) throw new IndexOutOfBoundsException(`No tile ${tile}`);
    return tile;
  }

  #checkRegion(column: number, row: number, columns: number, rows: number): void {
    checkArrayRange({ length: this.#tiles.getColumns() }, column | 0, columns | 0);
    checkArrayRange({ length: this.#tiles.getRows() }, row | 0, rows | 0);
  }

  #cellsOf(column: number, row: number, columns: number, rows: number): number[] {
    this.#checkRegion(column, row, columns, rows);
    charge(columns * rows);
    return Array.from({ length: columns * rows }, (_, i) =>
      this.#tiles.getCell(column + (i % columns), row + i / columns),
    );
  }

  #setCells(column: number, row: number, columns: number, cells: readonly number[]): void {
    cells.forEach((tile, i) => this.#tiles.setCell(column + (i % columns), row + i / columns, tile));
  }
}

/** A copy of a region, whose top bytes are alpha even if the source is opaque. */
function withAlpha(source: Surface, x: number, y: number, width: number, height: number): Surface {
  const copy = cut(source, x, y, width, height, 0);
  if (source.opaque) copy.pixels.forEach((pixel, at) => (copy.pixels[at] = pixel | 0xff000000));
  return copy;
}
