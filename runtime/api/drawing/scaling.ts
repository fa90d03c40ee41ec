import { Surface } from '#gfx/surface';
import { claimImage } from './images';

const { floor, max, min } = Math;

/** Resizes pixels by repeating or dropping them. */
export function resized(source: Surface, width: number, height: number): Surface {
  const pixels = new Int32Array(width * height);
  for (let y = 0, at = 0; y < height; y++) {
    const row = floor(((y + 0.5) * source.height) / height) * source.width;
    for (let x = 0; x < width; x++)
      pixels[at++] = source.pixels[row + floor(((x + 0.5) * source.width) / width)];
  }
  const surface = new Surface(width, height, source.bits, pixels);
  surface.opaque = source.opaque;
  return surface;
}

/** The sealed surface of a new image of another size, which counts against the heap. */
export function scaledImage(source: Surface, width: number, height: number): Surface {
  claimImage('createImage', width, height, false);
  return resized(source, width, height).seal(!source.opaque);
}

/** The largest size with the shape of `size` that fits within `bounds`. */
export function fitted(size: { width: number; height: number }, bounds: typeof size): [number, number] {
  const scale = min(bounds.width / size.width, bounds.height / size.height);
  return [max(1, floor(size.width * scale)), max(1, floor(size.height * scale))];
}
