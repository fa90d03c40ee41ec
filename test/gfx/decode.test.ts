import { readFileSync, readdirSync } from 'node:fs';
import { deflateRawSync, deflateSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { GifWriter } from 'omggif';
import { PNG } from 'pngjs';
import { ImageError, decodeImage } from '#gfx/decode';
import { Surface } from '#gfx/surface';
import { imageOf } from '#api/javax/microedition/lcdui/Image';
import { inflatePrefix, useNativeZlib } from '#deflate/inflate';
import { NODE_ZLIB } from '#tools/node/native-zlib';
import { onPhone, rowsOf } from './picture';

// ImageMagick wrote this picture in each format. The files named clear-* have white as transparent,
// and those named large-* are eight times the size.
const PICTURE = ['rgby#', '....m', '#rrrb'];
const NAMES = readdirSync('test/gfx/images').filter((name) => !name.startsWith('red'));
const read = (name) => readFileSync(`test/gfx/images/${name}`);

function rowsIn(bytes) {
  const { width, height, pixels } = decodeImage(bytes);
  let rows;
  onPhone(() => (rows = rowsOf(imageOf(new Surface(width, height, 24, pixels).seal(true)))))();
  return rows;
}

/** A palette PNG whose checksums are all wrong. */
function pngOf(width, height, stream, interlace = 0, depth = 1, palette = [255, 0, 0]) {
  const word = (value) => [value >>> 24, value >> 16, value >> 8, value];
  const chunk = (type, data) =>
    Buffer.concat([Buffer.from(word(data.length)), Buffer.from(type), Buffer.from(data), Buffer.alloc(4)]);
  return Buffer.concat([
    read('rgb.png').subarray(0, 8),
    chunk('IHDR', [...word(width), ...word(height), depth, 3, 0, 0, interlace]),
    chunk('PLTE', palette),
    chunk('IDAT', stream),
    chunk('IEND', []),
  ]);
}

test.each(NAMES.filter((name) => !name.startsWith('large')))('%s decodes exactly', (name) => {
  expect(rowsIn(read(name))).toEqual(
    name.startsWith('clear') ? PICTURE.map((row) => row.replaceAll('.', ' ')) : PICTURE,
  );
});

test.each(NAMES.filter((name) => name.startsWith('large')))('%s decodes to within a few levels', (name) => {
  const { width, height, pixels } = decodeImage(read(name));
  expect([width, height]).toEqual([40, 24]);
  decodeImage(read('rgb.png')).pixels.forEach((expected, i) => {
    const actual = pixels[(Math.floor(i / 5) * 8 + 4) * 40 + (i % 5) * 8 + 4];
    for (const shift of [0, 8, 16, 24])
      expect(Math.abs(((actual >> shift) & 255) - ((expected >> shift) & 255))).toBeLessThan(4);
  });
});

test('a PNG may have bytes after its end, or no end', () => {
  expect(rowsIn(Buffer.concat([read('rgb.png'), Buffer.from('\0\0more of the pack file')]))).toEqual(PICTURE);
  expect(rowsIn(read('rgb.png').subarray(0, -12))).toEqual(PICTURE);
});

test('a PNG may have wrong checksums, and an index past its palette is black', () => {
  const stream = deflateSync(Buffer.from([0, 0b01000000]));
  stream[stream.length - 1] ^= 1;
  expect(rowsIn(pngOf(3, 1, stream))).toEqual(['r#r']);
});

test('a PNG with too little pixel data is refused', () => {
  expect(() => decodeImage(pngOf(3, 2, deflateSync(Buffer.from([0, 0]))))).toThrow(
    'a damaged or unsupported PNG image',
  );
});

test.each([0, 1])('pixel data past the image’s size is not read (interlace %i)', (interlace) => {
  const flood = Buffer.concat([deflateSync(Buffer.alloc(20 << 20)).subarray(0, -8), Buffer.alloc(64, 0xff)]);
  expect(rowsIn(pngOf(2, 2, flood, interlace))).toEqual(['rr', 'rr']);
});

test('a size past the limit is refused from the header', () => {
  expect(() => decodeImage(pngOf(30000, 30000, []))).toThrow(
    'an image of 30000x30000, over the limit of 4194304 pixels',
  );
});

test('a damaged file gives an image of its declared size or an ImageError, the same each time', () => {
  const outcome = (bytes) => {
    try {
      const { width, height, pixels } = decodeImage(bytes);
      return [pixels.length === width * height, pixels.reduce((sum, pixel) => (sum * 31 + pixel) | 0, 0)];
    } catch (error) {
      return [error instanceof ImageError, error.message];
    }
  };
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.constantFrom(...NAMES), edits, (name, changes) => {
      const bytes = read(name);
      for (const [at, value] of changes) bytes[at % bytes.length] = value;
      const first = outcome(bytes);
      expect(first[0]).toBe(true);
      expect(outcome(bytes)).toEqual(first);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('a GIF that fills its table of codes many times decodes exactly', () => {
  const palette = Array.from({ length: 256 }, (_, i) => i * 0x010203);
  const indexes = Array.from({ length: 200 * 200 }, (_, i) => (i % 900 < 300 ? 7 : (i * i) % 251));
  const file = [];
  const writer = new GifWriter(file, 200, 200, { palette });
  writer.addFrame(0, 0, 200, 200, indexes);
  writer.end();
  expect(decodeImage(Uint8Array.from(file)).pixels.join()).toBe(
    indexes.map((i) => palette[i] | 0xff000000).join(),
  );
});

test('a GIF with any byte changed is decoded or refused', () => {
  const original = read('opaque.gif');
  const sizes = [...original.keys()].slice(10).flatMap((at) =>
    [0, 10, 28, 0xaa, 0xff].map((value) => {
      try {
        return decodeImage(original.with(at, value)).pixels.length >= 15;
      } catch (error) {
        return error.message;
      }
    }),
  );
  expect(new Set(sizes)).toEqual(new Set([true, 'a damaged or unsupported GIF image']));
});

/** The bytes with `count` of them replaced from `at` on. */
const patched = (bytes, at, count, ...added) =>
  Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + count)]);

test.each([
  ['a GIF with no screen size', () => patched(read('opaque.gif'), 6, 4, 0, 0, 0, 0)],
  ['a GIF whose screen is too small', () => patched(read('opaque.gif'), 6, 4, 2, 0, 2, 0)],
  ['a GIF with no trailer', () => read('opaque.gif').subarray(0, -2)],
  ['a GIF with a stray byte before its frame', () => patched(read('opaque.gif'), 37, 0, 0)],
  ['a BMP with no offset to its pixels', () => patched(read('4-bit.bmp'), 10, 4, 0, 0, 0, 0)],
  ['a BMP whose runs have no end marker', () => read('rle8.bmp').subarray(0, -4)],
])('%s decodes as viewers show it', (_, damaged) => {
  expect(rowsIn(damaged())).toEqual(PICTURE);
});

test.each([
  ['no end marker', (bytes) => bytes.subarray(0, -2)],
  ['stray bytes between its segments', (bytes) => patched(bytes, 20, 0, 0, 0, 7)],
])('a JPEG may have %s', (_, damage) => {
  for (const name of ['large-baseline.jpg', 'large-progressive.jpg'])
    expect(decodeImage(damage(read(name)))).toEqual(decodeImage(read(name)));
});

test('a JPEG whose components are red, green and blue is not taken for YCbCr', () => {
  const withAdobe = read('red-rgb.jpg');
  const byIdsAlone = patched(withAdobe, 2, 16);
  expect([withAdobe, byIdsAlone].map((bytes) => decodeImage(bytes).pixels[0] & 0xf0f0f0)).toEqual([
    0xf00000, 0xf00000,
  ]);
});

test('a palette image of any depth, interlaced or not, has the pixels that pngjs reads', () => {
  const side = fc.integer({ min: 1, max: 19 });
  const palette = Array.from({ length: 768 }, (_, at) => (at * 37) & 255);
  // Any byte may be a row's filter type, which is at most 4.
  const bytes = fc.uint8Array({ minLength: 500, maxLength: 500, max: 4 });
  fc.assert(
    fc.property(
      side,
      side,
      fc.constantFrom(0, 1),
      fc.constantFrom(1, 2, 4, 8),
      bytes,
      (width, height, interlace, depth, rows) => {
        const passes = interlace
          ? [
              [0, 0, 8, 8],
              [4, 0, 8, 8],
              [0, 4, 4, 8],
              [2, 0, 4, 4],
              [0, 2, 2, 4],
              [1, 0, 2, 2],
              [0, 1, 1, 2],
            ]
          : [[0, 0, 1, 1]];
        const lengths = passes.map(([x, y, across, down]) =>
          width > x
            ? Math.ceil((height - y) / down) * (1 + Math.ceil((Math.ceil((width - x) / across) * depth) / 8))
            : 0,
        );
        const stream = deflateSync(
          rows.subarray(
            0,
            lengths.reduce((a, b) => a + b),
          ),
        );
        const file = pngOf(width, height, stream, interlace, depth, palette);
        const { data } = PNG.sync.read(file, { checkCRC: false });
        const expected = Array.from(
          { length: width * height },
          (_, at) => data.readUIntBE(4 * at, 3) | 0xff000000,
        );
        expect([...decodeImage(file).pixels]).toEqual(expected);
      },
    ),
    { seed: 7, numRuns: 100 },
  );
});

test("Node's zlib changes no result, for a stream that is sound, damaged, cut short or too long", () => {
  const outcome = (data, limit, zlib) => {
    useNativeZlib(zlib);
    try {
      return [...inflatePrefix(data, limit)];
    } catch {
      return 'damaged';
    }
  };
  const data = fc.uint8Array({ minLength: 50, maxLength: 300, max: 9 });
  fc.assert(
    fc.property(
      data,
      fc.nat(400),
      fc.option(fc.nat(60)),
      fc.option(fc.nat(60)),
      (bytes, limit, flip, end) => {
        const stream = deflateRawSync(bytes).subarray(0, end ?? undefined);
        if (flip !== null) stream[flip] ^= 16;
        expect(outcome(stream, limit, NODE_ZLIB)).toEqual(outcome(stream, limit, undefined));
      },
    ),
    { seed: 7, numRuns: 300 },
  );
});
