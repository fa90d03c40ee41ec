import { SeededRandom } from '#kernel';
import { Picture, dither, mix, rgba } from '../kit/index';
import { draw } from './palette';

const { abs, floor, max, min, round, sqrt } = Math;

const TILE = 128;

/** Smooth random values from 0 to 1 that repeat every tile. */
function noise(seed: number, cells: number, octaves: number): (x: number, y: number) => number {
  const random = new SeededRandom(seed);
  const grid = Array.from({ length: cells * cells }, () => random.next());
  const finer = octaves > 1 ? noise(seed + 1, cells * 2, octaves - 1) : null;
  const at = (column: number, row: number): number => grid[(row % cells) * cells + (column % cells)];
  const between = (a: number, b: number, t: number): number => a + (b - a) * t * t * (3 - 2 * t);
  return (x, y) => {
    const [u, v] = [((x + TILE) * cells) / TILE, ((y + TILE) * cells) / TILE];
    const [i, j] = [floor(u), floor(v)];
    const value = between(
      between(at(i, j), at(i + 1, j), u - i),
      between(at(i, j + 1), at(i + 1, j + 1), u - i),
      v - j,
    );
    return finer ? 0.62 * value + 0.38 * finer(x, y) : value;
  };
}

const gas = noise(11, 3, 4);
const dust = new SeededRandom(5);
export const nebula = new Picture(TILE, TILE, (x, y) =>
  dust.below(330) === 0
    ? 0x4a5590
    : dither([0x05061a, 0x080a24, 0x0e1032, 0x171442, 0x221a50], (gas(x, y) - 0.3) * 1.9, x, y),
);

/** From faint to bright. */
export const stars = Picture.strip(
  ['s', 'S', '.b bw .b', '..b ..c bcw ..c ..b', '...b ...B ..bC bBCw ..bC ...B ...b'].map((rows) =>
    draw(rows).mirrored(),
  ),
);

const bands = noise(3, 8, 2);
export const planet = new Picture(75, 45, (x, y) => {
  const [u, v] = [(x - 37) / 21, (y - 22) / 21];
  const ring = sqrt((u * 0.96 - v * 0.28) ** 2 + ((v * 0.96 + u * 0.28) * 3.6) ** 2);
  const onGlobe = u * u + v * v < 1;
  if (ring > 1.25 && ring < 1.75 && abs(ring - 1.55) > 0.03 && (!onGlobe || v + u * 0.29 > 0)) {
    return dither([0x2c2a54, 0x55507e, 0x8a7ca0], 0.6 - u * 0.3 - (ring - 1.25) * 0.4, x, y);
  }
  if (!onGlobe) return null;
  const light = 0.55 * sqrt(1 - u * u - v * v) - 0.45 * u - 0.35 * v;
  const band = bands(x / 6, (y + u * 6) * 4) - 0.5;
  return dither(
    [0x0d0c28, 0x1e1c48, 0x24406e, 0x2f6a8a, 0x4f9aa4, 0x8cc8bc],
    light + 0.1 + band * 0.55,
    x,
    y,
  );
});

const swell = noise(27, 4, 3);
const ripples = noise(8, 16, 1);
export const sea = new Picture(TILE, TILE, (x, y) =>
  y % 4 === 0 && ripples(x, y * 5) > 0.84
    ? 0x2f5590
    : dither([0x142a5e, 0x163064, 0x18366c], swell(x, y) * 1.6 - 0.3, x, y),
);

/** Hills, a beach and shallows that fade into the sea. */
function island(seed: number): Picture {
  const hills = noise(seed, 7, 3);
  const heightAt = (x: number, y: number): number =>
    0.42 - sqrt(((x - 40) / 40) ** 2 + ((y - 32) / 32) ** 2) + (hills(x, y) - 0.5) * 0.75;
  return new Picture(81, 65, (x, y) => {
    const height = heightAt(x, y);
    if (height > 0.05)
      return dither(
        [0x183c48, 0x20504f, 0x2c6458, 0x447c62],
        0.5 + (heightAt(x + 2, y + 2) - height) * 3.5,
        x,
        y,
      );
    if (height > 0) return 0x8a8478;
    const shallowness = min(1 + height * 2.8, min(x, y, 80 - x, 64 - y) / 12);
    return dither([null, 0x1c427a, 0x205282, 0x2c6c90], shallowness, x, y);
  });
}
export const islands = Picture.strip([2, 14, 31].map(island));

/** Round puffs, each lit from the upper left, the later ones in front. `shades` run from dark to light. */
function cloud(seed: number, width: number, height: number, shades: readonly number[]): Picture {
  const random = new SeededRandom(seed);
  const puffs = Array.from({ length: 22 }, () => {
    const along = random.next() * 2 - 1;
    const radius = height * (0.3 - 0.17 * abs(along)) * (0.75 + 0.25 * random.next());
    const rise = (random.next() * 2 - 1) * (height / 2 - radius - 1) * (1 - 0.75 * abs(along));
    return { x: width / 2 + along * (width / 2 - height * 0.2), y: height / 2 + rise, radius };
  }).sort((a, b) => b.y - a.y);
  return new Picture(width, height, (x, y) => {
    const puff = puffs.find((each) => ((x - each.x) / 1.3) ** 2 + (y - each.y) ** 2 < each.radius ** 2);
    if (!puff) return null;
    const light =
      0.95 - (0.6 * y) / height - ((x - puff.x) * 0.12 + (y - puff.y) * 0.33) / puff.radius - 0.12;
    return shades[max(0, min(shades.length - 1, round(light * (shades.length - 1))))];
  });
}

export const lowClouds = Picture.strip(
  [1, 2, 6].map((seed) => cloud(seed, 70, 34, [0x2f3a78, 0x424688, 0x5c5498, 0x7c64a4, 0xa078ac])),
);
export const highClouds = Picture.strip(
  [4, 9].map((seed) => cloud(seed, 104, 44, [0xa888c8, 0xd0a0d0, 0xf4c0d4, 0xffe4dc])),
).map((colour) => rgba(colour, 0.5));

/** The hive's hull: bevelled plates, split at random, on either side of a glowing conduit. */
function hull(): Picture {
  const random = new SeededRandom(12);
  let picture = new Picture(TILE, TILE, (x, y) => {
    const out = abs(x - 7.5);
    if (y % 32 < 4 && out < 7) return [0x4a3c58, 0x352a44, 0x2a2038, 0x0c0812][y % 32];
    return out < 3
      ? mix(0x8a1c34, 0x30101e, min(1, out / 5 + abs((y % 32) - 18) / 26))
      : out > 4 && out < 6
        ? 0x241a30
        : 0x0c0812;
  });
  const plate = (left: number, top: number, width: number, height: number): void => {
    if (width > 56 || (width >= 28 && random.below(3) === 0)) {
      for (const half of [0, width / 2]) plate(left + half, top, width / 2, height);
    } else if (height > 32 || (height > 16 && random.below(2) === 0)) {
      for (const half of [0, height / 2]) plate(left, top + half, width, height / 2);
    } else {
      const base = [0x221a32, 0x281e3a, 0x1d162c][random.below(3)];
      const fitting = random.below(6);
      const face = new Picture(width, height, (x, y) => {
        const [right, bottom] = [width - 1 - x, height - 1 - y];
        if (right === 0 || bottom === 0) return 0x0c0812;
        if (x === 0 || y === 0) return mix(base, 0x9a80c0, 0.2);
        const inner = min(x, y, right - 1, bottom - 1) >= 4;
        if (fitting === 0 && inner) return y % 3 === 0 ? 0x3a2e4e : 0x100b1a;
        if (fitting === 1 && inner && y < 6 && x % 4 < 2) return 0x1f6a70;
        if (fitting === 2 && inner && bottom < 8) return (x + y) % 8 < 4 ? 0x54401e : 0x140f1c;
        return min(x, right - 1) === 2 && min(y, bottom - 1) === 2 ? 0x463a5c : base;
      });
      picture = picture.with(face, left, top);
    }
  };
  plate(16, 0, TILE - 16, TILE);
  return picture;
}
export const hive = hull();
