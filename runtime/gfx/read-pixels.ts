import { type ColourDepth, LACKED, reduceColour } from './depth';
import { reducePixels } from './loops/images';
import { OUTSIDE, SCRATCH, SCRATCH_WORDS, loops, memory } from './pixel-memory';
import type { Surface } from './surface';

/** Fewer pixels do not repay a way through the pixel memory. */
const FEWEST_STAGED = 64;
/** A script's array could override its own `set`, to reach other surfaces in the pixel memory. */
const { set } = Int32Array.prototype;

/** Stores the ARGB values of a region, as `colourAt` gives them, in rows that start `stride` apart. All must exist. */
export function readPixels(
  surface: Surface,
  x: number,
  y: number,
  columns: number,
  rows: number,
  target: Int32Array,
  to: number,
  stride: number,
  bits: ColourDepth = surface.bits,
): void {
  const { width } = surface;
  const from = (y * width + x) | 0;
  const area = columns * rows;
  const alpha = surface.opaque ? 0xff << 24 : 0;
  const { four, five, six } = LACKED[bits === 1 ? 24 : bits];
  const isOneStretch = (stride === columns || rows === 1) && ArrayBuffer.isView(target);
  const isStaged = isOneStretch && area >= FEWEST_STAGED && area <= SCRATCH_WORDS;
  const address = isStaged ? (surface.cache ?? surface).locate(area) : OUTSIDE;
  if (address === OUTSIDE) {
    reducePixels(surface.pixels, from, width, target, to, stride, columns, rows, alpha, four, five, six);
  } else {
    loops.reducePixels(address + from, width, SCRATCH, columns, columns, rows, alpha, four, five, six);
    set.call(target, memory.words.subarray(SCRATCH, SCRATCH + area), to);
  }
  for (let row = 0; bits === 1 && row < rows; row++) {
    for (let at = to + row * stride, end = at + columns; at < end; at++)
      target[at] = reduceColour(target[at], 1);
  }
}
