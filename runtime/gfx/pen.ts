import { blend, compose } from './blend';
import { max, min } from './integers';
import { BLEND, transfer } from './loops/images';
import { fill } from './loops/shapes';
import { OUTSIDE, SCRATCH, loops, memory } from './pixel-memory';
import type { Surface } from './surface';
import { SMALLEST_COVER } from './text-record';

const { imul } = Math;

/** A translucent colour is drawn as an image of this one pixel. */
const onePixel = new Int32Array(1);

/** Where and how drawing happens. All coordinates here are the surface's; ranges exclude their end. */
export class Pen {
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

  constructor(readonly surface: Surface) {
    this.stride = this.right = surface.width;
    this.bottom = surface.height;
    this.setColour(0xff000000 | 0);
  }

  get pixels(): Int32Array {
    return this.surface.pixels;
  }

  setColour(argb: number): void {
    this.colour = argb;
    this.replaces = argb >> 24 === -1 && this.surface.opaque;
  }

  /** Paints one pixel, which must be within the clip. */
  plot(index: number): void {
    const { pixels, colour } = this;
    if (this.replaces) pixels[index] = colour;
    else pixels[index] = this.surface.opaque ? blend(colour, pixels[index]) : compose(colour, pixels[index]);
  }

  /** The surface's address, if the loops for an opaque colour can paint `area` pixels on it. Otherwise OUTSIDE. */
  locate(area: number): number {
    return this.replaces ? this.surface.locate(area) : OUTSIDE;
  }

  /** Paints a rectangle of at least one pixel, which must be within the clip. */
  block(index: number, width: number, height: number): void {
    const address = this.locate(imul(width, height));
    if (address === OUTSIDE) this.#otherBlock(index, width, height);
    else loops.fill(address + index, this.stride, width, height, this.colour);
  }

  #otherBlock(index: number, width: number, height: number): void {
    const { surface, stride, colour } = this;
    if (colour >> 24 === -1) {
      fill(surface.pixels, index, stride, width, height, colour);
    } else if (!surface.opaque) {
      for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) this.plot(index + y * stride + x);
    } else if (surface.locate(width * height) === OUTSIDE) {
      onePixel[0] = colour;
      transfer(BLEND, onePixel, 0, 0, 0, surface.pixels, index, stride, width, height);
    } else {
      memory.words[SCRATCH] = colour;
      loops.transfer(BLEND, SCRATCH, 0, 0, surface.address + index, stride, width, height);
    }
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
    if (length > 0) this.block((y * this.stride + start) | 0, length | 0, 1);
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
    const area = this.fill(x, y, x + width, y + height);
    if (area >= SMALLEST_COVER && this.replaces) this.#cover(x, y, x + width, y + height);
    return area;
  }

  /** Paints what the clip leaves of a rectangle, and does not tell the record of strings. */
  fill(x1: number, y1: number, x2: number, y2: number): number {
    const left = max(x1, this.left);
    const top = max(y1, this.top);
    const width = min(x2, this.right) - left;
    const height = min(y2, this.bottom) - top;
    if (width <= 0 || height <= 0) return 0;
    this.block((imul(top, this.stride) + left) | 0, width | 0, height | 0);
    return imul(width, height);
  }

  #cover(x1: number, y1: number, x2: number, y2: number): void {
    this.surface.strings.cover(
      max(x1, this.left),
      max(y1, this.top),
      min(x2, this.right),
      min(y2, this.bottom),
    );
  }
}
