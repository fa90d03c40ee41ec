import { blend, compose } from './blend';
import type { Surface } from './surface';

const { max, min } = Math;

/** From this many pixels on, the engine's own `fill` repays the cost of calling it. */
const LONG_RUN = 96;

const pairHalves = new Int32Array(2);
const pair = new Float64Array(pairHalves.buffer);

/** Where and how drawing happens. All coordinates here are the surface's; ranges exclude their end. */
export class Pen {
  readonly pixels: Int32Array;
  readonly view: DataView;
  readonly stride: number;
  /** The clip. It lies within the surface, and right and bottom are never less than left and top. */
  left = 0;
  top = 0;
  right: number;
  bottom: number;
  dotted = false;
  recordsText = true;
  colour = 0;
  /** Whether the colour simply replaces pixels, which all fast paths need. */
  replaces = false;
  /** Two pixels of the colour. Their top bytes are clear, because engines may rewrite the bits of a NaN. */
  colourPair = 0.5;

  constructor(readonly surface: Surface) {
    this.pixels = surface.pixels;
    this.view = new DataView(surface.pixels.buffer);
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
    this.pixels[index] = (this.surface.opaque ? blend : compose)(this.colour, this.pixels[index]);
  }

  /** Paints `length` pixels in a row, at least one, which must be within the clip. */
  run(index: number, length: number): void {
    if (!this.replaces) {
      for (let i = 0; i < length; i++) this.plot(index + i);
    } else if (length < 4) {
      const { pixels, colour } = this;
      pixels[index] = pixels[index + (length >> 1)] = pixels[index + length - 1] = colour;
    } else if (length < LONG_RUN) {
      const { view, colourPair } = this;
      const last = (index + length - 4) << 2;
      for (let at = index << 2; at < last; at = (at + 16) | 0) {
        view.setFloat64(at, colourPair, true);
        view.setFloat64((at + 8) | 0, colourPair, true);
      }
      view.setFloat64(last, colourPair, true);
      view.setFloat64((last + 8) | 0, colourPair, true);
    } else {
      this.pixels.fill(this.colour, index, index + length);
    }
  }

  /** Paints what the clip leaves of a span. Its row must be within the clip. */
  span(y: number, from: number, to: number): void {
    const start = max(from, this.left);
    const length = min(to, this.right) - start;
    if (length > 0) this.run((y * this.stride + start) | 0, length | 0);
  }

  /** Like `span`, for part of an outline. Dots alternate along a long span, and from row to row otherwise. */
  stroke(y: number, from: number, to: number): void {
    if (!this.dotted) return this.span(y, from, to);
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
