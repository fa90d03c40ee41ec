import { Picture, mix } from '../kit/index';

/** Ramps from dark to light: steel, blue, fire, green, violet and gold. */
// prettier-ignore
export const PALETTE = {
  k: 0x262b44, s: 0x5a6988, S: 0xa5b4d0, w: 0xffffff,
  b: 0x1b3a8c, B: 0x2f7be8, c: 0x38d9f5, C: 0xc2f7ff,
  r: 0x8a1530, R: 0xe8323e, o: 0xff8a2a, y: 0xffd23c, Y: 0xfff6b8,
  g: 0x1c6b3c, G: 0x3fbf4a, L: 0xb4f25a,
  p: 0x3d1d63, P: 0x7a3bb0, m: 0xe04fd0, M: 0xffb3f0,
  d: 0x9a5a1c, D: 0xe0a32e,
};

export const draw = (rows: string): Picture => Picture.fromRows(rows, PALETTE);

/** A whole figure from its left half, lit from the left. */
export function figure(leftHalf: string, outline: number): Picture {
  const whole = draw(leftHalf).mirrored();
  return whole
    .map((colour, x) => (x > whole.width / 2 ? mix(colour, 0x1a1440, 0.18) : colour))
    .outlined(outline);
}

/** How a figure looks in the instant of a hit. */
export const flash = (picture: Picture): Picture => picture.map((colour) => mix(colour, 0xffffff, 0.6));
