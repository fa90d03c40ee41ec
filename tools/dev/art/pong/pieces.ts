// What moves or breaks. `size` is the width of a brick in pixels, which is 12 units of the court.
import { Picture, mix } from '../kit/index';
import { gloss, pill, shades, sphere } from './shading';

const { abs, cos, floor, min, round, sin, PI } = Math;

const BRICK_COLOURS = [0xf04050, 0xff8c28, 0xffd430, 0x30d0e0, 0x4880ff, 0xc860f0];
const STEEL = 0xa8b4c8;
const GOLD = 0xe0b050;
const GREEN = 0x30d848;
const INK = 0x100828;

function brick(size: number, colour: number, metal = false): Picture {
  const [width, height] = [size, size / 2];
  const ramp = shades(colour);
  return new Picture(width, height, (x, y) => {
    if (x === width - 1 || y === height - 1) return INK;
    if (y === 0) return ramp[x === 0 ? 3 : 5];
    if (x === 0) return ramp[4];
    if (x === width - 2 || y === height - 2) return ramp[1];
    if (!metal) return ramp[y < (height - 1) / 2 - x / width ? 4 : 3];
    const rivet = y === floor(height / 2) - 1 && (x === 2 || x === width - 4);
    return rivet ? ramp[0] : ramp[abs(x + y - width * 0.6) < size / 10 ? 5 : 3];
  });
}

function cracked(picture: Picture): Picture {
  const middle = picture.width / 2 - 1;
  return picture.map((colour, x, y) =>
    x === middle + [0, 1, 0, -1][y % 4] || x + y === middle * 2 - 1 ? INK : colour,
  );
}

export function bricks(size: number): Picture {
  const steel = brick(size, STEEL, true);
  const metals = [cracked(steel), steel, brick(size, GOLD, true)];
  return Picture.strip([...BRICK_COLOURS.map((colour) => brick(size, colour)), ...metals]);
}

export function paddle(width: number, height: number): Picture {
  return pill(width, height, (x, y) => {
    const fromEnd = min(x, width - 1 - x);
    const cap = round(height * 0.6);
    return fromEnd === cap ? shades(GREEN)[0] : gloss(fromEnd < cap ? STEEL : GREEN, (y + 0.5) / height);
  });
}

export function paddles(size: number): Picture {
  return Picture.strip([2, 3].map((bricksWide) => paddle(size * bricksWide, round(size * 0.42))));
}

export const PEARL = [0x7890c0, 0xb8d0f0, 0xffffff, 0xffffff];
const FLAME = [0xe03010, 0xff8820, 0xffe060, 0xffffff];

export function balls(size: number): Picture {
  const diameter = round(size * 0.4);
  const withTrail = (ramp: number[], trail: number): Picture[] => [
    sphere(diameter, ramp),
    sphere(diameter - 2, [trail]),
    sphere(Math.max(1, diameter - 4), [mix(trail, INK, 0.3)]),
  ];
  return Picture.strip([...withTrail(PEARL, 0x6888d0), ...withTrail(FLAME, 0xff6818)]);
}

const CAPSULES: readonly (readonly [colour: number, sign: string])[] = [
  [0x2868e8, '#...# #...# #.#.# #.#.# .#.#.'],
  [0x109088, '.#### #.... .###. ....# ####.'],
  [0x9838d8, '####. ....# .###. ....# ####.'],
  [0xd85808, '##### #.... ####. #.... #....'],
  [0xe02060, '##.## ##### ##### .###. ..#..'],
];

export function capsules(size: number): Picture {
  const [width, height] = [size | 1, round(size * 0.56) | 1];
  return Picture.strip(
    CAPSULES.map(([colour, rows]) => {
      const body = pill(width, height, (_, y) => shades(colour)[y === 0 ? 4 : y < height * 0.7 ? 2 : 1]);
      const sign = Picture.fromRows(rows, { '#': 0xfff8e0 }).scaled(size > 20 ? 2 : 1);
      return body.with(sign.centredIn(width, height)).outlined(0xc8d4e8);
    }),
  );
}

/** Sparks that fly out, fall and cool. */
export function bursts(size: number): Picture {
  const frames = [0xfff8e0, 0xfff0a0, 0xffc850, 0xf08830, 0xb04838].map((colour, age) => {
    let frame = new Picture(size * 2, size * 2);
    for (let spark = 0; spark < 11; spark++) {
      const distance = size * (0.3 + age * 0.15) * (spark % 2 ? 1 : 0.65);
      const angle = (spark * 2 * PI) / 11;
      const side = round(size / 12) + (age < 2 ? 1 : 0);
      const y = size + sin(angle) * distance * 0.7 + (age * age * size) / 60;
      frame = frame.with(
        new Picture(side, side, () => colour),
        round(size + cos(angle) * distance) - 1,
        round(y) - 1,
      );
    }
    return frame;
  });
  return Picture.strip(frames);
}
