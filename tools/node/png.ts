import { checksumOf } from '#deflate/inflate';
import { PNG } from 'pngjs';
import type { Handset } from '#driver/session/handset';
import { type Picture, rgbaBytes } from '#driver/session/report';
import { type Area, masked } from '#driver/steps/mask';
import { writeUserFile } from './files';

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

/** The signature and the header chunk, after which any other chunk may stand. */
const HEADER_BYTES = 33;

function textChunk(keyword: string, text: string): Buffer {
  const chunk = Buffer.from(`....tEXt${keyword}\0${text}....`, 'latin1');
  chunk.writeUInt32BE(chunk.length - 12);
  chunk.writeInt32BE(checksumOf(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

const mark = (): Buffer => textChunk('Software', 'Softkey, as the result of a run');

/** Adds a note by which a later run knows that it may replace this picture. */
export function markPng(png: Uint8Array): Buffer {
  return Buffer.concat([png.subarray(0, HEADER_BYTES), mark(), png.subarray(HEADER_BYTES)]);
}

export function isMarkedPng(png: Buffer): boolean {
  return png.indexOf(mark()) === HEADER_BYTES;
}

/** The `screenshot` step where there is nothing to compare with: it saves `NAME.png` in the working folder. */
export function saveScreenshot(name: string, handset: Handset, mask: readonly Area[]): null {
  writeUserFile(`${name}.png`, encodePng(masked(handset.picture(), mask)));
  return null;
}
