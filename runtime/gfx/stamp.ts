import { blend } from './blend';
import type { Pen } from './pen';
import type { Surface } from './surface';
import { Walk, turnedWidth } from './transform';

const { min } = Math;

const CLEAR = 0;
const TRANSLUCENT = 1;
const SOLID = 2;
const KIND_BITS = 2;
const LONGEST_RUN = 0xffff >> KIND_BITS;

/** An unchanging image under one transform, prepared for drawing on opaque surfaces. */
export class Stamp {
  readonly #width: number;
  /** Solid pixels have their top byte clear, so that two of them read as a number that is never NaN. */
  readonly #pixels: Int32Array;
  readonly #view: DataView;
  /** For each pixel, its kind and how many of that kind begin there. Null if all are solid. */
  readonly #runs: Uint16Array | null;

  constructor(source: Surface, transform: number) {
    const width = (this.#width = turnedWidth(transform, source.width, source.height));
    const walk = new Walk().set(0, source.width, source.width, source.height, transform);
    const pixels = (this.#pixels = walk.gather(source.pixels, width, source.pixels.length / width));
    this.#view = new DataView(pixels.buffer);
    const runs = (this.#runs = source.opaque ? null : new Uint16Array(pixels.length));
    for (let i = pixels.length - 1, length = 0, previous = CLEAR; i >= 0; i--) {
      const alpha = pixels[i] >>> 24;
      const kind = runs === null || alpha === 255 ? SOLID : alpha === 0 ? CLEAR : TRANSLUCENT;
      if (kind === SOLID) pixels[i] &= 0xffffff;
      length = kind === previous ? min(length + 1, LONGEST_RUN) : 1;
      previous = kind;
      if (runs !== null) runs[i] = (length << KIND_BITS) | kind;
    }
  }

  /** Draws the part at (x, y) of the stamp at index `to` of the pen's surface. It is already clipped. */
  press(pen: Pen, x: number, y: number, width: number, height: number, to: number): void {
    const from = y * this.#width + x;
    if (this.#runs === null) this.#copy(pen, from, to, width, height);
    else this.#overlay(pen, this.#runs, from, to, width, height);
  }

  #copy({ pixels, view, stride }: Pen, from: number, to: number, width: number, height: number): void {
    const source = this.#view;
    const step = this.#width;
    for (let row = 0; row < height; row++, from = (from + step) | 0, to = (to + stride) | 0) {
      if (width < 4) copyFew(this.#pixels, from, pixels, to, width);
      else copyPairs(source, from, view, to, width);
    }
  }

  #overlay(pen: Pen, runs: Uint16Array, from: number, to: number, width: number, height: number): void {
    const { pixels, view, stride } = pen;
    const source = this.#pixels;
    const sourceView = this.#view;
    const step = this.#width;
    for (let row = 0; row < height; row++, from = (from + step) | 0, to = (to + stride) | 0) {
      const shift = (to - from) | 0;
      for (let at = from, end = (from + width) | 0; at < end;) {
        const kind = runs[at] & 3;
        const stop = min((at + (runs[at] >> KIND_BITS)) | 0, end);
        if (kind === TRANSLUCENT) {
          for (; at < stop; at++) pixels[(at + shift) | 0] = blend(source[at], pixels[(at + shift) | 0]);
        } else if (kind === SOLID) {
          if (stop - at < 4) copyFew(source, at, pixels, at + shift, stop - at);
          else copyPairs(sourceView, at, view, at + shift, stop - at);
        }
        at = stop;
      }
    }
  }
}

/** Copies one to three pixels. */
function copyFew(source: Int32Array, from: number, target: Int32Array, to: number, length: number): void {
  target[to] = source[from];
  target[to + (length >> 1)] = source[from + (length >> 1)];
  target[to + length - 1] = source[from + length - 1];
}

/** Copies four or more pixels, two at a time. The last four may overlap those before. */
function copyPairs(source: DataView, from: number, target: DataView, to: number, length: number): void {
  const shift = (to - from) << 2;
  const last = (from + length - 4) << 2;
  for (let at = from << 2; at < last; at = (at + 16) | 0) {
    target.setFloat64((at + shift) | 0, source.getFloat64(at, true), true);
    target.setFloat64((at + shift + 8) | 0, source.getFloat64((at + 8) | 0, true), true);
  }
  target.setFloat64((last + shift) | 0, source.getFloat64(last, true), true);
  target.setFloat64((last + shift + 8) | 0, source.getFloat64((last + 8) | 0, true), true);
}
