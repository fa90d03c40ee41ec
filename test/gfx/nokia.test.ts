import { expect, test } from '@jest/globals';
import { DeviceControl, DirectGraphics, DirectUtils } from '#api/optional/nokia/ui/index';
import {
  ArrayIndexOutOfBoundsException,
  IllegalArgumentException,
  NullPointerException,
} from '#api/java/lang/exceptions';
import { Image } from '#api/javax/microedition/lcdui/Image';
import { argbOf, drawn, imageFrom, onPhone, rowsOf } from './picture';

const { FLIP_HORIZONTAL, FLIP_VERTICAL, ROTATE_90, ROTATE_180, ROTATE_270 } = DirectGraphics;
const direct = (width, height, draw) =>
  drawn(width, height, (g) => draw(DirectUtils.getDirectGraphics(g), g));
const hex = (bytes) => Buffer.from(bytes.buffer).toString('hex');

test.each([
  [0, ['rgb', 'ym#']],
  [ROTATE_90, ['b#', 'gm', 'ry']],
  [ROTATE_180, ['#my', 'bgr']],
  [ROTATE_270, ['yr', 'mg', '#b']],
  [FLIP_HORIZONTAL, ['bgr', '#my']],
  [ROTATE_90 | FLIP_HORIZONTAL, ['#b', 'mg', 'yr']],
  [ROTATE_90 | FLIP_VERTICAL, ['ry', 'gm', 'b#']],
])('manipulation %i turns counter-clockwise and then flips', (manipulation, expected) =>
  onPhone(() => {
    const image = imageFrom('rgb', 'ym#');
    const [width, height] = [expected[0].length, expected.length];
    expect(direct(width, height, (dg) => dg.drawImage(image, 0, 0, 0, manipulation))).toEqual(expected);
    const pixels = Int32Array.from(argbOf(image));
    const shifted = direct(width - 1, height, (dg) =>
      dg.drawPixels(pixels, true, 0, 3, -1, 0, 3, 2, manipulation, 8888),
    );
    expect(shifted).toEqual(expected.map((row) => row.slice(1)));
  })(),
);

test(
  'one-bit pixels are packed as in the Javadoc’s two examples',
  onPhone(() => {
    const rows = [
      '##.....##',
      '###....##',
      '####...##',
      '#####..##',
      '##.###.##',
      '##..#####',
      '##...####',
      '##....###',
      '##.....##',
    ];
    const [across, down] = [new Int8Array(11), new Int8Array(18)];
    direct(9, 9, (dg, g) => {
      g.drawImage(imageFrom(...rows), 0, 0, 0);
      dg.getPixels(across, null, 0, 9, 0, 0, 9, 9, DirectGraphics.TYPE_BYTE_1_GRAY);
      dg.getPixels(down, null, 0, 9, 0, 0, 9, 9, DirectGraphics.TYPE_BYTE_1_GRAY_VERTICAL);
    });
    expect(hex(across)).toBe('c1f0fc7f3dde7f1f87c180');
    expect(hex(down)).toBe('ffff0e1c3870e0ffff010100000000000101');
    expect(direct(9, 9, (dg) => dg.drawPixels(across, null, 0, 9, 0, 0, 9, 9, 0, 1))).toEqual(rows);
    expect(direct(9, 9, (dg) => dg.drawPixels(down, null, 0, 9, 0, 0, 9, 9, 0, -1))).toEqual(rows);
  }),
);

test(
  'a mask makes byte pixels transparent',
  onPhone(() => {
    const rows = direct(4, 1, (dg, g) => {
      g.drawImage(imageFrom('rrrr'), 0, 0, 0);
      dg.drawPixels(Int8Array.of(0b10100000), Int8Array.of(0b11000000), 0, 4, 0, 0, 4, 1, 0, 1);
    });
    expect(rows).toEqual(['#.rr']);
  }),
);

test.each([
  [332, Int8Array, [0xe0, 0x1c, 0x03]],
  [444, Int16Array, [0x0f00, 0x00f0, 0x000f]],
  [4444, Int16Array, [0xff00, 0xf0f0, 0xf00f]],
  [555, Int16Array, [0x7c00, 0x03e0, 0x001f]],
  [1555, Int16Array, [0xfc00, 0x83e0, 0x801f]],
  [565, Int16Array, [0xf800, 0x07e0, 0x001f]],
  [888, Int32Array, [0xff0000, 0xff00, 0xff]],
  [8888, Int32Array, [0xffff0000, 0xff00ff00, 0xff0000ff]],
])('format %i draws and reads red, green and blue', (format, type, values) =>
  onPhone(() => {
    const read = new type(3);
    const mask = type === Int8Array ? [null] : [];
    const rows = direct(3, 1, (dg) => {
      dg.drawPixels(type.from(values), type === Int8Array ? null : true, 0, 3, 0, 0, 3, 1, 0, format);
      dg.getPixels(read, ...mask, 0, 3, 0, 0, 3, 1, format);
    });
    expect([rows, read]).toEqual([['rgb'], type.from(values)]);
  })(),
);

test.each([
  [12, 444],
  [16, 565],
  [24, 888],
])('the native format of a handset with %i bits is %i', (bits, format) =>
  onPhone(
    () => {
      expect(
        DirectUtils.getDirectGraphics(Image.createImage(1, 1).getGraphics()).getNativePixelFormat(),
      ).toBe(format);
    },
    { profile: { screen: { width: 128, height: 128, bits } } },
  )(),
);

test(
  'a polygon is filled by the even-odd rule, and leaves the colour as it was',
  onPhone(() => {
    const xs = Int32Array.of(9, 0, 8, 8, 0, 0, 2, 6, 6, 2, 2);
    const ys = Int32Array.of(0, 0, 6, 6, 0, 2, 2, 4, 4, 2);
    const rows = direct(
      10,
      7,
      (dg, g) => (dg.fillPolygon(xs, 1, ys, 0, 10, 0xffff0000), g.fillRect(9, 0, 1, 1)),
    );
    expect(rows).toEqual([
      'rrrrrrrrr#',
      'rrrrrrrrr.',
      'rrrrrrrrr.',
      'rrr...rrr.',
      'rrrrrrrrr.',
      'rrrrrrrrr.',
      'rrrrrrrrr.',
    ]);
  }),
);

test.each([
  [[], '?'],
  [['opaque-nokia-polygons'], '#'],
])('a translucent polygon with the quirks %j', (quirks, expected) =>
  onPhone(
    () => {
      expect(direct(1, 1, (dg) => dg.fillTriangle(0, 0, 5, 0, 0, 5, 0x80000000))).toEqual([expected]);
    },
    { profile: { quirks } },
  )(),
);

test(
  'the alpha of the colour applies to the Graphics until setColor',
  onPhone(() => {
    const rows = direct(2, 1, (dg, g) => {
      dg.setARGBColor(0x00ff0000);
      g.fillRect(0, 0, 1, 1);
      expect([dg.getAlphaComponent(), g.getColor()]).toEqual([0, 0xff0000]);
      g.setColor(0x0000ff);
      g.fillRect(1, 0, 1, 1);
    });
    expect(rows).toEqual(['.b']);
  }),
);

test(
  'a transparent mutable image keeps the alpha of what is drawn on it',
  onPhone(() => {
    const image = DirectUtils.createImage(12, 1, 0);
    const g = image.getGraphics();
    g.fillRect(0, 0, 5, 1);
    g.drawImage(imageFrom('rgbrg'), 6, 0, 0);
    expect([rowsOf(image), image.isMutable()]).toEqual([['##### rgbrg '], true]);
    expect(drawn(12, 1, (screen) => screen.drawImage(image, 0, 0, 0))).toEqual(['#####.rgbrg.']);
    g.drawRGB(Int32Array.of(0x80ff0000), 0, 1, 5, 0, 1, 1, true);
    expect(argbOf(image)[5]).toBe(0x80ff0000);
  }),
);

test('DeviceControl reaches the host', () => {
  const effects = [];
  onPhone(
    () => {
      DeviceControl.startVibra(50, 200);
      DeviceControl.stopVibra();
      DeviceControl.flashLights(300);
      DeviceControl.setLights(0, 100);
    },
    { host: { effect: (effect) => effects.push(effect) } },
  )();
  expect(effects).toEqual([
    { kind: 'vibrate', duration: 200 },
    { kind: 'vibrate', duration: 0 },
    { kind: 'backlight', duration: 300 },
    { kind: 'backlight', duration: 0, level: 100 },
  ]);
});

test(
  'bad arguments throw what the Javadoc says',
  onPhone(() => {
    const dg = DirectUtils.getDirectGraphics(Image.createImage(4, 4).getGraphics());
    const points = new Int32Array(3);
    expect(() => dg.drawImage(imageFrom('r'), 0, 0, 0, 45)).toThrow(IllegalArgumentException);
    expect(() => dg.drawPixels(points, true, 0, 1, 0, 0, 1, 1, 0, 565)).toThrow(IllegalArgumentException);
    expect(() => dg.drawPixels(points, true, 0, 2, 0, 0, 2, 2, 0, 888)).toThrow(
      ArrayIndexOutOfBoundsException,
    );
    expect(() => dg.getPixels(points, 0, 1, -1, 0, 1, 1, 888)).toThrow(IllegalArgumentException);
    expect(() => dg.getPixels(null, 0, 1, 0, 0, 1, 1, 888)).toThrow(NullPointerException);
    expect(() => dg.fillPolygon(points, 1, points, 0, 3, 0)).toThrow(ArrayIndexOutOfBoundsException);
    expect(() => DeviceControl.setLights(1, 50)).toThrow(IllegalArgumentException);
    expect(() => DeviceControl.startVibra(101, 1)).toThrow(IllegalArgumentException);
    expect(() => DeviceControl.flashLights(-1)).toThrow(IllegalArgumentException);
  }),
);
