import { FARTHEST, type Target } from '#gfx3d/target';
import { Background, type BackgroundData } from '../Background';
import { MAX_VIEWPORT } from '../limits';

const { floor, min } = Math;

/** Filling a pixel costs this share of drawing one, and taking it from an image this share. */
const FILL_COST = 1 / 24;
const IMAGE_COST = 1 / 4;

/** For each column of the viewport, the image's column or -1. It is scratch. */
const COLUMNS = new Int32Array(MAX_VIEWPORT);

/** Clears the visible part of the viewport, and returns the cost in drawn pixels. */
export function clearTarget(target: Target, background: BackgroundData): number {
  const { image, crop, clearsColour } = background;
  const clearsDepth = background.clearsDepth && target.depth !== null;
  const showsImage = image !== null && crop[2] > 0 && crop[3] > 0;
  const colour = target.hasAlpha ? background.colour : background.colour | 0xff000000;
  if (clearsDepth) target.fill(target.depth!, FARTHEST);
  if (clearsColour && showsImage) drawImage(target, background, colour);
  else if (clearsColour) target.fill(target.pixels, colour);
  return target.area * (+clearsDepth * FILL_COST + +clearsColour * (showsImage ? IMAGE_COST : FILL_COST));
}

/** The pixel of the image under the centre of one of the viewport's, or -1 for the border. */
function sourceOf(
  place: number,
  extent: number,
  start: number,
  size: number,
  side: number,
  mode: number,
): number {
  const source = start + floor(((place + 0.5) * size) / extent);
  if (mode === Background.REPEAT) return (source - floor(source / side) * side) | 0;
  return source >= 0 && source < side ? source | 0 : -1;
}

function drawImage(target: Target, { image, crop, modeX, modeY }: BackgroundData, border: number): void {
  const { pixels, stride, origin, left, top, right, bottom } = target;
  const { width, height, texels } = image!.texture;
  // The columns that show the image lie together, between two borders.
  let start = right;
  let end = left;
  for (let x = left; x < right; x++) {
    COLUMNS[x] = sourceOf(x, target.width, crop[0], crop[2], width, modeX);
    if (COLUMNS[x] < 0) continue;
    start = min(start, x);
    end = x + 1;
  }
  if (start > left || end < right || modeY === Background.BORDER) target.fill(pixels, border);
  let previous = -1;
  for (let y = top, row = origin + top * stride; y < bottom && start < end; y++, row += stride) {
    const source = sourceOf(y, target.height, crop[1], crop[3], height, modeY);
    if (source >= 0 && source === previous)
      pixels.copyWithin(row + start, row - stride + start, row - stride + end);
    else if (source >= 0) drawRow(pixels, row, start, end, texels, source * width);
    previous = source;
  }
}

/** It is unrolled, because V8 checks each array again at every turn of a loop. */
function drawRow(
  pixels: Int32Array,
  row: number,
  start: number,
  end: number,
  texels: Int32Array,
  from: number,
): void {
  const columns = COLUMNS;
  let x = start;
  for (; x < end - 3; x = (x + 4) | 0) {
    pixels[(row + x) | 0] = texels[(from + columns[x]) | 0];
    pixels[(row + x + 1) | 0] = texels[(from + columns[(x + 1) | 0]) | 0];
    pixels[(row + x + 2) | 0] = texels[(from + columns[(x + 2) | 0]) | 0];
    pixels[(row + x + 3) | 0] = texels[(from + columns[(x + 3) | 0]) | 0];
  }
  for (; x < end; x++) pixels[row + x] = texels[from + columns[x]];
}
