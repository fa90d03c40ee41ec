import { Surface } from '#gfx/surface';
import { createGraphics } from '#api/javax/microedition/lcdui/Graphics';
import { Image } from '#api/javax/microedition/lcdui/Image';
import { rig } from '#test/support/rig';

/** The letters that pictures are written in. A space is a transparent pixel. */
const COLOURS = {
  '.': 0xffffffff,
  '#': 0xff000000,
  r: 0xffff0000,
  g: 0xff00ff00,
  b: 0xff0000ff,
  y: 0xffffff00,
  m: 0xffff00ff,
  ' ': 0,
};

/** A test body that runs on a phone. */
export function onPhone(body, options = {}) {
  return () => {
    const { run, phone } = rig(options);
    run(() => body(phone));
  };
}

export function imageFrom(...rows) {
  const argb = Int32Array.from(rows.join(''), (letter) => COLOURS[letter]);
  return Image.createRGBImage(argb, rows[0].length, rows.length, true);
}

export function argbOf(image) {
  const argb = new Int32Array(image.getWidth() * image.getHeight());
  image.getRGB(argb, 0, image.getWidth(), 0, 0, image.getWidth(), image.getHeight());
  return [...new Uint32Array(argb.buffer)];
}

export function rowsOf(image) {
  const letters = new Map(Object.entries(COLOURS).map(([letter, argb]) => [argb, letter]));
  const text = argbOf(image).map((argb) => letters.get(argb >>> 24 === 0 ? 0 : argb) ?? '?');
  return text.join('').match(new RegExp(`.{${image.getWidth()}}`, 'g'));
}

/** What `draw` leaves on a white image. */
export function drawn(width, height, draw) {
  const image = Image.createImage(width, height);
  draw(image.getGraphics(), image);
  return rowsOf(image);
}

/** A surface with a Graphics, for tests of the strings that show on it. */
export function screenOf(phone, role = 'image') {
  const surface = new Surface(240, 320, 24);
  return { surface, g: createGraphics(surface, phone, role) };
}
