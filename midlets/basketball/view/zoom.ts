import { Image } from 'softkey/midp';

/** Loads a picture with each of its pixels `zoom` wide and high. */
export function loadZoomed(name: string, zoom: number): Image {
  const image = Image.createImage(name);
  if (zoom === 1) return image;
  const width = image.getWidth();
  const height = image.getHeight();
  const row = new Int32Array(width);
  const wide = width * zoom;
  const pixels = new Int32Array(wide * height * zoom);
  for (let y = 0; y < height; y++) {
    const start = y * zoom * wide;
    image.getRGB(row, 0, width, 0, y, width, 1);
    for (let x = 0; x < wide; x++) pixels[start + x] = row[(x / zoom) | 0];
    for (let copy = 1; copy < zoom; copy++) pixels.copyWithin(start + copy * wide, start, start + wide);
  }
  return Image.createRGBImage(pixels, wide, height * zoom, true);
}
