import { BMP } from './bmp';
import { GIF } from './gif';
import { type ImageFormat, type ImageSize, viewOf } from './image-format';
import { JPEG } from './jpeg';
import { PNG } from './png';

/** The most pixels in one image, such as 2048 by 2048: fifty screens. */
export const MAX_IMAGE_PIXELS = 1 << 22;

/** Bytes that are no image, or a damaged or oversized one. */
export class ImageError extends Error {}

export interface DecodedImage extends ImageSize {
  /** ARGB, row by row. */
  readonly pixels: Int32Array;
}

/** Runs a step of the format that the bytes begin like. A file's name says nothing reliable. */
function withFormat<T>(bytes: Uint8Array, step: (format: ImageFormat) => T): T {
  const format = [PNG, JPEG, GIF, BMP].find(({ magic }) => magic.every((byte, i) => bytes[i] === byte));
  if (format === undefined) throw new ImageError('not a PNG, JPEG, GIF or BMP image');
  try {
    return step(format);
  } catch (cause) {
    // The words of libraries and engines stay out of the message, which a midlet can read.
    throw new ImageError(`a damaged or unsupported ${format.name} image`, { cause });
  }
}

/** The size that an image's header declares. Nothing is decoded. */
export function imageSize(bytes: Uint8Array): ImageSize {
  const size = withFormat(bytes, (format) => format.size(viewOf(bytes)));
  if (size.width <= 0 || size.height <= 0) throw new ImageError('an image with no pixels');
  return size;
}

export function decodeImage(bytes: Uint8Array): DecodedImage {
  const size = imageSize(bytes);
  if (size.width * size.height > MAX_IMAGE_PIXELS) {
    throw new ImageError(
      `an image of ${size.width}x${size.height}, over the limit of ${MAX_IMAGE_PIXELS} pixels`,
    );
  }
  return { ...size, pixels: withFormat(bytes, (format) => format.decode(bytes, size)) };
}
