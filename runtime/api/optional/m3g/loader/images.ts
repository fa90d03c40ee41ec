import { decodedSurface } from '#api/drawing/images';
import { IOException } from '#api/java/io/exceptions';
import { Image2D, imageFromPixels } from '../Image2D';

export const PNG_SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
export const JPEG_SIGNATURE = [0xff, 0xd8, 0xff];

const COLOUR_TYPE_OFFSET = 25;
const HAS_COLOUR = 2;
const HAS_ALPHA = 4;
const TRNS = 0x74524e53;
const IDAT = 0x49444154;
/** The bytes of a chunk other than its data. */
const CHUNK_OVERHEAD = 12;

/** An immutable image from a PNG or JPEG file, in the format that its colours call for. */
export function readImageFile(bytes: Uint8Array): Image2D {
  const surface = decodedSurface(bytes, (problem) => new IOException(`It is ${problem}`));
  return imageFromPixels(bytes[0] === PNG_SIGNATURE[0] ? formatOfPng(bytes) : Image2D.RGB, surface);
}

function formatOfPng(bytes: Uint8Array): number {
  const colourType = bytes[COLOUR_TYPE_OFFSET];
  const hasAlpha = (colourType & HAS_ALPHA) !== 0 || hasTransparency(bytes);
  if ((colourType & HAS_COLOUR) !== 0) return hasAlpha ? Image2D.RGBA : Image2D.RGB;
  return hasAlpha ? Image2D.LUMINANCE_ALPHA : Image2D.LUMINANCE;
}

function hasTransparency(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = PNG_SIGNATURE.length; at + 8 <= bytes.length; at += CHUNK_OVERHEAD + view.getUint32(at)) {
    const type = view.getUint32(at + 4);
    if (type === TRNS || type === IDAT) return type === TRNS;
  }
  return false;
}
