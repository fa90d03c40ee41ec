// Image makes a Graphics, and Graphics reads an Image's pixels. This file keeps that from being a cycle.
import type { Surface } from '#gfx/surface';
import type { Image } from './Image';

let readSurface: (image: Image) => Surface;

/** Throws NullPointerException for null. */
export function surfaceOf(image: Image): Surface {
  return readSurface(image);
}

/** For Image alone, whose surface is private. */
export function defineSurfaceOf(read: typeof surfaceOf): void {
  readSurface = read;
}
