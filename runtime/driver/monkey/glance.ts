// Games draw their menus and words as images, so only the pixels can tell a menu from play.
import { type Picture, hashPixels } from '../session/report';

const { abs, floor } = Math;

/** A picture is cut into this many tiles along each side. */
const GRID = 12;
/** Two bits of each of red, green and blue. */
const COLOUR_BINS = 64;

/** A summary of a picture, by which it can be compared with others. */
export interface Glance {
  readonly hash: string;
  /** A checksum of each tile. */
  readonly tiles: Int32Array;
  /** The share of the pixels in each bin of colours. It stays much the same while a scene moves. */
  readonly histogram: Float32Array;
  /** The share of the tiles that are not of one colour. */
  readonly detail: number;
}

export function glanceAt({ width, height, pixels }: Picture): Glance {
  const tiles = new Int32Array(GRID * GRID);
  const histogram = new Float32Array(COLOUR_BINS);
  let detailed = 0;
  for (let tile = 0; tile < tiles.length; tile++) {
    const [column, row] = [tile % GRID, floor(tile / GRID)];
    const [left, right] = [floor((column * width) / GRID), floor(((column + 1) * width) / GRID)];
    const [top, bottom] = [floor((row * height) / GRID), floor(((row + 1) * height) / GRID)];
    const first = pixels[top * width + left];
    let [sum, differences] = [0, 0];
    for (let y = top; y < bottom; y++) {
      for (let at = y * width + left, end = y * width + right; at < end; at++) {
        const pixel = pixels[at];
        sum = ((sum << 5) - sum + pixel) | 0;
        differences |= pixel ^ first;
        histogram[((pixel >> 18) & 48) | ((pixel >> 12) & 12) | ((pixel >> 6) & 3)]++;
      }
    }
    tiles[tile] = sum;
    if (differences !== 0) detailed++;
  }
  const shares = histogram.map((count) => count / pixels.length);
  return { hash: hashPixels(tiles), tiles, histogram: shares, detail: detailed / tiles.length };
}

/** The share of the tiles that differ. */
export function motionBetween(a: Glance, b: Glance): number {
  return a.tiles.reduce((count, sum, at) => count + Number(sum !== b.tiles[at]), 0) / a.tiles.length;
}

/** The share of the pixels that would have to change colour to turn one histogram into the other. */
export function colourDistance(a: Glance, b: Glance): number {
  return a.histogram.reduce((total, share, at) => total + abs(share - b.histogram[at]), 0) / 2;
}
