import { expect, test } from '@jest/globals';
import { resetGraphics } from '#api/javax/microedition/lcdui/Graphics';
import { Image } from '#api/javax/microedition/lcdui/Image';
import { asGraphicsX } from '#api/optional/lg/index';
import { rig } from '#test/support/rig';

/** Gives the colours that `draw` leaves on a row of three white pixels. */
function row(draw) {
  return rig().run(() => {
    const image = Image.createImage(3, 1);
    const g = image.getGraphics();
    draw(g, asGraphicsX(g));
    const pixels = new Int32Array(3);
    image.getRGB(pixels, 0, 3, 0, 0, 3, 1);
    return [...pixels].map((pixel) => pixel & 0xffffff);
  });
}

test('each call is blended by the alpha as it draws, also through the plain Graphics', () => {
  const colours = row((g, gx) => {
    gx.setAlpha(64);
    g.fillRect(0, 0, 2, 1);
    gx.fillRect(0, 0, 1, 1);
  });
  // 255 * 3/4 is 191, and 191 * 3/4 is 143.
  expect(colours).toEqual([0x8f8f8f, 0xbfbfbf, 0xffffff]);
});

test('in XOR mode the current colour becomes the XOR colour, and drawing twice restores the picture', () => {
  const colours = row((g, gx) => {
    gx.setAlpha(0);
    gx.setXORMode(0xff0000);
    g.setColor(0xffffff);
    g.fillRect(0, 0, 2, 1);
    g.fillRect(0, 0, 1, 1);
    gx.setPaintMode();
    g.setColor(0x0000ff);
    g.fillRect(2, 0, 1, 1);
  });
  expect(colours).toEqual([0xffffff, 0xff0000, 0x0000ff]);
});

test('the mode does not outlast a paint', () => {
  const colours = row((g, gx) => {
    gx.setAlpha(0);
    g.fillRect(0, 0, 3, 1);
    resetGraphics(g, 0, 0, 3, 1);
    g.fillRect(0, 0, 1, 1);
    gx.setAlpha(256);
  });
  expect(colours).toEqual([0x000000, 0xffffff, 0xffffff]);
});
