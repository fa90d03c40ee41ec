import type { Picture } from '../session/report';

export type Area = readonly [x: number, y: number, width: number, height: number];

const MAGENTA = 0xffff00ff | 0;

/** A mask is written as one area or as a list of them. */
export function areasOf(mask: Area | readonly Area[]): readonly Area[] {
  return typeof mask[0] === 'number' ? [mask as Area] : (mask as readonly Area[]);
}

/** Calls `fill` with the start and the end, in pixels, of each part of a row that the areas cover. */
export function forMaskedRows(
  { width, height }: Omit<Picture, 'pixels'>,
  areas: readonly Area[],
  fill: (start: number, end: number) => void,
): void {
  for (const [left, top, columns, rows] of areas) {
    for (let y = top; y < Math.min(height, top + rows) && left < width; y++)
      fill(y * width + left, y * width + Math.min(width, left + columns));
  }
}

/** Paints the areas over, so that a stored screenshot shows what is not compared. */
export function masked(picture: Picture, areas: readonly Area[]): Picture {
  forMaskedRows(picture, areas, (start, end) => picture.pixels.fill(MAGENTA, start, end));
  return picture;
}
