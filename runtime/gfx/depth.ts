/** Bits per pixel: one bit, 4-4-4, 5-6-5, 6-6-6 or 8-8-8. */
export type ColourDepth = 1 | 12 | 16 | 18 | 24;

/** Brightness from 0 to 255, with the weights of ITU-R BT.601. A grey gives its own level. */
export function brightness(rgb: number): number {
  return (((rgb >> 16) & 255) * 77 + ((rgb >> 8) & 255) * 150 + (rgb & 255) * 29) >> 8;
}

/** Drops the bits that a panel lacks, and repeats the high bits in their place so that white stays white. */
export function reduceColour(argb: number, bits: ColourDepth): number {
  switch (bits) {
    case 24:
      return argb;
    case 18:
      return (argb & 0xfffcfcfc) | ((argb >> 6) & 0x030303);
    case 16:
      return (argb & 0xfff8fcf8) | ((argb >> 5) & 0x070007) | ((argb >> 6) & 0x000300);
    case 12:
      return (argb & 0xfff0f0f0) | ((argb >> 4) & 0x0f0f0f);
    case 1:
      return brightness(argb) < 128 ? argb & 0xff000000 : argb | 0xffffff;
  }
}
