import { Picture } from '../kit/index';

export const LIGHT = 0xffffff;
export const BLACK = 0;

/** `#` is light and `x` is black. */
export function sketch(rows: string): Picture {
  return Picture.fromRows(rows, { '#': LIGHT, x: BLACK });
}

/** A figure of even width from its left half. */
export function symmetric(rows: string): Picture {
  const half = sketch(rows);
  return new Picture(2 * half.width, half.height).with(half).with(half.flipped(), half.width);
}

/** Fills what is clear. */
export function on(ground: number, picture: Picture): Picture {
  return new Picture(picture.width, picture.height, (x, y) => picture.at(x, y) ?? ground);
}

/** The file that the game's `loadArt` reads. Clear pixels are black. */
export function bitmapFile(pictures: Record<string, Picture>): Uint8Array {
  const bytes = [Object.keys(pictures).length];
  for (const [name, picture] of Object.entries(pictures)) {
    const rowBytes = Math.ceil(picture.width / 8);
    bytes.push(0, name.length, ...Buffer.from(name), rowBytes, picture.height);
    for (let y = 0; y < picture.height; y++) {
      for (let column = 0; column < rowBytes; column++) {
        let byte = 0;
        for (let x = 8 * column; x < 8 * column + 8; x++)
          byte = (byte << 1) | (picture.at(x, y) === LIGHT ? 0 : 1);
        bytes.push(byte);
      }
    }
  }
  return Uint8Array.from(bytes);
}
