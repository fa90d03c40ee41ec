import { PNG } from 'pngjs';
import { type Picture, rgbaBytes } from '#driver/session/report';

export function rgbaOf({ pixels }: Picture): Buffer {
  return Buffer.from(rgbaBytes(pixels).buffer);
}

export function encodeRgba(width: number, height: number, data: Buffer): Buffer {
  // Flat phone graphics pack smaller, and much sooner, unfiltered and with zlib's ordinary strategy.
  const options = { colorType: 2, filterType: 0, deflateLevel: 6, deflateStrategy: 0 } as const;
  return PNG.sync.write({ width, height, data } as PNG, options);
}

export function encodePng(picture: Picture): Buffer {
  return encodeRgba(picture.width, picture.height, rgbaOf(picture));
}
