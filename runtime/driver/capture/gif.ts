import gifenc from 'gifenc/dist/gifenc.js';
import { type Picture, rgbaBytes } from '../session/report';

/** GIF counts in hundredths of a second, and browsers slow down any frame shorter than two of them. */
const TICK_MS = 10;
const SHORTEST_MS = 20;
const LONGEST_MS = 65_535 * TICK_MS;
const MAX_COLOURS = 256;

/** Turns frames into an animation that plays in phone time. It keeps each picture's pixels until the next. */
export class GifWriter {
  readonly #encoder = gifenc.GIFEncoder();
  /** The frame that is showing, which is written when its length is known. */
  #held: Picture | null = null;
  #since = 0;

  add(picture: Picture, time: number): void {
    const held = this.#held;
    if (held === null) this.#since = toTick(time);
    else if (samePixels(held.pixels, picture.pixels)) return;
    else if (toTick(time) - this.#since >= SHORTEST_MS) this.#write(held, toTick(time));
    this.#held = picture;
  }

  /** Gives the part of the file that is ready, and forgets it. */
  take(): Uint8Array {
    const bytes = this.#encoder.bytes();
    this.#encoder.stream.reset();
    return bytes;
  }

  /** Gives the file, or what has not been taken of it. The last frame shows until `time`. */
  finish(time: number): Uint8Array {
    if (this.#held !== null) this.#write(this.#held, Math.max(toTick(time), this.#since + SHORTEST_MS));
    this.#encoder.finish();
    return this.#encoder.bytes();
  }

  #write({ width, height, pixels }: Picture, until: number): void {
    const { indices, palette } = exactColours(pixels) ?? nearestColours(pixels);
    this.#encoder.writeFrame(indices, width, height, {
      palette,
      delay: Math.min(until - this.#since, LONGEST_MS),
    });
    this.#since = until;
  }
}

function samePixels(a: Int32Array, b: Int32Array): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

interface Indexed {
  readonly indices: Uint8Array;
  readonly palette: number[][];
}

function toTick(time: number): number {
  return Math.round(time / TICK_MS) * TICK_MS;
}

/** Most phone frames have few colours, and keep them exactly. */
function exactColours(pixels: Int32Array): Indexed | null {
  const known = new Map<number, number>();
  const indices = new Uint8Array(pixels.length);
  for (let at = 0, last = 0, index = 0; at < pixels.length; indices[at++] = index) {
    if (pixels[at] === last) continue;
    last = pixels[at];
    index = known.get(last) ?? known.size;
    if (index === MAX_COLOURS) return null;
    if (index === known.size) known.set(last, index);
  }
  return {
    indices,
    palette: [...known.keys()].map((argb) => [(argb >> 16) & 255, (argb >> 8) & 255, argb & 255]),
  };
}

function nearestColours(pixels: Int32Array): Indexed {
  const rgba = rgbaBytes(pixels);
  const palette = gifenc.quantize(rgba, MAX_COLOURS);
  return { indices: gifenc.applyPalette(rgba, palette), palette };
}
