import { expect, test } from '@jest/globals';
import { SeededRandom } from '#kernel';
import { Surface } from '#gfx/surface';
import { Font } from '#api/javax/microedition/lcdui/Font';
import { Image } from '#api/javax/microedition/lcdui/Image';
import { onPhone, screenOf } from './picture';

function write(g, text, x, y, colour = 0) {
  g.setColor(colour);
  g.drawString(text, x, y, 0);
}

function fill(g, colour, ...rectangle) {
  g.setColor(colour);
  g.fillRect(...rectangle);
}

function tile(g, argbAt) {
  const image = Image.createRGBImage(
    new Int32Array(64).map((_, i) => argbAt(i)),
    8,
    8,
    true,
  );
  for (let y = 0; y < 48; y += 8) for (let x = 0; x < 240; x += 8) g.drawImage(image, x, y, 0);
}

test(
  'strings are listed in drawing order, unless they cannot be seen',
  onPhone((phone) => {
    const { g, surface } = screenOf(phone);
    write(g, 'Second row', 0, 30);
    write(g, 'First row', 0, 0);
    write(g, 'Half off the screen', 160, 60);
    write(g, 'Below the screen', 0, 320);
    write(g, 'White on white', 0, 90, 0xffffff);
    write(g, ' ', 0, 120);
    expect(surface.texts()).toEqual(['Second row', 'First row', 'Half off the screen']);
  }),
);

test(
  'a scrolling line is judged by the part that is on the screen',
  onPhone((phone) => {
    const { g, surface } = screenOf(phone);
    const line = 'The news goes on and on. '.repeat(8);
    write(g, line, -500, 0);
    expect(surface.texts()).toEqual([line]);
    tile(g, () => -1);
    expect(surface.texts()).toEqual([]);
  }),
);

test.each([
  ['a large rectangle', (g) => fill(g, 0x336699, 0, 0, 240, 40)],
  ['a rectangle of its own colour', (g) => fill(g, 0, 0, 4, 80, 16)],
  ['an ellipse', (g) => g.fillArc(-100, -100, 400, 200, 0, 360)],
  ['small tiles', (g) => tile(g, (i) => (i * 0x9e3779b1) | 0xff000000)],
  ['chequered tiles in its own colour', (g) => tile(g, (i) => ((i + (i >> 3)) & 1 ? 0xff000000 : -1))],
  ['itself in the background colour', (g) => write(g, 'Game Over', 0, 0, 0xffffff)],
])('a string painted over by %s is dropped', (_, paint) =>
  onPhone((phone) => {
    const { g, surface } = screenOf(phone);
    write(g, 'Game Over', 0, 0);
    write(g, 'Score', 0, 200);
    paint(g);
    expect(surface.texts()).toEqual(['Score']);
  })(),
);

test(
  'a string outlives a ball across it and a translucent veil',
  onPhone((phone) => {
    const { g, surface } = screenOf(phone);
    write(g, 'Score 120', 0, 0);
    tile(g, () => 0x80000080);
    expect(surface.texts()).toEqual(['Score 120']);
    write(g, 'Lives 3', 0, 100);
    fill(g, 0xff0000, 10, 104, 10, 10);
    expect(surface.texts()).toEqual(['Score 120', 'Lives 3']);
  }),
);

test(
  'a counter that is rubbed out and drawn again shows its last value only',
  onPhone((phone) => {
    const { g, surface } = screenOf(phone);
    write(g, 'Title', 0, 100);
    for (let score = 1000; score >= 3; score--) {
      fill(g, 0xffffff, 0, 0, 90, 20);
      write(g, `Score ${score}`, 0, 0);
    }
    expect(surface.texts()).toEqual(['Title', 'Score 3']);
    expect(surface.strings.count).toBeLessThan(300);
  }),
);

test(
  'a shadow or an outline counts once, and letters drawn one by one join up',
  onPhone((phone) => {
    const { g, surface } = screenOf(phone);
    for (const [x, y] of [
      [9, 10],
      [11, 10],
      [10, 9],
      [10, 11],
      [12, 12],
    ])
      write(g, 'Play', x, y);
    write(g, 'Play', 10, 10, 0xff0000);
    let x = 0;
    for (const letter of 'All in') {
      write(g, letter, x, 50);
      x += Font.getDefaultFont().stringWidth(letter);
    }
    expect(surface.texts()).toEqual(['Play', 'All in']);
  }),
);

test.each([0, 1, 2, 3, 4, 5, 6, 7])(
  'strings travel with an image under transform %i, as far as its region goes',
  (transform) =>
    onPhone((phone) => {
      const { g, surface } = screenOf(phone);
      const buffer = Image.createImage(120, 100);
      write(buffer.getGraphics(), 'Inside', 14, 9);
      write(buffer.getGraphics(), 'Outside', 0, 70);
      write(g, 'Old', 30, 40);
      const turned = Image.createImage(buffer, 0, 0, 110, 100, transform);
      g.drawRegion(
        Image.createImage(turned, 0, 0, turned.getWidth(), turned.getHeight(), 5),
        0,
        0,
        100,
        100,
        2,
        100,
        200,
        0,
      );
      expect(surface.texts()).toContain('Inside');
      fill(g, 0xffffff, 0, 200, 240, 120);
      g.drawRegion(buffer, 3, 2, 100, 60, transform, 20, 30, 0);
      expect(surface.texts()).toEqual(['Inside']);
    })(),
);

test(
  'a copy of a surface has its strings, and the chrome leaves none',
  onPhone((phone) => {
    const { g, surface } = screenOf(phone);
    const copy = new Surface(240, 320, 24);
    write(g, 'Kept', 0, 0);
    copy.copyFrom(surface);
    expect(copy.texts()).toEqual(['Kept']);
    const chrome = screenOf(phone, 'chrome');
    write(chrome.g, 'Options', 0, 0);
    expect(chrome.surface.texts()).toEqual([]);
  }),
);

test(
  'a label under black and white art is never found again, whatever the art',
  onPhone((phone) => {
    const random = new SeededRandom(1);
    const found = [];
    for (let round = 0; round < 300; round++) {
      const { g, surface } = screenOf(phone);
      write(g, 'Lil', round % 8, 0);
      tile(g, () => (random.below(2) === 0 ? -1 : 0xff000000));
      found.push(...surface.texts());
    }
    expect(found).toEqual([]);
  }),
);

test(
  'a string that has been hidden for a while is forgotten, even if its pixels come back',
  onPhone((phone) => {
    const { g, surface } = screenOf(phone);
    write(g, 'I', 0, 0);
    write(g, 'Score', 0, 100);
    const before = surface.pixels.slice();
    tile(g, () => -1);
    for (let frame = 0; frame < 32; frame++) surface.strings.endFrame();
    surface.pixels.set(before);
    expect(surface.texts()).toEqual(['Score']);
  }),
);
