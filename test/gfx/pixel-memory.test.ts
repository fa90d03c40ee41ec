import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { deserialise } from '#checkpoint/deserialise';
import { serialise } from '#checkpoint/serialise';
import { blit, drawPixels } from '#gfx/blit';
import { drawLine, drawRect } from '#gfx/line';
import { Pen } from '#gfx/pen';
import { drawPolygon } from '#gfx/polygon';
import { readPixels } from '#gfx/read-pixels';
import { arc, roundRect } from '#gfx/rounded';
import { OUTSIDE } from '#gfx/pixel-memory';
import { Surface } from '#gfx/surface';
import { drawText } from '#gfx/text';
import { fillTriangle } from '#gfx/triangle';
import { typefaceFor } from '#gfx/typeface';
import { nodeHost } from '#tools/node/node-host';

const face = typefaceFor({ height: 14, monospace: false, bold: false, italic: true }, nodeHost({}).asset);

function resident(surface) {
  expect((surface.cache ?? surface).locate(Infinity)).not.toBe(OUTSIDE);
  return surface;
}

/** A surface that is always drawn on by the loops in TypeScript. */
function outside(surface) {
  return Object.assign(surface, { locate: () => OUTSIDE });
}

function bytesOf({ pixels }) {
  return Buffer.from(pixels.slice().buffer);
}

/** Noise, in stretches whose alphas are taken from a list in turn. */
function noise(length, alphas) {
  return new Int32Array(length).map(
    (_, i) => (alphas[Math.floor(i / 37) % alphas.length] << 24) | (Math.imul(i + 1, 0x9e3779b1) >>> 8),
  );
}

test('the compiled loops write the very bits that their source does', () => {
  const [width, height] = [150, 70];
  const kinds = [[255], [0, 255], [0, 0, 255, 255, 1, 127, 128, 254]];
  const images = kinds.map((alphas) => new Surface(width, height, 24, noise(width * height, alphas)));
  const sources = [
    ...images.map((image) => image.seal(true)),
    new Surface(width, height, 24, noise(width * height, [7])),
  ];
  sources.forEach(resident);
  const place = fc.integer({ min: -30, max: 160 });
  const size = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 1, max: 146 }));
  const calls = [
    (pen, x, y, w, h, n) => blit(pen, sources[n & 3], 3, 1, w, h >> 2, n >> 2 < 50 ? 0 : n >> 5, x, y),
    (pen, x, y, w, h, n) => blit(pen, sources[n & 3], 0, 0, width, height, (n >> 2) & 3, -(x & 7), y),
    (pen, x, y, w, h, n) =>
      drawPixels(
        pen,
        images[2].pixels,
        5000,
        [w, -w, 0, width][n & 3],
        w,
        h >> 3,
        n >> 5,
        x,
        y,
        ['ignored', 'blended', 'on-or-off'][n % 3],
      ),
    (pen, x, y, w, h) => pen.fillRect(x, y, w, h),
    (pen, x, y, w, h) => pen.fillRect(0, y, 500, h),
    (pen, x, y, w, h, n) => drawLine(pen, x, y, w - 20, n - h),
    (pen, x, y, w, h) => drawRect(pen, x, y, w, h),
    (pen, x, y, w, h, n) => fillTriangle(pen, x, y, x + w, h, n, y + h),
    (pen, x, y, w, h, n) => drawPolygon(pen, [x, y, x + w, h, n, y + h, w, n], n % 2 === 0),
    (pen, x, y, w, h, n) => roundRect(pen, x, y, w, h, n >> 2, 9, n % 2 === 0),
    (pen, x, y, w, h, n) => arc(pen, x, y, w, h, 3 * n, 2 * n, n % 2 === 0),
    (pen, x, y, w, h, n) => drawText(pen, face.textRun(`Quiz ${n & 3}`), x, y, false),
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(1, 3, 61, 144),
      fc.option(fc.tuple(fc.nat(30), fc.nat(30)), { freq: 2 }),
      fc.constantFrom(0xff102030, 0xff102030, 0x80f0a010, 0x00ffffff),
      fc.constantFrom(...calls),
      fc.tuple(place, fc.integer({ min: -30, max: 70 }), size, size, fc.nat(255)),
      (columns, clip, colour, call, numbers) => {
        const [fast, plain] = [resident, outside].map((where) => {
          const pen = new Pen(where(new Surface(columns, 80, 24, noise(columns * 80, [0, 0x55, 255]))));
          if (clip !== null) Object.assign(pen, { left: clip[0] % columns, top: clip[1], bottom: 60 });
          pen.setColour(colour | 0);
          // A shape is cached, and then copied to the memory, only once it has been drawn a few times.
          const charges = [0, 1, 2, 3, 4, 5].map((shift) =>
            call(pen, numbers[0] + shift, ...numbers.slice(1)),
          );
          return { charges, bytes: bytesOf(pen) };
        });
        expect(fast.charges).toEqual(plain.charges);
        expect(fast.bytes.equals(plain.bytes)).toBe(true);
      },
    ),
    { seed: 11, numRuns: 500 },
  );
});

test('pixels are read at the panel’s depth, from wherever they lie and into any rows', () => {
  const [width, height] = [45, 30];
  const channelBits = { 12: [4, 4, 4], 16: [5, 6, 5], 18: [6, 6, 6], 24: [8, 8, 8] };
  const repeated = (level, bits) => {
    const high = level.toString(2).padStart(8, '0').slice(0, bits);
    return parseInt((high + high).slice(0, 8), 2);
  };
  const span = (most) => fc.tuple(fc.nat(most), fc.nat(most)).map((ends) => ends.toSorted((a, b) => a - b));
  fc.assert(
    fc.property(
      fc.constantFrom(1, 12, 16, 18, 24),
      fc.constantFrom(resident, outside, (surface) => resident(surface.seal(true))),
      span(width),
      span(height),
      fc.constantFrom(0, 0, 3),
      (bits, where, [left, right], [top, bottom], gap) => {
        const source = noise(width * height, [0, 0x55, 255]);
        const surface = where(new Surface(width, height, bits, source.slice()));
        const stride = right - left + gap;
        const read = new Int32Array(2 + stride * (bottom - top) + 2).fill(7);
        const expected = read.slice();
        for (let y = top; y < bottom; y++) {
          for (let x = left; x < right; x++) {
            const pixel = source[y * width + x];
            const levels = [16, 8, 0].map((shift) => (pixel >> shift) & 255);
            const isLight = 77 * levels[0] + 150 * levels[1] + 29 * levels[2] >= 128 * 256;
            const shown = levels.map((level, i) =>
              bits === 1 ? 255 * isLight : repeated(level, channelBits[bits][i]),
            );
            expected[2 + (y - top) * stride + x - left] = shown.reduce(
              (argb, level) => (argb << 8) | level,
              surface.opaque ? 255 : pixel >>> 24,
            );
          }
        }
        readPixels(surface, left, top, right - left, bottom - top, read, 2, stride);
        expect(bytesOf({ pixels: read }).equals(bytesOf({ pixels: expected }))).toBe(true);
      },
    ),
    { seed: 5, numRuns: 150 },
  );
});

test('an array that overrides `set` is not handed the pixel memory', () => {
  const read = Object.assign(new Int32Array(100), { set: () => {} });
  readPixels(resident(new Surface(10, 10, 24)), 0, 0, 10, 10, read, 0, 10);
  expect([...new Set(read)]).toEqual([-1]);
});

test('the compiled blend agrees with the formula for every alpha and level', () => {
  const blend = (source, under) => {
    const weight = Math.round(((source >>> 24) * 256) / 255);
    const mix = (shift) =>
      Math.round((((source >> shift) & 255) * weight + ((under >> shift) & 255) * (256 - weight)) / 256) <<
      shift;
    return 0xff000000 | mix(16) | mix(8) | mix(0);
  };
  const source = new Int32Array(256 * 256).map(
    (_, i) => ((i >> 8) << 24) | ((i & 255) * 0x010001) | ((~i & 255) << 8),
  );
  for (const under of [0xff000000, 0xffffffff, 0xff7f8001]) {
    const pen = new Pen(resident(new Surface(256, 256, 24, new Int32Array(source.length).fill(under))));
    drawPixels(pen, source, 0, 256, 256, 256, 0, 0, 0, 'blended');
    expect(bytesOf(pen).equals(bytesOf({ pixels: source.map((pixel) => blend(pixel, under)) }))).toBe(true);
  }
});

test('surfaces and images keep their pixels when others take their place in the memory', () => {
  const sized = (colour) => new Surface(1000, 800, 24, new Int32Array(800_000).fill(colour));
  const pens = [1, 2, 3, 4].map((colour) => new Pen(resident(sized(colour))));
  const images = [5, 6, 7, 8].map((colour) => resident(sized(colour).seal(false)));
  expect([pens[0].surface.address, images[0].cache.address]).toEqual([OUTSIDE, OUTSIDE]);
  pens.forEach((pen, i) => {
    for (let again = 0; again < 4; again++) {
      blit(pen, images[i], 0, 0, 1000, 799, 0, 0, 1);
      blit(pen, pens[(i + 1) % 4].surface, 0, 0, 999, 799, 0, 1, 1);
    }
  });
  expect(pens.map(({ pixels }) => [pixels[0], pixels[1000], pixels[1001]])).toEqual([
    [1, 5, 2],
    [2, 6, 3],
    [3, 7, 4],
    [4, 8, 1],
  ]);
});

test('an array that overrides subarray still gives its own pixels and no others', () => {
  const pen = new Pen(resident(new Surface(20, 20, 24)));
  const liar = Object.assign(new Int32Array(120).subarray(20).fill(0xff123456), {
    subarray: () => new Int32Array(3_000_000),
  });
  drawPixels(pen, liar, 0, 10, 10, 10, 0, 0, 0, 'blended');
  expect([pen.pixels[9], pen.pixels[10]]).toEqual([0xff123456 | 0, -1]);
});

test('a checkpoint copies the surfaces that it holds, and nothing else of the memory', () => {
  const [first, , last] = [10, 500, 10].map((side) => resident(new Surface(side, side, 24)));
  new Pen(last).fillRect(0, 0, 1, 1);
  const graph = serialise([first, last], { names: new Map(), recipeOf: () => undefined });
  expect([graph.small.length, graph.large.length]).toEqual([800, 0]);
  const copies = deserialise(graph, new Map());
  new Pen(copies[0]).fillRect(0, 0, 10, 10);
  expect([first, ...copies].map(({ pixels }) => [pixels[0], pixels[1]])).toEqual([
    [-1, -1],
    [0xff << 24, 0xff << 24],
    [0xff << 24, -1],
  ]);
});
