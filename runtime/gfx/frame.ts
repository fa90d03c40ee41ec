import { type ColourDepth, reduceColour } from './depth';
import type { Surface } from './surface';

export interface Panel {
  readonly bits: ColourDepth;
  /** What white looks like on a one-bit panel, as 0xRRGGBB. */
  readonly tint?: number;
}

/** The surface as the panel shows it, in opaque ARGB. */
export function displayedPixels({ pixels }: Surface, { bits, tint }: Panel): Int32Array {
  const shown = new Int32Array(pixels.length);
  const white = bits === 1 ? (tint ?? 0xffffff) : 0xffffff;
  for (let i = 0; i < pixels.length; i++) shown[i] = (reduceColour(pixels[i], bits) & white) | 0xff000000;
  return shown;
}
