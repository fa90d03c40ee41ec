// Image makes a Graphics, and Graphics reads an Image's pixels. This file keeps that from being a cycle.
import type { Surface } from '#gfx/surface';
import type { Image } from './Image';

/** Throws NullPointerException for null. */
export let surfaceOf: (image: Image) => Surface;

/** For Image alone, whose surface is private. */
export function defineSurfaceOf(read: typeof surfaceOf): void {
  surfaceOf = read;
}
