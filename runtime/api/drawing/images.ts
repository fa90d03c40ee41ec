import { rebuildObject, recipe } from '#checkpoint/recipes';
import { ImageError, MAX_IMAGE_PIXELS, decodeImage, imageSize } from '#gfx/decode';
import type { ColourDepth } from '#gfx/depth';
import { Surface } from '#gfx/surface';
import { currentPhone } from '#kernel';
import { IllegalArgumentException, OutOfMemoryError } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { checkArrayRange } from './arguments';

const { ceil, min } = Math;

/** Decoding a pixel costs about as much as drawing this many. An estimate. */
const DECODING_COST = 8;

/** The least that a handset needs: its own depth up to 16 bits, or a palette index if the image is fixed. */
export function heapBytes(pixels: number, bits: number, mutable: boolean): number {
  return ceil((pixels * min(bits, mutable ? 16 : 8)) / 8);
}

export function imageBytes({ pixels, bits, cache }: Surface): number {
  return heapBytes(pixels.length, bits, cache === null);
}

/** Checks the size of a new image, and counts its memory and the time to fill it. */
export function claimImage(call: string, width: number, height: number, mutable: boolean): void {
  if (width <= 0 || height <= 0) throw new IllegalArgumentException(`An image cannot be ${width}x${height}`);
  if (width * height > MAX_IMAGE_PIXELS) {
    throw new OutOfMemoryError(
      `An image of ${width}x${height} is over the limit of ${MAX_IMAGE_PIXELS} pixels`,
    );
  }
  const phone = currentPhone();
  claimMemory(heapBytes(width * height, phone.profile.screen.bits, mutable));
  phone.cpu.draw(call, width * height);
  phone.host.image?.(width, height);
}

/** A white surface for a mutable image. */
export function blankSurface(width: number, height: number): Surface {
  claimImage('createImage', width, height, true);
  return new Surface(width, height, currentPhone().profile.screen.bits);
}

/** Turns words such as 'not a PNG, JPEG, GIF or BMP image' into the exception that the caller must throw. */
type Refusal = (problem: string) => Error;

function withDecoding(bytes: Uint8Array, refusal: Refusal, decode: (bits: ColourDepth) => Surface): Surface {
  const phone = currentPhone();
  try {
    const { width, height } = imageSize(bytes);
    claimImage('createImage', width, height, false);
    phone.cpu.draw('decodeImage', width * height * DECODING_COST + bytes.length);
    return decode(phone.profile.screen.bits);
  } catch (error) {
    throw error instanceof ImageError ? refusal(error.message) : error;
  }
}

function surfaceFrom(bytes: Uint8Array, bits: ColourDepth): Surface {
  const { width, height, pixels } = decodeImage(bytes);
  return new Surface(width, height, bits, pixels);
}

/** Decodes an image file into a surface of its own, which is not yet sealed. */
export function decodedSurface(bytes: Uint8Array, refusal: Refusal): Surface {
  return withDecoding(bytes, refusal, (bits) => surfaceFrom(bytes, bits));
}

/** Games load one resource many times, and so do tests. The phone pays each time, but the host only once. */
const resources = { decoded: new WeakMap<Uint8Array, Surface>(), pixels: 0 };

function decodedResource(bytes: Uint8Array): Surface {
  let surface = resources.decoded.get(bytes);
  if (surface === undefined) {
    surface = surfaceFrom(bytes, 24).seal(true);
    if (resources.pixels > MAX_IMAGE_PIXELS) Object.assign(resources, { decoded: new WeakMap(), pixels: 0 });
    resources.decoded.set(bytes, surface);
    resources.pixels += surface.pixels.length;
    rebuildObject(surface.pixels, recipe(partOfResource, bytes, 'pixels'));
    rebuildObject(surface.cache!, recipe(partOfResource, bytes, 'cache'));
  }
  return surface;
}

function partOfResource(bytes: Uint8Array, part: keyof Surface): unknown {
  return decodedResource(bytes)[part];
}

/** A sealed surface for a file of the suite, whose bytes never change. */
export function resourceSurface(bytes: Uint8Array, refusal: Refusal): Surface {
  return withDecoding(bytes, refusal, (bits) => decodedResource(bytes).alias(bits));
}

/** Decodes an image file in part of a midlet's array. */
export function decodeRange(data: Int8Array, offset: number, length: number): Surface {
  checkArrayRange(data, offset, length);
  const bytes = new Uint8Array(data.slice(offset, offset + length));
  return decodedSurface(bytes, (problem) => new IllegalArgumentException(`The data is ${problem}`));
}
