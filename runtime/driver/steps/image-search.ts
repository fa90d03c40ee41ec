import { ImageError, decodeImage } from '#gfx/decode';
import { displayedPixels } from '#gfx/frame';
import { Surface } from '#gfx/surface';
import { InputError, type Profile } from '#kernel';
import type { Picture } from '../session/report';

export function decodeUserImage(bytes: Uint8Array, file: string): ReturnType<typeof decodeImage> {
  try {
    return decodeImage(bytes);
  } catch (error) {
    throw error instanceof ImageError ? new InputError(`${file}: ${error.message}`) : error;
  }
}

/** Gives a test for whether a frame shows an image anywhere. Only the image's opaque pixels are compared. */
export function imageSearch(
  bytes: Uint8Array,
  file: string,
  screen: Profile['screen'],
): (frame: Picture) => boolean {
  const { width, height, pixels } = decodeUserImage(bytes, file);
  const surface = new Surface(width, height, screen.bits);
  surface.pixels.set(pixels);
  const shown = displayedPixels(surface, screen);
  const opaque = [...pixels.keys()].filter((at) => pixels[at] >>> 24 === 255);
  if (opaque.length === 0)
    throw new InputError(`${file}: it has no opaque pixel, so it would match any screen`);
  const offsets = Int32Array.from(opaque, (at) => Math.floor(at / width) * screen.width + (at % width));
  // The image may be a resource of the midlet, or a cut from a screenshot that the panel has already reduced.
  const forms = [shown, pixels].map((form) => Int32Array.from(opaque, (at) => form[at]));

  return (frame) =>
    forms.some((colours) => {
      for (let y = 0; y + height <= frame.height; y++) {
        for (let corner = y * frame.width, end = corner + frame.width - width; corner <= end; corner++) {
          let at = 0;
          while (at < offsets.length && frame.pixels[corner + offsets[at]] === colours[at]) at++;
          if (at === offsets.length) return true;
        }
      }
      return false;
    });
}
