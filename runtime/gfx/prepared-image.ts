import { blend } from './blend';
import { CompiledSprite } from './compiled-sprite';
import { type Pen, pairsOf } from './pen';
import type { Surface } from './surface';
import { StridedView, transformedWidth } from './transform';

const { min } = Math;

/** A run is one number: the clear pixels before it, its length, and whether it is solid or translucent. */
const GAP_SHIFT = 16;
const LENGTH_SHIFT = 1;
const SOLID = 1;
const LONGEST = 0x7fff;
/** A region whose sizes, less one, fit this many bits becomes a compiled sprite once it has been drawn often. */
const SPRITE_BITS = 6;
const USES_TO_COMPILE = 32;
/** What a prepared image may spend on regions beyond twice its own size, in pixels, and what counting one costs. */
const SPRITE_ALLOWANCE = 16384;
const COUNTER_COST = 8;

/**
 * An unchanging image under one transform, prepared for opaque surfaces of even width. Pixels move two at
 * a time, so there is one prepared image for even columns and one for odd.
 */
export class PreparedImage {
  readonly #stride: number = 0;
  readonly #parity: number = 0;
  /** Solid pixels have their top byte clear, so that two of them read as a number that is never NaN. */
  readonly #pixels: Int32Array;
  readonly #pairs: Float64Array;
  /** For each pixel, the next run that is not clear. Null if all are solid. */
  readonly #runs: Int32Array | null;

  /** By region: its compiled sprite, or how often it has been drawn without one. */
  readonly #regions = new Map<number, CompiledSprite | number>();
  #spent = 0;

  constructor(source: Surface, transform: number, parity: number) {
    const width = transformedWidth(transform, source.width, source.height);
    const height = transformedWidth(transform, source.height, source.width);
    const stride = (this.#stride = (width + parity + 1) & ~1);
    const pixels = (this.#pixels = new Int32Array(stride * height));
    new StridedView()
      .set(0, source.width, source.width, source.height, transform)
      .gather(source.pixels, width, height, pixels, parity, stride);
    this.#parity = parity;
    this.#pairs = pairsOf(pixels);
    this.#runs = source.opaque ? null : runsOf(pixels);
    for (let i = 0; i < pixels.length; i++)
      if (source.opaque || pixels[i] >> 24 === -1) pixels[i] &= 0xffffff;
  }

  /** Draws the part at (x, y) of the prepared image at index `to` of the pen's surface. It is already clipped. */
  draw(pen: Pen, x: number, y: number, width: number, height: number, to: number): void {
    const from = y * this.#stride + x + this.#parity;
    const runs = this.#runs;
    if (runs === null) return this.#copy(pen, from, to, width, height);
    const sprite = this.#spriteFor(runs, pen.stride, from, width, height);
    if (sprite?.stride === pen.stride) sprite.draw(pen, to & ~1);
    else this.#overlay(pen, runs, from, to, width, height);
  }

  #spriteFor(
    runs: Int32Array,
    stride: number,
    from: number,
    width: number,
    height: number,
  ): CompiledSprite | null {
    if (((width - 1) | (height - 1)) >> SPRITE_BITS !== 0) return null;
    const key = (((from << SPRITE_BITS) | (width - 1)) << SPRITE_BITS) | (height - 1);
    const known = this.#regions.get(key) ?? 0;
    if (typeof known !== 'number') return known;
    this.#spent += known === 0 ? COUNTER_COST : known === USES_TO_COMPILE ? width * height : 0;
    if (this.#spent > 2 * runs.length + SPRITE_ALLOWANCE) {
      this.#regions.clear();
      this.#spent = 0;
    }
    this.#regions.set(
      key,
      known < USES_TO_COMPILE ? known + 1 : this.#compile(runs, stride, from, width, height),
    );
    return null;
  }

  #compile(runs: Int32Array, stride: number, from: number, width: number, height: number): CompiledSprite {
    return new CompiledSprite(stride, (add) => {
      for (let y = 0; y < height; y++) {
        for (let x = 0, at = from + y * this.#stride; x < width; x++, at++) {
          if (runs[at] >> GAP_SHIFT === 0)
            add(y * stride + x + (from & 1), this.#pixels[at], (runs[at] & SOLID) !== 0);
        }
      }
    });
  }

  /** Copies in upright strips, so that the inner loops do not depend on the width. */
  #copy({ pixels, pairs, stride }: Pen, from: number, to: number, width: number, height: number): void {
    const step = this.#stride;
    if (to & 1) copyColumn(this.#pixels, from, step, pixels, to, stride, height);
    if ((to + width) & 1)
      copyColumn(this.#pixels, from + width - 1, step, pixels, to + width - 1, stride, height);
    const shift = (to - from) >> 1;
    const first = (from + 1) >> 1;
    const end = (from + width) >> 1;
    const source = this.#pairs;
    for (let at = first; at < end;) {
      if (end - at >= 8) {
        copyEight(source, at, step >> 1, pairs, at + shift, stride >> 1, height);
        at += 8;
      } else {
        const count = min(4, end - at);
        copyUpToFour(source, at, step >> 1, pairs, at + shift, stride >> 1, height, count);
        at += count;
      }
    }
  }

  #overlay(
    { pixels, pairs, stride }: Pen,
    runs: Int32Array,
    from: number,
    to: number,
    width: number,
    height: number,
  ): void {
    const source = this.#pixels;
    const sourcePairs = this.#pairs;
    const step = this.#stride;
    for (let row = 0; row < height; row++, from += step, to += stride) {
      const shift = to - from;
      for (let at = from, end = from + width; at < end;) {
        const run = runs[at];
        at += run >> GAP_SHIFT;
        const stop = min(at + ((run >> LENGTH_SHIFT) & LONGEST), end);
        if (at >= stop) continue;
        if (run & SOLID) {
          pixels[at + shift] = source[at];
          pixels[stop - 1 + shift] = source[stop - 1];
          copyPairs(sourcePairs, (at + 1) >> 1, (stop >> 1) - 1, pairs, shift >> 1);
        } else {
          for (; at < stop; at++) pixels[at + shift] = blend(source[at], pixels[at + shift]);
        }
        at = stop;
      }
    }
  }
}

function runsOf(pixels: Int32Array): Int32Array {
  const runs = new Int32Array(pixels.length);
  for (let i = pixels.length - 1, gap = 0, length = 0, solid = 0; i >= 0; i--) {
    const alpha = pixels[i] >>> 24;
    if (alpha !== 0) {
      const kind = alpha === 255 ? SOLID : 0;
      length = gap === 0 && kind === solid ? min(length + 1, LONGEST) : 1;
      solid = kind;
      gap = 0;
    } else if (gap < LONGEST) {
      gap++;
    } else {
      length = 0;
    }
    runs[i] = (gap << GAP_SHIFT) | (length << LENGTH_SHIFT) | solid;
  }
  return runs;
}

/** Copies from `first` to `last`, both included. Stores overlap rather than branch. */
function copyPairs(
  source: Float64Array,
  first: number,
  last: number,
  target: Float64Array,
  shift: number,
): void {
  for (; last - first > 3; first += 4) {
    const a = source[first],
      b = source[first + 1],
      c = source[first + 2],
      d = source[first + 3];
    const to = first + shift;
    target[to] = a;
    target[to + 1] = b;
    target[to + 2] = c;
    target[to + 3] = d;
  }
  if (last < first) return;
  const inner = (last - first) >> 1;
  target[first + shift] = source[first];
  target[first + inner + shift] = source[first + inner];
  target[last - inner + shift] = source[last - inner];
  target[last + shift] = source[last];
}

function copyColumn(
  source: Int32Array,
  from: number,
  step: number,
  target: Int32Array,
  to: number,
  stride: number,
  rows: number,
): void {
  for (; rows > 0; rows--, from += step, to += stride) target[to] = source[from];
}

function copyUpToFour(
  source: Float64Array,
  from: number,
  step: number,
  target: Float64Array,
  to: number,
  stride: number,
  rows: number,
  count: number,
): void {
  const last = count - 1;
  const second = last >> 1;
  const third = last - second;
  for (; rows > 0; rows--, from += step, to += stride) {
    const a = source[from],
      b = source[from + second],
      c = source[from + third],
      d = source[from + last];
    target[to] = a;
    target[to + second] = b;
    target[to + third] = c;
    target[to + last] = d;
  }
}

function copyEight(
  source: Float64Array,
  from: number,
  step: number,
  target: Float64Array,
  to: number,
  stride: number,
  rows: number,
): void {
  // The masks change nothing. They tell the compiler that the sums cannot overflow.
  for (; rows > 0; rows--, from += step, to += stride) {
    const i = from & 0xfffffff;
    const k = to & 0xfffffff;
    const a = source[i],
      b = source[i + 1],
      c = source[i + 2],
      d = source[i + 3];
    const e = source[i + 4],
      f = source[i + 5],
      g = source[i + 6],
      h = source[i + 7];
    target[k] = a;
    target[k + 1] = b;
    target[k + 2] = c;
    target[k + 3] = d;
    target[k + 4] = e;
    target[k + 5] = f;
    target[k + 6] = g;
    target[k + 7] = h;
  }
}
