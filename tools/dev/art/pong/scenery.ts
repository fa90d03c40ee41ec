// What stands still. `size` is the width of a brick in pixels.
import { Picture, mix } from '../kit/index';
import { PEARL, paddle } from './pieces';
import { gloss, shades, sphere } from './shading';

const { abs, floor, hypot, max, min, round } = Math;

const STEEL = 0x8898b8;
const NIGHT = 0x060614;

/** Each gives the height of a relief that repeats, for a point from 0 to 1 across a tile. */
const RELIEFS: readonly (readonly [colour: number, heightAt: (u: number, v: number) => number])[] = [
  [0x182860, (u, v) => min(0.09, abs(abs(u - 0.5) + abs(v - 0.5) - 0.5))],
  [
    0x381850,
    (u, v) => min(0.07, abs(hypot(u - 0.5, v - 0.5) - 0.5), abs(hypot(min(u, 1 - u), min(v, 1 - v)) - 0.5)),
  ],
  [0x0c3840, (u, v) => min(0.08, abs(((v + abs(u - 0.5)) % 0.5) - 0.25))],
  [
    0x481820,
    (u, v) => min(0.08, abs(max(abs(u - 0.5), abs(v - 0.5), (abs(u - 0.5) + abs(v - 0.5)) / 1.45) - 0.5)),
  ],
];

export function floors(size: number): Picture {
  const side = size * 2;
  return Picture.strip(
    RELIEFS.map(([colour, heightAt]) => {
      const at = (x: number, y: number): number =>
        heightAt(((x + side) % side) / side, ((y + side) % side) / side);
      return new Picture(side, side, (x, y) => {
        const slope = (at(x, y + 1) - at(x, y - 1)) * side;
        if (at(x, y) < 0.4 / side) return mix(colour, NIGHT, 0.7);
        return abs(slope) < 0.5
          ? mix(colour, NIGHT, 0.25)
          : slope > 0
            ? mix(colour, 0xb0c0ff, 0.04)
            : mix(colour, NIGHT, 0.5);
      });
    }),
  );
}

export function plating(size: number): Picture {
  const side = size + 3;
  return new Picture(side, side, (x, y) => {
    if (x === side - 1 || y === side - 1) return NIGHT;
    const rivet = [2, side - 4].includes(x) && [2, side - 4].includes(y);
    return rivet ? 0x586888 : x === 0 || y === 0 ? 0x303850 : 0x1c2234;
  });
}

/** A length of pipe with a lamp in it. */
export function post(size: number): Picture {
  const width = round(size / 3);
  return new Picture(width, size * 2, (x, y) => {
    const along = abs(y - size);
    return along === width ? NIGHT : gloss(along < width ? 0x38b0ff : STEEL, (x + 0.5) / width);
  });
}

export const beam = (): Picture => new Picture(64, 3, (_, y) => shades(STEEL)[[5, 3, 1][y]]);

const LETTERS = `
  ######...#####..##...##..#####.
  #######.#######.###..##.#######
  ##...##.##...##.####.##.##.....
  ##...##.##...##.#######.##.####
  #######.##...##.##.####.##.####
  ######..##...##.##..###.##...##
  ##......#######.##...##.#######
  ##.......#####..##...##..#####.`;

/** Slanted chrome letters with a shadow. */
export function logo(size: number): Picture {
  const letters = Picture.fromRows(LETTERS, { '#': 0 }).scaled(floor(size / 4));
  const { width, height } = letters;
  const slanted = new Picture(width + (height >> 2), height, (x, y) =>
    letters.at(x - ((height - 1 - y) >> 2), y),
  );
  const face = slanted.map((_, x, y) => {
    if (slanted.at(x, y - 1) === null) return 0xf0fff0;
    const part = y / height;
    return part < 0.5 ? mix(0x68e8ff, 0xe8fff8, part * 2) : mix(0x18b868, 0xd8f858, part * 2 - 1);
  });
  const shadow = slanted.map(() => 0x103878);
  return new Picture(face.width + 2, height + 2)
    .with(shadow, 2, 2)
    .with(shadow, 1, 1)
    .with(face)
    .outlined(NIGHT);
}

export function icon(): Picture {
  return new Picture(24, 24).with(floors(12)).with(paddle(18, 5), 3, 17).with(sphere(7, PEARL), 12, 5);
}
