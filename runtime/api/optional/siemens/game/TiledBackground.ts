import { checkRange, notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Image } from '#api/javax/microedition/lcdui/Image';
import { blit } from '#gfx/blit';
import type { Pen } from '#gfx/pen';
import type { Surface } from '#gfx/surface';
import { traceWith } from '#kernel';
import { BLACK, CLEAR, WHITE, bitmapSurface, checkWholeBytes, masked, surfaceFrom } from '../bitmaps';
import type { ExtendedImage } from './ExtendedImage';
import { DRAW, GraphicObject, surfaceOfEither } from './GraphicObject';

const { floor } = Math;

const TILE = 8;
/** The colours of tiles 0, 1 and 2. The midlet's own tiles follow. */
const PLAIN_TILES = [CLEAR, WHITE, BLACK];

type Tiles = Image | ExtendedImage | Int8Array;

function surfaceOfTiles(tiles: Tiles): Surface {
  if (!(notNull(tiles) instanceof Int8Array)) return surfaceOfEither(tiles as Image | ExtendedImage);
  return bitmapSurface(tiles as Int8Array, 1, TILE, (tiles as Int8Array).length);
}

const wrapped = (index: number, count: number): number => ((index % count) + count) % count;

/** A map of tiles of 8x8 pixels, which repeats in both directions. */
export class TiledBackground extends GraphicObject {
  readonly #tiles: Surface;
  /** The midlet's own array, so that its changes show. */
  readonly #map: Int8Array;
  readonly #columns: number;
  readonly #rows: number;
  #x = 0;
  #y = 0;

  static {
    traceWith(TiledBackground, (background, visit) => (visit(background.#tiles), visit(background.#map), 0));
  }

  /** The tiles lie one below another. */
  constructor(
    tilePixels: Tiles,
    tileMask: Tiles | null,
    map: Int8Array,
    widthInTiles: number,
    heightInTiles: number,
  ) {
    super();
    const own = masked(surfaceOfTiles(tilePixels), tileMask && surfaceOfTiles(tileMask));
    if (own.width !== TILE) throw new IllegalArgumentException(`Tiles are ${TILE} pixels wide`);
    checkWholeBytes(own.height);
    const top = PLAIN_TILES.length * TILE;
    this.#tiles = surfaceFrom(
      TILE,
      top + own.height,
      (x, y) => PLAIN_TILES[y >> 3] ?? own.colourAt(x, y - top),
    );
    this.#map = map;
    this.#columns = widthInTiles | 0;
    this.#rows = heightInTiles | 0;
    const cells = this.#columns > 0 && this.#rows > 0 ? this.#columns * this.#rows : -1;
    checkRange(map, 0, cells, IllegalArgumentException);
    if (map.subarray(0, cells).some((tile) => !this.#has(tile & 255)))
      throw new IllegalArgumentException('The map names a tile that does not exist');
  }

  /** The pixel of the map that is drawn at the origin. */
  setPositionInMap(x: number, y: number): void {
    this.#x = x | 0;
    this.#y = y | 0;
  }

  override [DRAW](pen: Pen, x: number, y: number): number {
    const [originX, originY] = [x - this.#x, y - this.#y];
    let pixels = 0;
    pen.left = Math.min(pen.right, Math.max(0, x));
    pen.top = Math.min(pen.bottom, Math.max(0, y));
    for (let row = floor((pen.top - originY) / TILE); originY + row * TILE < pen.bottom; row++) {
      for (let column = floor((pen.left - originX) / TILE); originX + column * TILE < pen.right; column++) {
        const tile =
          this.#map[wrapped(row, this.#rows) * this.#columns + wrapped(column, this.#columns)] & 255;
        if (tile > 0 && this.#has(tile))
          pixels += blit(
            pen,
            this.#tiles,
            0,
            tile * TILE,
            TILE,
            TILE,
            0,
            originX + column * TILE,
            originY + row * TILE,
          );
      }
    }
    pen.left = pen.top = 0;
    return pixels;
  }

  #has(tile: number): boolean {
    return tile * TILE < this.#tiles.height;
  }
}
