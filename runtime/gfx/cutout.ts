import { blend } from './blend';
import type { Pen } from './pen';

const PAIR_BATCH = 8;
const DOT_BATCH = 4;

/**
 * A small region of a stamp that is drawn again and again, such as a sprite's frame, as flat lists of what
 * goes where. They take no decisions, which is where following runs loses its time.
 */
export class Cutout {
  readonly #pairs: Float64Array;
  readonly #pairOffsets: Int32Array;
  /** An offset and a pixel each: the solid pixels that are in no pair, and the translucent ones. */
  readonly #dots: Int32Array;
  readonly #veil: Int32Array;

  /** `visit` names each pixel that is not clear by its offset from an even index, in rising order. */
  constructor(
    readonly stride: number,
    visit: (add: (offset: number, pixel: number, solid: boolean) => void) => void,
  ) {
    const halves: number[] = [];
    const pairOffsets: number[] = [];
    const dots: number[] = [];
    const veil: number[] = [];
    visit((offset, pixel, solid) => {
      if (!solid) {
        veil.push(offset, pixel);
      } else if (offset & 1 && dots.at(-2) === offset - 1) {
        halves.push(dots.pop()!, pixel);
        pairOffsets.push(dots.pop()! >> 1);
      } else {
        dots.push(offset, pixel);
      }
    });
    this.#pairs = new Float64Array(padded(halves, 2 * PAIR_BATCH).buffer);
    this.#pairOffsets = padded(pairOffsets, PAIR_BATCH);
    this.#dots = padded(dots, 2 * DOT_BATCH);
    this.#veil = new Int32Array(veil);
  }

  /** `to` is the even index that the offsets count from. */
  press({ pixels, pairs }: Pen, to: number): void {
    // The mask changes nothing. It tells the compiler that the sums below cannot overflow.
    const at = to & 0xfffffff;
    const half = at >> 1;
    const values = this.#pairs;
    const offsets = this.#pairOffsets;
    for (let i = 0; i < offsets.length; i += PAIR_BATCH) {
      pairs[half + offsets[i]] = values[i];
      pairs[half + offsets[i + 1]] = values[i + 1];
      pairs[half + offsets[i + 2]] = values[i + 2];
      pairs[half + offsets[i + 3]] = values[i + 3];
      pairs[half + offsets[i + 4]] = values[i + 4];
      pairs[half + offsets[i + 5]] = values[i + 5];
      pairs[half + offsets[i + 6]] = values[i + 6];
      pairs[half + offsets[i + 7]] = values[i + 7];
    }
    const dots = this.#dots;
    for (let i = 0; i < dots.length; i += 2 * DOT_BATCH) {
      pixels[at + dots[i]] = dots[i + 1];
      pixels[at + dots[i + 2]] = dots[i + 3];
      pixels[at + dots[i + 4]] = dots[i + 5];
      pixels[at + dots[i + 6]] = dots[i + 7];
    }
    if (this.#veil.length > 0) blendDots(pixels, at, this.#veil);
  }
}

/** Repeats a list from its start until it is a whole number of batches. A second store does no harm. */
function padded(list: readonly number[], batch: number): Int32Array {
  return new Int32Array(Math.ceil(list.length / batch) * batch).map((_, i) => list[i % list.length]);
}

function blendDots(pixels: Int32Array, at: number, veil: Int32Array): void {
  let i = 0;
  for (; i + 6 < veil.length; i += 8) {
    const a = at + veil[i],
      b = at + veil[i + 2],
      c = at + veil[i + 4],
      d = at + veil[i + 6];
    pixels[a] = blend(veil[i + 1], pixels[a]);
    pixels[b] = blend(veil[i + 3], pixels[b]);
    pixels[c] = blend(veil[i + 5], pixels[c]);
    pixels[d] = blend(veil[i + 7], pixels[d]);
  }
  for (; i < veil.length; i += 2) pixels[at + veil[i]] = blend(veil[i + 1], pixels[at + veil[i]]);
}
