import { Picture, dither } from '../kit/index';
import { BLACK, LIGHT, sketch } from './one-bit';

const { abs, floor, hypot, min } = Math;

const WIDTH = 160;
const HEIGHT = 62;
const BLOCK = 4;

const WORD = sketch(`
  ###..###.####.###..#.....##..#...#
  .#..#....#....#..#.#....#..#.##.##
  .#..#....###..###..#....#..#..###.
  .#..#....#....#..#.#....#..#..###.
  .#..#....#....#..#.#....#..#.##.##
  ###..###.####.###..####..##..#...#`);

/** The x and y of each summit. */
const PEAKS = [
  [14, 14],
  [47, 6],
  [78, 17],
  [108, 10],
  [150, 19],
];

const scatter = (x: number, y: number): number =>
  (Math.imul(x * 7919 + y * 104729, x * 31 + y * 17 + 12345) >>> 7) % 1000;

/** Mountains that are lit from the left, under a moon and stars. */
function landscape(x: number, y: number): number {
  const depths = PEAKS.map(([peakX, peakY]) => y - peakY - abs(x - peakX) * 0.8);
  const depth = Math.max(...depths);
  if (depth < 0) {
    const isMoon = hypot(x - 134, y - 8) < 6.5 && hypot(x - 137, y - 6) > 5.5;
    return isMoon || (depth < -3 && scatter(x, y) < 9) ? LIGHT : BLACK;
  }
  const [peakX, peakY] = PEAKS[depths.indexOf(depth)];
  const isLit = x < peakX + abs(((y - peakY + 2) % 8) - 4) - 2;
  const level = (isLit ? 1.35 : 0.35) * min(1, (30 - y) / 16);
  return depth < 1 && y < 27 ? LIGHT : dither([BLACK, LIGHT], level, x, y);
}

/** Thick letters of ice, darker towards the bottom, from which icicles hang. */
function letters(): Picture {
  const thin = WORD.scaled(BLOCK);
  const solid = (x: number, y: number): boolean =>
    (thin.at(x, y) ?? thin.at(x - 1, y) ?? thin.at(x, y - 1) ?? thin.at(x - 1, y - 1)) !== null;
  const bottom = thin.height;
  return new Picture(thin.width + 1, bottom + 8, (x, y) => {
    if (y > bottom)
      return solid(x, bottom) && y - bottom <= [1, 3, 6, 2, 0, 0, 1, 4, 1, 0, 0][x % 11] ? LIGHT : null;
    if (!solid(x, y)) return null;
    const isEdge = !solid(x - 1, y) || !solid(x + 1, y) || !solid(x, y - 1) || !solid(x, y + 1);
    return isEdge || y < bottom / 2 ? LIGHT : dither([BLACK, LIGHT], 1.25 - (0.75 * y) / bottom, x, y);
  });
}

export function logo(): Picture {
  const word = letters().outlined(BLACK).outlined(BLACK);
  return new Picture(WIDTH, HEIGHT, landscape).with(word, floor((WIDTH - word.width) / 2), 26);
}
