import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { displayedPixels } from '#gfx/frame';
import { Surface } from '#gfx/surface';
import {
  ArrayIndexOutOfBoundsException,
  IllegalArgumentException,
  IllegalStateException,
  NullPointerException,
} from '#api/java/lang/exceptions';
import { Font } from '#api/javax/microedition/lcdui/Font';
import { Graphics, createGraphics, resetGraphics } from '#api/javax/microedition/lcdui/Graphics';
import { Image, imageOf } from '#api/javax/microedition/lcdui/Image';
import { Sprite } from '#api/javax/microedition/lcdui/game/Sprite';
import { argbOf, drawn, imageFrom, onPhone, rowsOf, screenOf } from './picture';

const { BASELINE, BOTTOM, HCENTER, LEFT, RIGHT, TOP, VCENTER } = Graphics;
const clipOf = (g) => [g.getClipX(), g.getClipY(), g.getClipWidth(), g.getClipHeight()];

test.each([
  ['TRANS_NONE', ['rgb', 'ym#']],
  ['TRANS_ROT90', ['yr', 'mg', '#b']],
  ['TRANS_ROT180', ['#my', 'bgr']],
  ['TRANS_ROT270', ['b#', 'gm', 'ry']],
  ['TRANS_MIRROR', ['bgr', '#my']],
  ['TRANS_MIRROR_ROT90', ['#b', 'mg', 'yr']],
  ['TRANS_MIRROR_ROT180', ['ym#', 'rgb']],
  ['TRANS_MIRROR_ROT270', ['ry', 'gm', 'b#']],
])('%s mirrors first, then turns clockwise, and the anchor applies to the result', (name, expected) =>
  onPhone(() => {
    const sheet = imageFrom('....', '.rgb', '.ym#');
    const mutable = Image.createImage(4, 3);
    mutable.getGraphics().drawImage(sheet, 0, 0, 0);
    const [width, height] = [expected[0].length, expected.length];
    for (const source of [sheet, mutable]) {
      const draw = (g) => g.drawRegion(source, 1, 1, 3, 2, Sprite[name], width, height, BOTTOM | RIGHT);
      expect(drawn(width, height, draw)).toEqual(expected);
      expect(rowsOf(Image.createImage(source, 1, 1, 3, 2, Sprite[name]))).toEqual(expected);
    }
  })(),
);

test(
  'an image that is drawn often looks as its plain pixels do, under any clip and transform',
  onPhone(() => {
    const pixel = fc.constantFrom(0, 0xffff0000, 0xfff8ffff, 0xff123456, 0x80f0a010, 0x10ffffff);
    const runs = fc.array(fc.tuple(pixel, fc.integer({ min: 1, max: 20 })), { minLength: 1 });
    const place = fc.integer({ min: -8, max: 16 });
    fc.assert(
      fc.property(
        runs,
        fc.boolean(),
        fc.nat(7),
        place,
        place,
        place,
        (parts, alpha, transform, x, y, clip) => {
          const values = parts.flatMap(([argb, length]) => Array(length).fill(argb));
          const source = Image.createRGBImage(
            new Int32Array(21 * 9).map((_, i) => values[i % values.length]),
            21,
            9,
            alpha,
          );
          const turned = Image.createImage(source, 2, 1, 18, 7, transform);
          const [repeated, plain] = [Image.createImage(24, 24), Image.createImage(24, 24)];
          const [a, b] = [repeated.getGraphics(), plain.getGraphics()];
          for (const g of [a, b]) g.setClip(clip, 2, 17, 17);
          a.drawRegion(source, 2, 1, 18, 7, transform, x, y, 0);
          b.drawRGB(
            Int32Array.from(argbOf(turned)),
            0,
            turned.getWidth(),
            x,
            y,
            turned.getWidth(),
            turned.getHeight(),
            true,
          );
          expect(argbOf(repeated)).toEqual(argbOf(plain));
          for (let i = 1; i <= 80; i++) {
            a.setColor(0xffffff);
            a.fillRect(0, 0, 24, 24);
            a.drawRegion(source, 2, 1, 18, 7, transform, x, y, 0);
            if (i % 20 === 0) expect(argbOf(repeated).join()).toBe(argbOf(plain).join());
          }
        },
      ),
      { seed: 7, numRuns: 150 },
    );
  }),
);

test(
  'a translucent pixel is blended to within one level of the exact value',
  onPhone(() => {
    fc.assert(
      fc.property(fc.integer(), fc.nat(0xffffff), (source, background) => {
        const image = Image.createImage(1, 1);
        const g = image.getGraphics();
        g.setColor(background);
        g.fillRect(0, 0, 1, 1);
        g.drawRGB(Int32Array.of(source), 0, 1, 0, 0, 1, 1, true);
        const alpha = (source >>> 24) / 255;
        for (const shift of [0, 8, 16]) {
          const exact = ((source >> shift) & 255) * alpha + ((background >> shift) & 255) * (1 - alpha);
          expect(Math.abs(((argbOf(image)[0] >> shift) & 255) - exact)).toBeLessThanOrEqual(1);
        }
      }),
      { seed: 7, numRuns: 200 },
    );
  }),
);

test(
  'getClipX and getClipY follow translate, and the clip stays in place',
  onPhone(() => {
    const g = Image.createImage(20, 10).getGraphics();
    g.setClip(4, 3, 100, 2);
    g.translate(1, 2);
    g.translate(5, -3);
    expect([g.getTranslateX(), g.getTranslateY(), ...clipOf(g)]).toEqual([6, -1, -2, 4, 16, 2]);
    g.clipRect(0, 0, 3, 5);
    expect(clipOf(g)).toEqual([0, 4, 3, 1]);
    g.clipRect(0, 0, -1, 5);
    expect(g.getClipWidth()).toBe(0);
  }),
);

test(
  'a reset restores the colour, font, stroke, origin and clip, and hides where the Graphics lies',
  onPhone((phone) => {
    const surface = new Surface(4, 3, 24);
    const g = createGraphics(surface, phone, 'display');
    g.setColor(0xff0000);
    g.setFont(Font.getFont(0, Font.STYLE_BOLD, 0));
    g.setStrokeStyle(Graphics.DOTTED);
    g.translate(2, 2);
    resetGraphics(g, 1, 1, 2, 1, { x: 1, y: 0, width: 9, height: 9 });
    expect([g.getColor(), g.getStrokeStyle(), g.getTranslateX(), g.getTranslateY(), ...clipOf(g)]).toEqual([
      0, 0, 0, 0, 1, 0, 1, 1,
    ]);
    expect(g.getFont()).toBe(Font.getDefaultFont());
    g.setClip(-9, -9, 99, 99);
    g.fillRect(-9, -9, 99, 99);
    expect(rowsOf(imageOf(surface))).toEqual(['....', '.##.', '....']);
  }),
);

test(
  'copyArea between overlapping rectangles acts as if through a buffer',
  onPhone(() => {
    const copied = (...values) =>
      drawn(4, 3, (g) => (g.drawImage(imageFrom('rgb.', 'ym#.'), 0, 0, 0), g.copyArea(...values)));
    expect(copied(0, 0, 3, 2, 1, 1, 0)).toEqual(['rgb.', 'yrgb', '.ym#']);
    expect(copied(0, 0, 3, 2, 1, 0, 0)).toEqual(['rrgb', 'yym#', '....']);
    expect(copied(1, 1, 3, 2, 0, 0, 0)).toEqual(['m#..', '....', '....']);
  }),
);

test(
  'an image is centred by halving its size',
  onPhone(() => {
    expect(drawn(4, 3, (g) => g.drawImage(imageFrom('r b', 'ym#'), 2, 1, HCENTER | VCENTER))).toEqual([
      '.r.b',
      '.ym#',
      '....',
    ]);
  }),
);

test(
  'drawRGB takes any scanlength, and ignores alpha when told to',
  onPhone(() => {
    const rgb = Int32Array.of(0xff0000, 0x00ff00, 0x0000ff, 0x000000);
    expect(drawn(2, 2, (g) => g.drawRGB(rgb, 2, -2, 0, 0, 2, 2, false))).toEqual(['b#', 'rg']);
    expect(drawn(2, 2, (g) => g.drawRGB(rgb, 1, 0, 0, 0, 2, 2, false))).toEqual(['gb', 'gb']);
    expect(drawn(2, 2, (g) => g.drawRGB(rgb, 0, 2, 0, 0, 2, 2, true))).toEqual(['..', '..']);
  }),
);

test.each([
  [[], '.?r'],
  [['draw-rgb-ignores-translation'], '?r.'],
  [['draw-rgb-without-partial-alpha'], '..r'],
])('drawRGB with the quirks %j', (quirks, expected) =>
  onPhone(
    () => {
      const rgb = Int32Array.of(0x80000000, 0xffff0000);
      expect(drawn(3, 1, (g) => (g.translate(1, 0), g.drawRGB(rgb, 0, 2, 0, 0, 2, 1, true)))).toEqual([
        expected,
      ]);
    },
    { profile: { quirks } },
  )(),
);

test.each([
  [24, 0x8f4527],
  [18, 0x8e4524],
  [16, 0x8c4521],
  [12, 0x884422],
  [1, 0x000000],
])('a colour is reduced to %i bits wherever it is read', (bits, expected) =>
  onPhone(
    () => {
      const image = Image.createImage(2, 1);
      const g = image.getGraphics();
      g.setColor(0x8f4527);
      g.fillRect(0, 0, 1, 1);
      expect([g.getColor(), g.getDisplayColor(0x778f4527)]).toEqual([0x8f4527, expected]);
      expect(argbOf(image)).toEqual([0xff000000 + expected, 0xffffffff]);
      expect(displayedPixels(new Surface(1, 1, bits, Int32Array.of(0x8f4527)), { bits })[0]).toBe(
        expected | 0xff000000,
      );
    },
    { profile: { screen: { width: 240, height: 320, bits } } },
  )(),
);

test('a one-bit panel shows white in its tint', () => {
  const shown = displayedPixels(new Surface(2, 1, 1, Int32Array.of(0xc0c0c0, 0x404040)), {
    bits: 1,
    tint: 0x9cb08c,
  });
  expect([...new Uint32Array(shown.buffer)]).toEqual([0xff9cb08c, 0xff000000]);
});

test(
  'colours read back by component and as grey',
  onPhone((phone) => {
    const { g } = screenOf(phone);
    g.setColor(1, 2, 3);
    expect([g.getColor(), g.getRedComponent(), g.getGreenComponent(), g.getBlueComponent()]).toEqual([
      0x010203, 1, 2, 3,
    ]);
    g.setGrayScale(77);
    expect([g.getGrayScale(), g.getColor()]).toEqual([77, 0x4d4d4d]);
  }),
);

test(
  'drawing costs the profile’s cycles for a call and for the pixels within the clip',
  onPhone((phone) => {
    const { g } = screenOf(phone);
    const start = phone.now;
    g.setClip(0, 0, 100, 80);
    g.fillRect(0, 0, 240, 320);
    expect((phone.now - start) * 10_000).toBeCloseTo(40 + (100 * 80) / 8);
  }),
);

test(
  'bad arguments throw what the Javadoc says',
  onPhone((phone) => {
    const image = Image.createImage(4, 4);
    const other = imageFrom('rg');
    const g = image.getGraphics();
    expect(() => g.setColor(0, 256, 0)).toThrow(IllegalArgumentException);
    expect(() => g.setGrayScale(-1)).toThrow(IllegalArgumentException);
    expect(() => g.setStrokeStyle(2)).toThrow(IllegalArgumentException);
    expect(() => g.drawImage(null, 0, 0, 0)).toThrow(NullPointerException);
    for (const anchor of [BASELINE | LEFT, TOP, LEFT | RIGHT | TOP, 128 | TOP | LEFT, -1]) {
      expect(() => g.drawImage(other, 0, 0, anchor)).toThrow(IllegalArgumentException);
    }
    expect(() => g.drawRegion(image, 0, 0, 1, 1, 0, 0, 0, 0)).toThrow(IllegalArgumentException);
    expect(() => g.drawRegion(other, 1, 0, 2, 1, 0, 0, 0, 0)).toThrow(IllegalArgumentException);
    expect(() => g.drawRegion(other, 0, 0, 1, 1, 8, 0, 0, 0)).toThrow(IllegalArgumentException);
    expect(() => g.copyArea(1, 0, 4, 1, 0, 0, 0)).toThrow(IllegalArgumentException);
    expect(() => screenOf(phone, 'display').g.copyArea(0, 0, 1, 1, 1, 1, 0)).toThrow(IllegalStateException);
    expect(() => g.drawRGB(null, 0, 1, 0, 0, 1, 1, true)).toThrow(NullPointerException);
    expect(() => g.drawRGB(new Int32Array(3), 0, 2, 0, 0, 2, 2, true)).toThrow(
      ArrayIndexOutOfBoundsException,
    );
    expect(() => g.drawRGB(new Int32Array(4), 1, -2, 0, 0, 2, 2, true)).toThrow(
      ArrayIndexOutOfBoundsException,
    );
  }),
);

test(
  'a script gains nothing by constructing a Graphics, an Image or a Font',
  onPhone(() => {
    for (const type of [Graphics, Image, Font]) expect(() => new type({})).toThrow(TypeError);
  }),
);
