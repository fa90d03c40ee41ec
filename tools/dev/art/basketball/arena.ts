import { SeededRandom } from '#kernel';
import { Picture, dither, mix } from '../kit/index';
import { INK } from './athletes';
import { lettering } from './lettering';

const { abs, floor, hypot, max } = Math;

const SIZE = 128;
const CROWD_TOP = 21;
const HOARDING_TOP = 53;
const FLOOR_TOP = 62;
const AXIS = 96;
const NIGHT = 0x181428;

const block = (width: number, height: number, colour: number): Picture =>
  new Picture(width, height, () => colour);

function panel(width: number, height: number, fill: number, edge: number): Picture {
  return block(width, height, edge).with(block(width - 2, height - 2, fill), 1, 1);
}

function scoreboard(): Picture {
  return new Picture(SIZE, CROWD_TOP, (_, y) => (y === CROWD_TOP - 1 ? 0x585878 : 0x28243c))
    .with(panel(22, 18, 0x143488, 0x4888f8), 18, 1)
    .with(panel(46, 18, 0x0c0810, 0x585878), 41, 1)
    .with(panel(22, 18, 0x881424, 0xf85050), 88, 1)
    .with(lettering('you', 0x88b8ff), 5, 8)
    .with(lettering('cpu', 0xff9090), 112, 8);
}

const FAN = {
  seated: '....... ..hhh.. ..sss.. ..sss.. .jjjjj. .jjjjj. .jjjjj. .jjjjj.',
  cheering: 's.hhh.s s.sss.s j.sss.j .jjjjj. ..jjj.. ..jjj.. .jjjjj. .jjjjj.',
};
const SHIRTS = [0x3878e8, 0x3878e8, 0xe03840, 0xe03840, 0xe8c040, 0xd8d8e8, 0x48a868, 0x9060c0];
const SKINS = [0xf8c898, 0xe0a070, 0xa86838, 0x784828];
const HAIR = [0x281820, 0x603818, 0xd0a040, 0x984020, 0xb0b0b8];

/** Rows of fans that fade into the dark. */
export function crowd(cheering: boolean): Picture {
  const random = new SeededRandom(23);
  const pick = (colours: number[]): number => colours[floor(random.next() * colours.length)];
  let stand = block(SIZE, HOARDING_TOP - CROWD_TOP, NIGHT);
  for (let row = 0; row < 5; row++) {
    for (let x = (row % 2) * 3 - 4; x < SIZE; x += 7) {
      const palette = { h: pick(HAIR), s: pick(SKINS), j: pick(SHIRTS) };
      const fan = Picture.fromRows(random.next() < 0.75 && cheering ? FAN.cheering : FAN.seated, palette);
      const dimmed = fan.map((colour) => mix(colour, NIGHT, 0.8 - row * 0.075));
      stand = stand.with(dimmed, x, row * 6 + floor(random.next() * 2));
    }
  }
  return stand;
}

function hoarding(): Picture {
  const height = FLOOR_TOP - HOARDING_TOP;
  const board = new Picture(SIZE, height, (x, y) => {
    if (y === 0 || y === height - 1) return y === 0 ? 0x98a0c0 : INK;
    const fromMiddle = abs(x - 63.5);
    return fromMiddle > 20 && (fromMiddle + abs(y - 4)) % 10 < 3 ? 0x406890 : 0x203c60;
  });
  return board.with(lettering('softkey', 0xd8e0f0).centredIn(SIZE, height));
}

/** The paint on the floor, by distance from the half-way line and from the axis. Depth is foreshortened. */
function paintAt(across: number, depth: number): 'circle' | 'key' | 'inside' | 'outside' {
  if (hypot(across, depth * 1.7) < 10) return 'circle';
  if (across > 36 && depth < 10) return 'key';
  return hypot(max(0, 50 - across) * 0.86, depth) < 28 && across > 0 ? 'inside' : 'outside';
}

function parquet(x: number, y: number): number {
  const row = floor(y / 3);
  const along = x + row * 11;
  const plank = (floor(along / 26) * 7 + row * 5) % 4;
  const wood = mix(
    [0xd8984c, 0xe0a458, 0xd49044, 0xdc9c50][plank],
    0x905028,
    along % 26 === 0 ? 0.3 : y % 3 === 0 ? 0.1 : 0,
  );
  return mix(wood, 0x583020, max(0, 8 - y) * 0.06);
}

function floorBoards(): Picture {
  const zoneAt = (x: number, y: number): string => paintAt(abs(x - 63.5), abs(y + FLOOR_TOP - AXIS));
  return new Picture(SIZE, SIZE - FLOOR_TOP, (x, y) => {
    const wood = parquet(x, y);
    const zone = zoneAt(x, y);
    const outwards = x < 64 ? -1 : 1;
    const edge = zone !== zoneAt(x + outwards, y) || zone !== zoneAt(x, y + (y + FLOOR_TOP < AXIS ? -1 : 1));
    if (edge || y === 2 || y === SIZE - FLOOR_TOP - 1 || (x === 64 && y > 2)) return 0xfcf0d8;
    if (zone === 'circle') return mix(wood, 0x207868, 0.7);
    if (zone === 'key') return mix(wood, x < 64 ? 0x2050c0 : 0xc02830, 0.72);
    // A shot of the human's scores from these columns.
    return x >= 74 && x <= 94 && y > 2 ? mix(wood, 0xfff4c8, 0.36) : wood;
  });
}

export function court(): Picture {
  return new Picture(SIZE, SIZE)
    .with(scoreboard())
    .with(crowd(false), 0, CROWD_TOP)
    .with(hoarding(), 0, HOARDING_TOP)
    .with(floorBoards(), 0, FLOOR_TOP);
}

const HOOP = `
  .......ww...........
  ......wbw...........
  .....wbbw...........
  .....wbbw...........
  .....wbbw...........
  .....wbbw...........
  .....wbrw...........
  .....wrrw...........
  .....wrrw...........
  ..gggwrrw...........
  .gGGGwrrw..RRRRRRR..
  gG...wrrwRR.......RR
  gG...wrbwooo.....ooo
  gG..gwbbw.ooooooooo.
  gG.gGwbw..w.w.w.w.w.
  gGgG.ww....w.w.w.w..
  gGG........ww.w.ww..
  gG..........w.w.w...
  gG..........ww.ww...
  gG..........w.w.w...`;

export function hoop(): Picture {
  const palette = {
    w: 0xf8f8f8,
    b: 0x88b8d8,
    r: 0xe04030,
    R: 0xb83810,
    o: 0xff7020,
    g: 0xc0c8d8,
    G: 0x687088,
  };
  return Picture.fromRows(HOOP, palette);
}

/** Both baskets on their posts. The picture ends 4 pixels below the axis, and the rims are 38 above that. */
export function baskets(): Picture {
  const post = new Picture(2, 18, (x) => [0xc0c8d8, 0x687088][x]);
  const padding = new Picture(4, 15, (x, y) =>
    y % 5 === 4 ? 0x182040 : [0x485898, 0x303c78][x >> 1],
  ).outlined(INK);
  const left = new Picture(SIZE, 53).with(hoop(), 1, 0).with(post, 1, 20).with(padding, -1, 35);
  return left.with(left.flipped());
}

export function shadow(): Picture {
  return new Picture(15, 5, (x, y) =>
    hypot((x - 7) / 7.5, (y - 2) / 2.5) < 1 && (x + y) % 2 === 0 ? 0x603818 : null,
  );
}

export function bricks(): Picture {
  return new Picture(48, 32, (x, y) => {
    const row = y >> 3;
    const along = (x + (row % 2) * 8) % 48;
    if (y % 8 === 7 || along % 16 === 15) return 0x140e18;
    const shade = [0x402430, 0x38202c, 0x482830, 0x301c28][((along >> 4) * 3 + row * 7 + (row >> 1)) % 4];
    return y % 8 === 0
      ? mix(shade, 0xc09090, 0.12)
      : dither([mix(shade, INK, 0.3), shade], 1.3 - (y % 8) / 7, x, y);
  });
}

/** The bezel round the court on a larger screen. */
export function surround(): Picture {
  const rings = [0x0c0810, 0xa8b0c8, 0x686c88, 0x383850, 0x0c0810];
  const side = SIZE + 2 * rings.length;
  return new Picture(side, side, (x, y) => rings[Math.min(x, y, side - 1 - x, side - 1 - y)] ?? null);
}
