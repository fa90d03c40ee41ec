import { Picture, mix } from '../kit/index';
import { PALETTE, draw } from './palette';

const LETTERS: Record<string, string> = {
  D: 'wwwwww. ww..www ww...ww ww...ww ww...ww ww..www wwwwww.',
  E: '.wwwwww ww..... ww..... wwwwww. ww..... ww..... wwwwwww',
  P: 'wwwwww. ww...ww ww...ww wwwwww. ww..... ww..... ww.....',
  S: '.wwwwww ww..... ww..... .wwwww. .....ww .....ww wwwwww.',
  A: '..wwww. .ww..ww ww...ww ww...ww wwwwwww ww...ww ww...ww',
  C: '.wwwwww www.... ww..... ww..... ww..... www.... .wwwwww',
  2: 'wwwww. ....ww ....ww .wwww. ww.... ww.... wwwwww',
};

const { b, B, c, C, w, r, R, o, y: yellow, Y } = PALETTE;

/** Slanted letters of polished metal, with `scale` pixels to each of a letter's. */
function word(text: string, scale: number, shades: readonly number[]): Picture {
  const flat = Picture.strip(
    text.split('').map((letter) => new Picture(8, 7).with(draw(LETTERS[letter]))),
  ).scaled(scale);
  const slant = (y: number): number => (flat.height - 1 - y) >> 2;
  const face = new Picture(flat.width + slant(0), flat.height, (x, y) => {
    if (flat.at(x - slant(y), y) === null) return null;
    const shade = shades[Math.floor((y * shades.length) / flat.height)];
    return flat.at(x - slant(y), y - 1) === null ? mix(shade, w, 0.65) : shade;
  });
  const side = face.map(() => mix(shades[4], 0, 0.5));
  return new Picture(face.width, face.height + 2)
    .with(side, 0, 2)
    .with(side, 0, 1)
    .with(face)
    .outlined(0x02030c);
}

/** `scale` is 2 for small screens and 4 for large ones. */
export function logo(scale: number): Picture {
  const chrome = [B, c, C, w, b, B, c];
  const fire = [Y, yellow, yellow, o, r, R, o];
  return new Picture(58 * scale, 16 * scale + 5)
    .with(word('DEEP', scale, chrome), 10 * scale, 0)
    .with(word('SPACE', scale, chrome), 0, 9 * scale + 1)
    .with(word('2', scale * 2, fire), 41 * scale, scale);
}
