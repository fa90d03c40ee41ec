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

writeResources('midlets/conkaz/res', {
  'icon.png': conker(14),
  'icon-cracked.png': conker(14, true),
  'husk.png': husk(),
  'conker.png': conker(26),
  'conker-cracked.png': conker(26, true),
  'winner.png': new Picture(22, 26).with(conker(22), 0, 4).with(crown, 2, 0),
  'smushed.png': smushed(),
  'play.png': new Picture(14, 14, (x, y) => (y < 8 && (x === 10 || x === 8 - y) ? SCAR[0] : null))
    .with(conker(8), 6, 6)
    .with(conker(8), 0, 4),
  'bag.png': icon(`
    ...ss..st...
    ....ssst....
    ....rrrr....
    ...ssssst...
    ..ssssssst..
    .ssssssssst.
    sssssnnssstt
    ssssncnessst
    ssssnneesstt
    ssssseessstt
    .ssssssssttt
    ..ttttttttt.`),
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
