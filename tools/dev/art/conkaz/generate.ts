// Draws Conkaz's pictures: node tools/dev/run.js tools/dev/art/conkaz/generate.ts
import { Picture, dither, writeResources } from '../kit/index';

const { abs, hypot, max, round, sqrt } = Math;

const INK = 0x2e160a;
const SHELL = [0x3f1a0a, 0x5e260d, 0x833812, 0xa8501a, 0xc9742e];
const SCAR = [0xb08a55, 0xd6b47c, 0xecd6a4];
const HUSK = [0x35601c, 0x548a28, 0x7db33c, 0xaad45e];
const SHINE = 0xffeed6;
const KERNEL = 0xf6e7b4;
const PALETTE = {
  k: INK,
  w: 0xffffff,
  g: 0x9aa3ad,
  d: 0x4a525c,
  b: 0x5fb4f0,
  r: 0xd63a22,
  y: 0xffcf30,
  o: 0xd99412,
  s: 0xc9a263,
  t: 0x9a7440,
  n: SHELL[3],
  c: KERNEL,
  e: SHELL[1],
};

/** A ball that is lit from the upper left. `shade` takes the light, and a place from -1 to 1. */
function ball(
  size: number,
  shade: (light: number, u: number, v: number, x: number, y: number) => number,
): Picture {
  return new Picture(size, size, (x, y) => {
    const [u, v] = [x, y].map((at) => (2 * at + 1) / size - 1);
    if (hypot(u, v) > 1) return null;
    return shade(max(0, 0.1 - 0.45 * u - 0.45 * v + 0.65 * sqrt(1 - u * u - v * v)), u, v, x, y);
  });
}

function conker(size: number, cracked = false): Picture {
  const pixel = 2 / size;
  return ball(size - 2, (light, u, v, x, y) => {
    const zigzag = 0.1 + 0.25 * v + 0.9 * (abs((((v + 1) * 1.5) % 1) - 0.5) - 0.25);
    if (cracked && abs(u - zigzag) < pixel * 0.9) return KERNEL;
    if (hypot(u + 0.42, (v + 0.1) * 0.8) < 0.16) return SHINE;
    if (hypot(u - 0.15, (v + 0.85) * 1.3) < 0.62) return dither(SCAR, light, x, y);
    return dither(SHELL, light, x, y);
  }).outlined(INK);
}

function husk(): Picture {
  const spikes = Picture.fromRows(
    `......k.k.....
     ..k...k.k..k..
     .k.k......k...
     ..k.........k.
     ..............
     kk..........kk
     ..............
     ..............
     kk..........kk
     ..............
     .k.........k..
     ...k......k.k.
     ..k..k.k...k..
     .....k.k......`,
    { k: HUSK[0] },
  );
  const split = (light: number, u: number, v: number, x: number, y: number): number =>
    dither(abs(u - 0.1) < 0.3 * (1 - v * v) ? SHELL : HUSK, light, x, y);
  return spikes.with(ball(10, split).outlined(HUSK[0]), 1, 1);
}

const icon = (rows: string): Picture => Picture.fromRows(rows, PALETTE).outlined(INK).centredIn(14, 14);

const crown = Picture.fromRows(
  `y......y
   yy....yy
   yyy..yyy
   yyyyyyyy
   yyryyyyb
   oooooooo`,
  PALETTE,
)
  .mirrored()
  .outlined(INK);

/** Two halves of the shell, and crumbs of kernel between them. */
function smushed(): Picture {
  const whole = conker(22);
  const half = (side: number): Picture =>
    whole.map((colour, x, y) => {
      const fromEdge = side * (x - 11 - round(abs((y % 6) - 3)) + 1);
      return fromEdge < 0 ? null : fromEdge < 2 ? KERNEL : colour;
    });
  const grass = new Picture(56, 5, (x, y) =>
    y + abs((x % 4) - 2) > 1 ? dither(HUSK, 0.7 - y / 7, x, y) : null,
  );
  const crumb = Picture.fromRows('cc cn', PALETTE).outlined(SHELL[1]);
  return new Picture(56, 26)
    .with(grass, 0, 21)
    .with(half(-1), 8, 2)
    .with(half(1), 27, 2)
    .with(crumb, 23, 19)
    .with(crumb, 29, 20)
    .with(crumb, 27, 14)
    .with(crumb, 2, 19)
    .with(crumb, 50, 18);
}

const LETTERS = [
  '.#### ##... ##... ##... ##... ##... .####',
  '.###. ##.## ##.## ##.## ##.## ##.## .###.',
  '##..## ###.## ###### ###### ##.### ##..## ##..##',
  '##..## ##.##. ####.. ###... ####.. ##.##. ##..##',
  '.###. ##.## ##.## ##### ##.## ##.## ##.##',
  '##### ...## ..##. .##.. ##... ##... #####',
];

/** The game's name, with every other letter raised. */
function logo(scale: number): Picture {
  const pitch = 7 * scale + 2;
  return LETTERS.reduce(
    (word, rows, index) => {
      const shape = Picture.fromRows(rows, { '#': 0 }).scaled(scale);
      const face = shape.map((_, x, y) =>
        shape.at(x, y - 1) === null ? SHINE : dither([0xffe27a, 0xffbe3c, 0xe8862a], y / shape.height, x, y),
      );
      const letter = face
        .outlined(SHELL[1])
        .outlined(INK)
        .centredIn(pitch + 2, shape.height + 4);
      return word.with(letter, index * pitch, (index % 2) * scale);
    },
    new Picture(LETTERS.length * pitch + 2, 8 * scale + 4),
  );
}

/** The underside of a horse chestnut in autumn. It repeats sideways. */
function leaves(): Picture {
  const [width, height] = [80, 84];
  const autumn = [0x7a4a14, 0xb0701c, 0xd99c28, 0xf0c848];
  let tree = new Picture(width, height, (_, y) => (y < height - 24 ? 0x24461a : null));
  for (let n = 0; n < 46; n++) {
    const ramp = n % 7 === 3 ? autumn : HUSK;
    const leaf = new Picture(25, 25, (x, y) => {
      const reach = hypot(x - 12, y - 8);
      const finger = abs(Math.cos(3.5 * Math.atan2(x - 12, y - 8) + (n % 3) * 0.4));
      const length = (4 + 8 * finger) * (y < 8 ? 0.65 : 1.1);
      return reach > length ? null : dither(ramp, finger * 0.5 + reach / 30, x, y);
    }).outlined(0x1c3814);
    const [x, y] = [(n * 49) % width, height - 27 - round(n * 1.55)];
    tree = tree.with(leaf, x, y).with(leaf, x - width, y);
  }
  return tree;
}

/** An open sack of conkers. */
function sack(size: number): Picture {
  const cloth = [0x6e5028, 0x9a7440, 0xc9a263, 0xe4c88c];
  const part = (share: number): number => round(size * share);
  const body = ball(part(0.8), (light, _u, _v, x, y) => dither(cloth, light + 0.15, x, y))
    .map((colour, _, y) => (y < part(0.16) ? null : y < part(0.25) ? PALETTE.r : colour))
    .outlined(INK);
  const small = conker(part(0.3));
  return new Picture(size, size)
    .with(small, part(0.3), part(0.04))
    .with(small, part(0.15), part(0.14))
    .with(small, part(0.43), part(0.14))
    .with(body, part(0.03), part(0.16) - 2)
    .with(small, size - small.width, size - small.height - 1);
}

/** One conker strikes another. */
function clash(size: number): Picture {
  const part = (share: number): number => round(size * share);
  const strings = new Picture(size, size, (x, y) =>
    (y < part(0.6) && x === part(0.74)) || (y < part(0.5) && x === part(0.55) - round(y * 0.62))
      ? SCAR[0]
      : null,
  );
  const star = new Picture(part(0.5), part(0.5), (x, y) => {
    const [u, v] = [x, y].map((at) => at / part(0.25) - 1);
    const reach = hypot(u, v) / (0.55 + 0.4 * Math.cos(7 * Math.atan2(u, v)));
    return reach > 1 ? null : reach > 0.6 ? PALETTE.o : PALETTE.y;
  });
  return strings
    .with(star, part(0.3), part(0.25))
    .with(conker(part(0.48), true), part(0.5), part(0.48))
    .with(conker(part(0.48)), part(0.03), part(0.36));
}

/** A picture for small screens, and the same for large ones. */
const sized = (name: string, draw: (scale: number) => Picture): Record<string, Picture> => ({
  [`${name}.png`]: draw(1),
  [`${name}-large.png`]: draw(2),
});

writeResources('midlets/conkaz/res', {
  'icon.png': conker(14),
  'icon-cracked.png': conker(14, true),
  'husk.png': husk(),
  'conker.png': conker(26),
  'conker-cracked.png': conker(26, true),
  'winner.png': new Picture(22, 26).with(conker(22), 0, 4).with(crown, 2, 0),
  'smushed.png': smushed(),
  'leaves.png': leaves(),
  ...sized('logo', (scale) => logo(2 * scale)),
  ...sized('champion', (scale) => conker(28 * scale)),
  ...sized('rival', (scale) => conker(28 * scale, true).flipped()),
  ...sized('bag', (scale) => sack(scale === 1 ? 32 : 84)),
  ...sized('play', (scale) => clash(scale === 1 ? 32 : 84)),
  'phone.png': icon(`
    .....d.
    ddddddd
    dbbbbbd
    dbwbbbd
    dbbbbbd
    dbbbbbd
    ddddddd
    dgdgdgd
    ddddddd
    dgdgdgd
    ddddddd`),
  'remote.png': icon(`
    .ddd.
    drddd
    ddddd
    dwdwd
    ddddd
    dwdwd
    ddddd
    dwdwd
    ddddd
    dbdyd
    ddddd
    .ddd.`),
  'die.png': icon(`
    .wwwwwwww.
    wkkwwwwkkw
    wkkwwwwkkw
    wwwwwwwwww
    wwwwrrwwww
    wwwwrrwwww
    wwwwwwwwww
    wkkwwwwkkw
    wkkwwwwkkw
    .gggggggg.`),
});
