import { TiledLayer as MidpTiledLayer } from '#api/javax/microedition/lcdui/game/TiledLayer';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Image } from '#api/javax/microedition/lcdui/Image';
import { traceWith } from '#kernel';
import { Layer, paintInPlace, resizeLayer } from './Layer';

/** A grid of cells. Each is empty (0), a tile of an image (1 and up) or an animated tile (-1 and down). */
export class TiledLayer extends Layer {
  readonly #tiles: MidpTiledLayer;

  static {
    traceWith(TiledLayer, (layer, visit) => (visit(layer.#tiles), 0));
  }

  constructor(columns: number, rows: number, image: Image, tileWidth: number, tileHeight: number) {
    super(image);
    this.#tiles = new MidpTiledLayer(columns, rows, image, tileWidth, tileHeight);
    resizeLayer(this, this.#tiles.getWidth(), this.#tiles.getHeight());
  }

  setStaticTileSet(image: Image, tileWidth: number, tileHeight: number): void {
    this.#tiles.setStaticTileSet(image, tileWidth, tileHeight);
    super.setLayerImage(image);
    resizeLayer(this, this.#tiles.getWidth(), this.#tiles.getHeight());
  }

  createAnimatedTile(staticTileIndex: number): number {
    return this.#tiles.createAnimatedTile(staticTileIndex);
  }

  getAnimatedTile(animatedTileIndex: number): number {
    return this.#tiles.getAnimatedTile(animatedTileIndex);
  }

  setAnimatedTile(animatedTileIndex: number, staticTileIndex: number): void {
    this.#tiles.setAnimatedTile(animatedTileIndex, staticTileIndex);
  }

  getCell(col: number, row: number): number {
    return this.#tiles.getCell(col, row);
  }

  setCell(col: number, row: number, tileIndex: number): void {
    this.#tiles.setCell(col, row, tileIndex);
  }

  fillCells(col: number, row: number, width: number, height: number, tileIndex: number): void {
    this.#tiles.fillCells(col, row, width, height, tileIndex);
  }

  getCellWidth(): number {
    return this.#tiles.getCellWidth();
  }

  getCellHeight(): number {
    return this.#tiles.getCellHeight();
  }

  getColumns(): number {
    return this.#tiles.getColumns();
  }

  getRows(): number {
    return this.#tiles.getRows();
  }

  paint(g: Graphics): void {
    paintInPlace(g, this.#tiles, this);
  }
}
