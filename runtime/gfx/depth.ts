import { without } from './loops/images';

/** Bits per pixel: one bit, 4-4-4, 5-6-5, 6-6-6 or 8-8-8. */
export type ColourDepth = 1 | 12 | 16 | 18 | 24;

/** Brightness from 0 to 255, with the weights of ITU-R BT.601. A grey gives its own level. */
export function brightness(rgb: number): number {
  return (((rgb >> 16) & 255) * 77 + ((rgb >> 8) & 255) * 150 + (rgb & 255) * 29) >> 8;
}

/** The bits that a colour panel lacks, in those of its channels that have four, five and six bits. */
export const LACKED = {
  12: { four: 0x0f0f0f, five: 0, six: 0 },
  16: { four: 0, five: 0x070007, six: 0x000300 },
  18: { four: 0, five: 0, six: 0x030303 },
  24: { four: 0, five: 0, six: 0 },
};

/** What a colour becomes on a panel. Its alpha stays. */
export function reduceColour(argb: number, bits: ColourDepth): number {
  if (bits === 1) return brightness(argb) < 128 ? argb & 0xff000000 : argb | 0xffffff;
  const { four, five, six } = LACKED[bits];
  return without(argb, four, five, six);
}
