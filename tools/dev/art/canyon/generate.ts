// Makes Canyon Run's resources. Run: node tools/dev/run.js tools/dev/art/canyon/generate.ts
import { Picture, effect, mix, song, writeResources } from '../kit/index';

const { PI, abs, cos, floor, hypot, max, min, sin } = Math;

const INK = 0x2a1430;
/** The game has the first colour above the picture and the last as its fog, and its horizon is at this row. */
const SKY = [0x2c3a8c, 0x5452a8, 0xa462b0, 0xf08a98, 0xffb48c, 0xffd2a0];
const HORIZON = 150;

function gradient(ramp: readonly number[], level: number): number {
  const place = max(0, min(0.999, level)) * (ramp.length - 1);
  return mix(ramp[floor(place)], ramp[floor(place) + 1], place % 1);
}

/** It repeats sideways, and the plane starts out towards its left edge. */
function sky(): Picture {
  const width = 256;
  const wave = (x: number, turns: number, phase: number): number => sin((2 * PI * turns * x) / width + phase);
  return new Picture(width, HORIZON + 30, (x, y) => {
    const fromSun = hypot(((x + width / 2 - 14) % width) - width / 2, y - 112);
    const glow = mix(
      gradient(SKY, y / (HORIZON - 8)),
      0xfff0c0,
      max(0, 1 - fromSun / 46) ** 2 * min(1, max(0, (HORIZON - y) / 20)),
    );
    const band =
      sin(y / 4.2 + 0.9 * wave(x, 1, y / 17)) + 0.55 * wave(x, 3, y / 7) + 0.25 * wave(x, 8, y / 2.5);
    const cloud = max(0, min(1, (band - 0.85) * 3)) * max(0, 1 - abs(y - 75) / 50);
    return mix(mix(glow, 0xfffce8, max(0, min(1, 12.5 - fromSun))), 0xffd8c8, cloud * 0.85);
  });
}

/** It spans the river, and repeats along it. */
function water(): Picture {
  const size = 64;
  return new Picture(size, size, (x, y) => {
    const [u, v] = [(2 * PI * x) / size, (2 * PI * y) / size];
    const shallow = abs(x - size / 2 + 0.5) / (size / 2);
    const ripple = sin(5 * v + 1.6 * sin(3 * u + v) + sin(5 * u - 2 * v)) * (0.6 + 0.4 * cos(4 * u + 3 * v));
    return mix(
      gradient([0x14709c, 0x1888ac, 0x2cb0bc, 0x9ce4d0], shallow + 0.08 * ripple),
      0xd8f4f0,
      max(0, ripple - 0.62) * 1.3,
    );
  });
}

const LETTERS: Record<string, string> = {
  C: '.#### ##... ##... ##... ##... .####',
  A: '.###. ##.## ##.## ##### ##.## ##.##',
  N: '##..# ###.# ##### ##.## ##..# ##..#',
  Y: '##.## ##.## ##.## .#### ...## ####.',
  O: '.###. ##.## ##.## ##.## ##.## .###.',
  R: '####. ##.## ##.## ####. ##.## ##.##',
  U: '##.## ##.## ##.## ##.## ##.## .###.',
};

function word(text: string, scale: number, ramp: readonly number[]): Picture {
  const letters = Array.from(text, (letter) => Picture.fromRows(LETTERS[letter], { '#': 0 }).centredIn(6, 6));
  const upright = Picture.strip(letters).scaled(scale);
  const lean = (y: number): number => (upright.height - y) >> 2;
  return new Picture(upright.width + lean(0), upright.height, (x, y) =>
    upright.at(x - lean(y), y) === null ? null : gradient(ramp, y / upright.height),
  )
    .outlined(INK)
    .outlined(INK);
}

function logo(scale: number): Picture {
  const top = word('CANYON', scale, [0xffffff, 0xffe24a, 0xff8c28]);
  const bottom = word('RUN', scale - 1, [0xffffff, 0xffffff, 0x9ce4f0]);
  return new Picture(top.width, top.height + bottom.height)
    .with(top)
    .with(bottom, top.width - bottom.width - 2 * scale, top.height);
}

const plane = Picture.fromRows('.....r .....r ....wb rrwwwr .rwwwr .....r .....r ...wwr', {
  r: 0xf03428,
  w: 0xffffff,
  b: 0x3aa8f0,
})
  .mirrored()
  .outlined(INK);

const ring = new Picture(22, 22, (x, y) =>
  abs(hypot(x - 10.5, y - 10.5) - 9.5) < 1.5 ? gradient([0xfff4a0, 0xffb020], y / 22) : null,
);

const theme = song(132, [
  {
    program: 78,
    stepsABeat: 2,
    notes: `D5 - - A5 - - G5 F5 | G5 - E5 C5 - - . . | D5 - - F5 - - G5 A5 | E5 - - - - - . . |
            D5 - - A5 - - C6 D6 | C6 - G5 E5 - - F5 G5 | F5 - D5 - E5 - C#5 - | D5 - - - - - . .`,
  },
  {
    program: 27,
    volume: 72,
    stepsABeat: 2,
    notes: ['D4+F4+A4', 'C4+E4+G4', 'Bb3+D4+F4', 'A3+C#4+E4']
      .map((chord) => `. ${chord} . ${chord} ${chord} . ${chord} .`)
      .join(' | '),
  },
  {
    program: 33,
    stepsABeat: 2,
    notes:
      'D2 . D2 D2 A2 . D2 D2 | C2 . C2 C2 G2 . C2 C2 | Bb1 . Bb1 Bb1 F2 . Bb1 Bb1 | A1 . A1 A1 E2 . A1 C#2',
  },
  { program: 'drums', volume: 84, notes: 'k . h h s . h h k . h k s . h h' },
]);

writeResources('midlets/canyon/res', {
  'icon.png': ring.with(plane.centredIn(22, 22)),
  'logo.png': logo(3),
  'logo-large.png': logo(5),
  'sky.png': sky(),
  'spare.png': plane,
  'water.png': water(),
  'theme.mid': theme,
  'ring.wav': effect(
    [1175, 1760].map((from, note) => ({ wave: 'triangle', from, delay: 60 * note, duration: 200, fade: 2 })),
  ),
  'miss.wav': effect([{ wave: 'triangle', from: 330, to: 200, duration: 160, volume: 0.35 }]),
  'crash.wav': effect([{ wave: 'noise', from: 1900, to: 90, duration: 700, volume: 0.8, fade: 1.8 }], 8000),
});
