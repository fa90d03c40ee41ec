import { Picture, dither, mix } from '../kit/index';
import { hoop } from './arena';
import { BLUE, INK, RED, athlete } from './athletes';
import { ball } from './ball';
import { lettering } from './lettering';

const { floor, hypot } = Math;

const SUNSET = [0x201850, 0x482470, 0x883078, 0xd04868, 0xf88050, 0xffc060];
const HORIZON = 112;
const ROOFS = [26, 38, 18, 30, 12, 22, 8, 16, 34, 20, 28, 40];

function street(): Picture {
  return new Picture(128, 128, (x, y) => {
    if (y >= HORIZON)
      return y === HORIZON + 3 ? 0xd8b8a0 : dither([0x684050, 0x302038], (y - HORIZON) / 15, x, y);
    const roof = HORIZON - ROOFS[floor(x / 11)];
    if (y >= roof) {
      const window = (x % 11) % 3 === 2 && (y - roof) % 4 === 3 && (x * 7 + y * 13) % 5 < 2;
      return window ? 0xffc860 : floor(x / 11) % 2 ? 0x38204c : 0x2c1840;
    }
    if (hypot(x - 62, y - 92) < 27 && (y < 80 || y % 5 > 0)) return mix(0xfff4b0, 0xffc848, (y - 65) / 45);
    return dither(SUNSET, y / 104, x, y);
  });
}

function title(): Picture {
  const word = lettering('BASKETBALL', 0);
  const tall = new Picture(word.width * 2, word.height * 3, (x, y) => word.at(x >> 1, floor(y / 3)));
  const face = tall.map((_, x, y) =>
    tall.at(x, y - 1) === null ? 0xffffff : mix(0xfff070, 0xf86818, y / tall.height),
  );
  const depth = tall.map(() => 0x882010);
  return new Picture(face.width, face.height + 2).with(depth, 0, 2).with(face).outlined(INK);
}

export function splash(): Picture {
  return street()
    .with(new Picture(4, 50, (x) => (x < 2 ? 0x687088 : 0xc0c8d8)), 122, 72)
    .with(hoop().flipped().scaled(2), 86, 38)
    .with(athlete(RED, 2, 0).flipped().scaled(2), 62, 64)
    .with(athlete(BLUE, 2, 1).scaled(2), 10, 52)
    .with(ball(17, 0), 45, 38)
    .with(title().centredIn(128, 25), 0, 4)
    .with(lettering('one on one', 0xffe0c0).centredIn(128, 5), 0, 30);
}
