import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Rasteriser } from '#gfx3d/rasteriser';
import { Blend, Combine, Cull, FogMode, Mipmap } from '#gfx3d/render-state';
import { FARTHEST } from '#gfx3d/target';
import { Texture } from '#gfx3d/texture';
import { Field, STRIDE, VERTICES, setColour } from '#gfx3d/vertices';

const SIZE = 32;
const WHOLE = { left: 0, top: 0, right: SIZE, bottom: SIZE };
const SEEDED = { seed: 184, numRuns: 150 };

function blank(colour = 0xff000000, hasAlpha = false) {
  const rasteriser = new Rasteriser();
  const pixels = new Int32Array(SIZE * SIZE).fill(colour);
  rasteriser.target.setPixels({ pixels }, SIZE, hasAlpha, new Int32Array(SIZE * SIZE).fill(FARTHEST));
  rasteriser.target.setViewport(0, 0, SIZE, SIZE, WHOLE);
  return rasteriser;
}

function vertex(rasteriser, index, { x, y, z = 0.5, w = 1, colour = -1, u = 0, v = 0, fog = 1, light = 0 }) {
  const at = index * STRIDE;
  rasteriser.place(at, x * w, y * w, z * w, w);
  setColour(at, colour);
  VERTICES.set([light, fog, u, v, 1, u, v, 1], at + Field.Light);
  return at;
}

function triangle(rasteriser, ...corners) {
  rasteriser.prepare();
  rasteriser.triangle(...corners.map((corner, index) => vertex(rasteriser, index, corner)));
}

function cover(rasteriser, values = {}) {
  triangle(rasteriser, { x: 0, y: 0, ...values }, { x: 99, y: 0, ...values }, { x: 0, y: 99, ...values });
}

const pixelAt = (rasteriser, x, y) => rasteriser.target.pixels[y * SIZE + x] >>> 0;
const channelsOf = (argb) => [24, 16, 8, 0].map((shift) => ((argb >>> shift) & 255) / 255);
const lit = (rasteriser) =>
  [...rasteriser.target.pixels.keys()]
    .filter((i) => rasteriser.target.pixels[i] << 8 !== 0)
    .map((i) => [i % SIZE, i >> 5]);

function expectNear(argb, expected, levels) {
  const errors = channelsOf(argb).map((value, i) => Math.abs(value - Math.min(1, Math.max(0, expected[i]))));
  expect(Math.max(...errors) * 255).toBeLessThanOrEqual(levels);
}

describe('coverage', () => {
  const coordinate = fc.integer({ min: -40, max: 160 }).map((quarters) => quarters / 4);
  const point = fc.record({ x: coordinate, y: coordinate });

  test('a triangle covers the pixel centres inside it, and none outside', () => {
    fc.assert(
      fc.property(point, point, point, (a, b, c) => {
        const rasteriser = blank();
        triangle(rasteriser, a, b, c);
        const wrong = [...rasteriser.target.pixels.keys()].filter((i) => {
          const side = (p, q) =>
            (q.x - p.x) * ((i >> 5) + 0.5 - p.y) - (q.y - p.y) * ((i % SIZE) + 0.5 - p.x);
          const sides = [side(a, b), side(b, c), side(c, a)].map(Math.sign);
          const isInside = sides.every((sign) => sign === sides[0]);
          return !sides.includes(0) && isInside !== (rasteriser.target.pixels[i] === -1);
        });
        expect(wrong).toEqual([]);
      }),
      SEEDED,
    );
  });

  test('triangles that share edges cover every pixel once', () => {
    const inner = fc.integer({ min: 1, max: 63 }).map((halves) => halves / 2);
    fc.assert(
      fc.property(inner, inner, (x, y) => {
        const rasteriser = blank();
        rasteriser.state.blend = Blend.Add;
        const rim = [0, 1, 3, 2].map((i) => ({ x: (i & 1) * SIZE, y: (i >> 1) * SIZE, colour: 1 }));
        rim.forEach((corner, i) => triangle(rasteriser, { x, y, colour: 1 }, corner, rim[(i + 1) % 4]));
        expect(new Set(rasteriser.target.pixels)).toEqual(new Set([0xff000001 | 0]));
        expect(rasteriser.covered).toBe(SIZE * SIZE);
      }),
      SEEDED,
    );
  });

  test('culling goes by the order of the corners on the screen', () => {
    const rasteriser = blank();
    rasteriser.state.cull = Cull.Clockwise;
    cover(rasteriser);
    expect(lit(rasteriser)).toEqual([]);
    rasteriser.state.cull = Cull.CounterClockwise;
    cover(rasteriser);
    expect(lit(rasteriser)).toHaveLength(SIZE * SIZE);
  });

  test('the near plane cuts a triangle, and its colour is interpolated at the cut', () => {
    const rasteriser = blank();
    const front = { z: 0.5, colour: 0xff000000 };
    triangle(rasteriser, { x: -90, y: 0, ...front }, { x: 90, y: 0, ...front }, { x: 0, y: 32, z: -0.5 });
    expectNear(pixelAt(rasteriser, 0, 15), [1, 15.5 / 32, 15.5 / 32, 15.5 / 32], 1);
    expect(pixelAt(rasteriser, 0, 16)).toBe(0xff000000);
  });

  test('a line has one pixel in each column and both its ends, and a point has one', () => {
    const rasteriser = blank();
    rasteriser.prepare();
    rasteriser.line(vertex(rasteriser, 0, { x: 1, y: 1 }), vertex(rasteriser, 1, { x: 4, y: 2 }));
    rasteriser.point(vertex(rasteriser, 0, { x: 9.7, y: 8.2 }));
    expect(lit(rasteriser).join(' ')).toBe('1,1 2,1 3,2 4,2 9,8');
  });
});

describe('interpolation', () => {
  const ramp = new Texture(
    256,
    1,
    Int32Array.from({ length: 256 }, (_, x) => x),
    false,
  );
  const wall = [
    { x: 0, y: -40, w: 1, u: 0 },
    { x: 0, y: 72, w: 1, u: 0 },
    { x: 32, y: 16.5, w: 4, u: 256 },
  ];
  const exact = (x) => (256 * (x / 32 / 4)) / (1 - x / 32 + x / 32 / 4);

  test('with perspective, a texel is within a quarter of a pixel of its place', () => {
    const rasteriser = blank();
    rasteriser.state.units[0].texture = ramp;
    triangle(rasteriser, ...wall);
    for (let x = 0; x < SIZE; x++) {
      expect(pixelAt(rasteriser, x, 16) & 255).toBeGreaterThanOrEqual(Math.floor(exact(x + 0.25)));
      expect(pixelAt(rasteriser, x, 16) & 255).toBeLessThanOrEqual(exact(x + 0.75));
    }
  });

  test('without it, coordinates are linear on the screen', () => {
    const rasteriser = blank();
    rasteriser.state.units[0].texture = new Texture(256, 1, ramp.texels, false);
    rasteriser.state.units[0].repeatsU = true;
    rasteriser.state.correctsPerspective = false;
    triangle(rasteriser, ...wall.map((corner) => ({ ...corner, u: corner.u + 0.5 })));
    expect([0, 7, 30].map((x) => pixelAt(rasteriser, x, 16) & 255)).toEqual([4, 60, 244]);
  });

  test('the clip changes no pixel that it leaves', () => {
    const [whole, clipped] = [blank(), blank()];
    clipped.target.setViewport(0, 0, SIZE, SIZE, { left: 7, top: 5, right: 22, bottom: 30 });
    for (const rasteriser of [whole, clipped]) {
      rasteriser.state.units[0].texture = ramp;
      triangle(rasteriser, ...wall);
    }
    const inClip = (i) => i % SIZE >= 7 && i % SIZE < 22 && i >> 5 >= 5 && i >> 5 < 30;
    expect(clipped.target.pixels).toEqual(
      whole.target.pixels.map((pixel, i) => (inClip(i) ? pixel : 0xff000000)),
    );
  });

  test('the fields that a state does not use have no effect', () => {
    const [first, second] = [0, NaN].map((stale) => {
      const rasteriser = blank();
      rasteriser.state.units[0].texture = ramp;
      rasteriser.state.correctsPerspective = false;
      rasteriser.prepare();
      const corners = [
        { x: -190, y: 0, u: 3 },
        { x: 170, y: 5, u: 123 },
        { x: 9, y: 300, u: 69.5 },
      ].map((corner, i) => vertex(rasteriser, i, { ...corner, colour: 0xffc0c0c0 }));
      for (const at of corners) {
        for (const field of [Field.Alpha, Field.Light, Field.Fog, Field.Q0, Field.U1])
          VERTICES[at + field] = stale;
      }
      rasteriser.triangle(...corners);
      return rasteriser.target.pixels;
    });
    expect(second).toEqual(first);
  });

  test('a flat triangle has the colour of its third corner, even when that is clipped away', () => {
    const rasteriser = blank();
    rasteriser.state.isFlat = true;
    triangle(rasteriser, { x: -90, y: 0 }, { x: 90, y: 0 }, { x: 0, y: 32, z: -0.5, colour: 0xff123456 });
    expect(pixelAt(rasteriser, 5, 5)).toBe(0xff123456);
  });

  test('textures that push each other out of the cache are copied in again', () => {
    const rasteriser = blank();
    const textures = [1, 2, 3].map(
      (colour) => new Texture(1024, 1024, new Int32Array(1 << 20).fill(colour), false),
    );
    const shown = [0, 1, 2, 0, 1].map((index) => {
      Object.assign(rasteriser.state.units[0], { texture: textures[index] });
      Object.assign(rasteriser.state.units[1], { texture: textures[(index + 1) % 3], combine: Combine.Add });
      cover(rasteriser);
      return pixelAt(rasteriser, 0, 0) & 255;
    });
    expect(shown).toEqual([3, 5, 4, 3, 5]);
  });

  test('along a wall, the mipmap level follows the distance', () => {
    const rasteriser = blank();
    const texels = Int32Array.from({ length: 16 }, (_, x) => (x % 2 === 0 ? 255 : 0));
    const texture = new Texture(16, 1, texels, false);
    Object.assign(rasteriser.state.units[0], { texture, mipmap: Mipmap.Nearest, repeatsU: true });
    triangle(rasteriser, ...wall.map((corner) => ({ ...corner, u: corner.u / 8 })));
    // A pixel spans a quarter of a texel at the near end, and four texels at the far end.
    expect([0, 5, 28, 30].map((x) => pixelAt(rasteriser, x, 16) & 255)).toEqual([255, 0, 128, 128]);
  });

  test('a flat triangle looks the same before and after its texture has been tinted', () => {
    fc.assert(
      fc.property(
        fc.integer().map((argb) => argb & ~1),
        fc.int32Array({ minLength: 64, maxLength: 64 }),
        (colour, row) => {
          const texels = Int32Array.from({ length: 64 * 32 }, (_, i) => row[i & 63]);
          const texture = new Texture(64, 32, texels, true);
          const pictures = Array.from({ length: 12 }, () => {
            const rasteriser = blank();
            rasteriser.state.blend = Blend.Alpha;
            rasteriser.state.units[0].texture = texture;
            triangle(
              rasteriser,
              { x: 0, y: 0, colour },
              { x: 32, y: 0, u: 64, colour },
              { x: 0, y: 9, colour },
            );
            return rasteriser;
          });
          expect(pictures[0].state.units[0].readFrom).not.toBe(pictures[11].state.units[0].readFrom);
          expect(pictures[11].target.pixels).toEqual(pictures[0].target.pixels);
        },
      ),
      { ...SEEDED, numRuns: 20 },
    );
  });

  test('bilinear filtering weighs the four nearest texels', () => {
    const rasteriser = blank();
    const texture = new Texture(2, 2, Int32Array.of(0xff0000, 0x00ff00, 0x0000ff, 0), false);
    Object.assign(rasteriser.state.units[0], { texture, isBilinear: true });
    cover(rasteriser, { u: 0.75, v: 1 });
    expectNear(pixelAt(rasteriser, 3, 3), [1, 0.75 * 0.5, 0.25 * 0.5, 0.75 * 0.5], 1);
  });

  test.each([
    [Mipmap.Nearest, 1.3, 1],
    [Mipmap.Nearest, 1.5, 0.5],
    [Mipmap.Linear, 1.5, 1 - Math.log2(1.5) / 2],
  ])('mipmap mode %d at %d texels a pixel', (mipmap, scale, expected) => {
    const rasteriser = blank();
    const texture = new Texture(2, 2, Int32Array.of(-1, 0, 0, -1), false);
    Object.assign(rasteriser.state.units[0], { texture, mipmap, repeatsU: true, repeatsV: true });
    triangle(rasteriser, { x: 0, y: 0 }, { x: 20, y: 0, u: 20 * scale }, { x: 0, y: 20, v: 20 * scale });
    expectNear(pixelAt(rasteriser, 0, 0), [1, expected, expected, expected], 2);
  });
});

describe('fragments', () => {
  const colour = fc.integer();

  test.each([
    [Blend.Replace, (s) => s],
    [Blend.Alpha, (s, d, a) => s * a + d * (1 - a)],
    [Blend.AlphaAdd, (s, d, a) => s * a + d],
    [Blend.Modulate, (s, d) => s * d],
    [Blend.ModulateTwice, (s, d) => 2 * s * d],
    [Blend.Half, (s, d, _, i) => (i === 0 ? s : (s + d) / 2)],
    [Blend.Add, (s, d, _, i) => (i === 0 ? s : s + d)],
    [Blend.Subtract, (s, d, _, i) => (i === 0 ? s : d - s)],
  ])('blend %d follows its formula', (blend, formula) => {
    fc.assert(
      fc.property(colour, colour, (source, old) => {
        const rasteriser = blank(old, true);
        rasteriser.state.blend = blend;
        cover(rasteriser, { colour: source });
        const [s, d] = [source, old].map(channelsOf);
        const expected = s.map((_, i) => formula(s[i], d[i], s[0], i));
        expectNear(pixelAt(rasteriser, 3, 3), expected, blend === Blend.ModulateTwice ? 2 : 1);
      }),
      SEEDED,
    );
  });

  test.each([
    [Combine.Replace, (_, t) => t, (_, t) => t],
    [Combine.Modulate, (f, t) => f * t, (f, t) => f * t],
    [Combine.Decal, (f, t, a) => f * (1 - a) + t * a, (f) => f],
    [Combine.Blend, (f, t, _, c) => f * (1 - t) + c * t, (f, t) => f * t],
    [Combine.Add, (f, t) => f + t, (f, t) => f * t],
  ])('texture function %d follows its formula on either unit', (combine, colourFormula, alphaFormula) => {
    fc.assert(
      fc.property(colour, colour, colour, fc.nat(1), (fragment, texel, blendColour, unit) => {
        const rasteriser = blank(0, true);
        const [first, second] = [texel, fragment].map((argb) => new Texture(1, 1, Int32Array.of(argb), true));
        rasteriser.state.units[0].texture = second;
        Object.assign(rasteriser.state.units[unit], { texture: first, combine, blendColour });
        cover(rasteriser, { colour: unit === 0 ? fragment : -1 });
        const [f, t, c] = [fragment, texel, blendColour].map(channelsOf);
        const expected = f.map((_, i) => (i === 0 ? alphaFormula : colourFormula)(f[i], t[i], t[0], c[i]));
        expectNear(pixelAt(rasteriser, 3, 3), expected, 1);
      }),
      SEEDED,
    );
  });

  test.each([
    [FogMode.Linear, 0.25, 0.25],
    [FogMode.Linear, -3, 0],
    [FogMode.Exponential, 1.5, Math.exp(-1.5)],
  ])('fog mode %d at %d leaves %d of the colour', (mode, fog, factor) => {
    const rasteriser = blank();
    Object.assign(rasteriser.state, { fog: mode, fogColour: 0x0000ff });
    cover(rasteriser, { colour: 0xffff0000, fog });
    expectNear(pixelAt(rasteriser, 3, 3), [1, factor, 0, 1 - factor], 1);
  });

  test('the depth test passes what is nearer or as near', () => {
    const rasteriser = blank();
    const shown = [1, 0.4, 0.6, 0.4].map((z, colour) => {
      cover(rasteriser, { z, colour: colour + 1 });
      return pixelAt(rasteriser, 20, 20) & 255;
    });
    expect(shown).toEqual([1, 2, 2, 4]);
  });

  test('a texel below the alpha threshold writes neither colour nor depth', () => {
    const rasteriser = blank();
    rasteriser.state.units[0].texture = new Texture(2, 1, Int32Array.of(0x00ffffff, 0xff123456), true);
    rasteriser.state.alphaThreshold = 1;
    rasteriser.prepare();
    rasteriser.rectangle(
      vertex(rasteriser, 0, { x: 0, y: 0 }),
      vertex(rasteriser, 1, { x: 2, y: 1, u: 2, v: 1 }),
    );
    expect([0, 1].map((x) => pixelAt(rasteriser, x, 0))).toEqual([0xff000000, 0xff123456]);
    expect(rasteriser.target.depth[0]).toBe(FARTHEST);
  });

  test('toon shading has two levels, which meet at the threshold', () => {
    const rasteriser = blank();
    Object.assign(rasteriser.state, { isToon: true, toonThreshold: 80, toonLow: 64, toonHigh: 255 });
    triangle(rasteriser, { x: 0, y: 0 }, { x: 32, y: 0, light: 255 }, { x: 0, y: 32 });
    expect([0, 9, 10, 25].map((x) => pixelAt(rasteriser, x, 0) & 255)).toEqual([64, 64, 255, 255]);
  });
});
