import type { ColourDepth } from './depth';
import { readPixels } from './read-pixels';
import type { Surface } from './surface';

export interface Panel {
  readonly bits: ColourDepth;
  /** What white looks like on a one-bit panel, as 0xRRGGBB. */
  readonly tint?: number;
}

/** The surface as the panel shows it, in opaque ARGB. */
export function displayedPixels(surface: Surface, { bits, tint }: Panel): Int32Array {
  const { width, height, opaque } = surface;
  const shown = new Int32Array(width * height);
  readPixels(surface, 0, 0, width, height, shown, 0, width, bits);
  const white = bits === 1 ? (tint ?? 0xffffff) : 0xffffff;
  if (white !== 0xffffff || !opaque)
    for (let i = 0; i < shown.length; i++) shown[i] = (shown[i] & white) | 0xff000000;
  return shown;
}
