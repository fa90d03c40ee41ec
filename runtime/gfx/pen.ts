import { blend, compose } from './blend';
import type { Surface } from './surface';

const { max, min } = Math;

/** A run of this many pixels repays a call to `fill`. */
const LONG_RUN = 256;
/** Copying is faster than filling, so a run much longer than this is doubled by copying. */
const LONGEST_FILL = 512;
/** The most pixels to copy at once, so that their source stays in the processor's first cache. */
const LONGEST_COPY = 4096;

const pairHalves = new Int32Array(2);
const pair = new Float64Array(pairHalves.buffer);

export function pairsOf(pixels: Int32Array): Float64Array {
  return new Float64Array(pixels.buffer, pixels.byteOffset, pixels.length >> 1);
}

/** Where and how drawing happens. All coordinates here are the surface's; ranges exclude their end. */
export class Pen {
  readonly pixels: Int32Array;
  /** The same pixels, two to an element. */
  readonly pairs: Float64Array;
  readonly stride: number = 0;
  /** The clip. It lies within the surface, and right and bottom are never less than left and top. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  dotted = false;
  recordsText = true;
  colour = 0;
  /** Whether the colour simply replaces pixels, which all fast paths need. */
  replaces = false;
  /** Two pixels of the colour. Their top bytes are clear, because engines may rewrite the bits of a NaN. */
  colourPair = 0.5;

  constructor(readonly surface: Surface) {
    this.pixels = surface.pixels;
    this.pairs = pairsOf(surface.pixels);
    this.stride = this.right = surface.width;
    this.bottom = surface.height;
    this.setColour(0xff000000 | 0);
  }

  setColour(argb: number): void {
    this.colour = argb;
    this.replaces = argb >> 24 === -1 && this.surface.opaque;
    pairHalves[0] = pairHalves[1] = argb & 0xffffff;
    this.colourPair = pair[0];
  }

  /** Paints one pixel, which must be within the clip. */
  plot(index: number): void {
    const { pixels, colour } = this;
    if (this.replaces) pixels[index] = colour;
    else pixels[index] = this.surface.opaque ? blend(colour, pixels[index]) : compose(colour, pixels[index]);
  }

  /** Paints `length` pixels in a row, at least one, which must be within the clip. */
  run(index: number, length: number): void {
    if (!this.replaces) return this.#blendRun(index, length);
    if (length >= LONG_RUN) return this.#longRun(index, length);
    const { pixels, pairs, colour, colourPair } = this;
    // Stores overlap rather than branch: the two end pixels, and then the whole pairs from both ends.
    // The masks change nothing. They tell the compiler that the sums cannot overflow.
    const start = index & 0xfffffff;
    const end = start + (length & (LONG_RUN - 1));
    pixels[start] = pixels[end - 1] = colour;
    const first = (start + 1) >> 1;
    const last = (end >> 1) - 1;
    if (last - first >= 3) {
      for (let next = first; next < last - 3; next += 4) {
        const at = next & 0xfffffff;
        pairs[at] = pairs[at + 1] = pairs[at + 2] = pairs[at + 3] = colourPair;
      }
      pairs[last] = pairs[last - 1] = pairs[last - 2] = pairs[last - 3] = colourPair;
    } else if (last >= first) {
      pairs[first] = pairs[(first + last) >> 1] = pairs[last] = colourPair;
    }
  }

  #blendRun(index: number, length: number): void {
    for (let i = 0; i < length; i++) this.plot(index + i);
  }

  #longRun(index: number, length: number): void {
    const filled = length < 2 * LONGEST_FILL ? length : LONGEST_FILL;
    this.pixels.fill(this.colour, index, index + filled);
    for (let done = filled, more = 0; done < length; done += more) {
      more = min(done, length - done, LONGEST_COPY);
      this.pixels.copyWithin(index + done, index, index + more);
    }
  }

  /** Paints `length` pixels in a column, which must be within the clip. */
  column(index: number, length: number): void {
    const { pixels, colour, stride } = this;
    const end = index + length * stride;
    if (this.replaces) for (let at = index; at < end; at += stride) pixels[at] = colour;
    else for (let at = index; at < end; at += stride) this.plot(at);
  }

  /** Whether the clip holds all of a rectangle. */
  contains(left: number, top: number, right: number, bottom: number): boolean {
    return left >= this.left && top >= this.top && right <= this.right && bottom <= this.bottom;
  }

  /** Paints what the clip leaves of a span. Its row must be within the clip. */
  span(y: number, from: number, to: number, dotted: boolean): void {
    if (dotted) return this.#dottedSpan(y, from, to);
    const start = max(from, this.left);
    const length = min(to, this.right) - start;
    if (length > 0) this.run((y * this.stride + start) | 0, length | 0);
  }

  /** Dots alternate along a long span, and from row to row otherwise. */
  #dottedSpan(y: number, from: number, to: number): void {
    const end = min(to, this.right);
    for (let x = max(from, this.left); x < end; x++) {
      if (((to - from === 1 ? y : x) & 1) === 0) this.plot(y * this.stride + x);
    }
  }

  /** How many pixels of a rectangle are within the clip. */
  area(x: number, y: number, width: number, height: number): number {
    const columns = min(x + width, this.right) - max(x, this.left);
    const rows = min(y + height, this.bottom) - max(y, this.top);
    return columns > 0 && rows > 0 ? (columns * rows) | 0 : 0;
  }

  /** Returns the number of pixels painted, as the other drawing functions do. */
  fillRect(x: number, y: number, width: number, height: number): number {
    const area = this.area(x, y, width, height);
    if (area === 0) return 0;
    const { stride } = this;
    const left = max(x, this.left) | 0;
    const top = max(y, this.top) | 0;
    const right = min(x + width, this.right) | 0;
    const bottom = min(y + height, this.bottom) | 0;
    if (right - left === stride) this.run(top * stride, area);
    else for (let row = top; row < bottom; row++) this.run(row * stride + left, right - left);
    if (this.replaces) this.surface.strings.cover(left, top, right, bottom);
    return area;
  }
}
