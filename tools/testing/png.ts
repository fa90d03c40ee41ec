import { PNG } from 'pngjs';
import type { Picture } from '#driver/report';

export function rgbaOf({ pixels }: Picture): Buffer {
  const bytes = Buffer.alloc(pixels.length * 4);
  for (let at = 0; at < pixels.length; at++) bytes.writeInt32BE((pixels[at] << 8) | 255, at * 4);
  return bytes;
}

export function encodeRgba(width: number, height: number, data: Buffer): Buffer {
  // Flat phone graphics pack smaller, and much sooner, unfiltered and with zlib's ordinary strategy.
  const options = { colorType: 2, filterType: 0, deflateLevel: 6, deflateStrategy: 0 } as const;
  return PNG.sync.write({ width, height, data } as PNG, options);
}

export function encodePng(picture: Picture): Buffer {
  return encodeRgba(picture.width, picture.height, rgbaOf(picture));
}
