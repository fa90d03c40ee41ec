import { Picture, mix } from '../kit/index';

const { hypot, max, min, round } = Math;

/** Six shades of a colour, from its shadow to its highlight. The fourth is the colour itself. */
export function shades(colour: number): number[] {
  const darker = [0.72, 0.45, 0.2, 0].map((part) => mix(colour, 0x100828, part));
  return [...darker, mix(colour, 0xfff8e0, 0.4), mix(colour, 0xfff8e0, 0.8)];
}

/** The shade of a glossy tube, lit from above, at `part` of the way down it. */
export function gloss(colour: number, part: number): number {
  return shades(colour)[[4, 5, 4, 3, 3, 3, 2, 2, 1, 1][min(9, max(0, Math.floor(part * 10)))]];
}

/** A bar with round ends. */
export function pill(width: number, height: number, colourAt: (x: number, y: number) => number): Picture {
  const radius = height / 2;
  return new Picture(width, height, (x, y) => {
    const beyond = max(0, radius - x - 0.5, x + 0.5 - (width - radius));
    return hypot(beyond, y + 0.5 - radius) <= radius ? colourAt(x, y) : null;
  });
}

/** A ball that is lit from the upper left. */
export function sphere(diameter: number, ramp: readonly number[]): Picture {
  return pill(diameter, diameter, (x, y) => {
    const fromLight = hypot(x + 0.5 - diameter * 0.38, y + 0.5 - diameter * 0.38) / (diameter * 0.7);
    return ramp[round((1 - min(1, fromLight)) * (ramp.length - 1))];
  });
}

/** For a one-bit screen: colours brighter than `threshold`, from 0 to 1, go white and the rest black. */
export function monochrome(picture: Picture, threshold: number): Picture {
  return picture.map((colour) => {
    const brightness = ((colour >> 16) & 255) * 0.3 + ((colour >> 8) & 255) * 0.59 + (colour & 255) * 0.11;
    return brightness > threshold * 255 ? 0xffffff : 0x000000;
  });
}
