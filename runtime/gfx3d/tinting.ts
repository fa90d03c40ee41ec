// Flat triangles often share a texture and a colour, as particles and evenly lit walls do. Once they have covered as
// many pixels as it has texels, the texture is multiplied by the colour, so that each pixel need not be. The pixels come
// out the same either way.
import type { Texture } from './texture';
import { TEXELS, TINTED_START, TINTED_TEXELS, tinted } from './texture-cache';

const { imul } = Math;

/** The texture and the colour that triangles have lately had, and how many texels are still to be paid for. */
const wanted = { start: -1, colour: 0, owed: 0 };

/**
 * Whether the cache holds the texture times a colour at `TINTED_START`. It makes that copy when it has been earned.
 * @param start Where the texture itself is in the cache.
 */
export function isTinted({ columns, rows }: Texture, start: number, colour: number, pixels: number): boolean {
  if (tinted.colour === colour && tinted.start === start) return true;
  const count = columns * rows;
  if (wanted.colour !== colour || wanted.start !== start) {
    wanted.start = start;
    wanted.colour = colour;
    wanted.owed = count;
  }
  wanted.owed -= pixels;
  if (wanted.owed > 0 || count > TINTED_TEXELS) return false;
  tint(start, count, colour);
  tinted.start = start;
  tinted.colour = colour;
  wanted.start = -1;
  return true;
}

function tint(start: number, count: number, colour: number): void {
  const texels = TEXELS;
  const red = (colour >> 16) + 1;
  const green = ((colour >> 8) & 255) + 1;
  const blue = (colour & 255) + 1;
  for (let i = 0; i < count; i++) {
    const texel = texels[start + i];
    const redAndGreen = (imul(texel & 0xff0000, red) & 0xff000000) | (imul(texel & 0xff00, green) & 0xff0000);
    texels[TINTED_START + i] = (texel & 0xff000000) | ((redAndGreen | imul(texel & 255, blue)) >>> 8);
  }
}
