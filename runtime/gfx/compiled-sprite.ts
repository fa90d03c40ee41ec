import { blendWeighted, weightedGreen, weightedRedBlue } from './blend';
import type { Pen } from './pen';

const PAIR_BATCH = 8;
const SINGLE_BATCH = 4;

/**
 * A small region of a prepared image that is drawn again and again, such as a sprite's frame, as flat lists of what
 * goes where. They take no decisions, which is where following runs loses its time.
 */
export class CompiledSprite {
  readonly #pairs: Float64Array;
  readonly #pairOffsets: Int32Array;
  /** An offset and a pixel for each solid pixel that is in no pair. */
  readonly #singles: Int32Array;
  /** An offset and two weighted parts for each translucent pixel. */
  readonly #translucent: Int32Array;

  /** `visit` names each pixel that is not clear by its offset from an even index, in rising order. */
  constructor(
    readonly stride: number,
    visit: (add: (offset: number, pixel: number, solid: boolean) => void) => void,
  ) {
    const halves: number[] = [];
    const pairOffsets: number[] = [];
    const singles: number[] = [];
    const translucent: number[] = [];
    visit((offset, pixel, solid) => {
      if (!solid) {
        translucent.push(offset, weightedRedBlue(pixel), weightedGreen(pixel));
      } else if (offset & 1 && singles.at(-2) === offset - 1) {
        halves.push(singles.pop()!, pixel);
        pairOffsets.push(singles.pop()! >> 1);
      } else {
        singles.push(offset, pixel);
      }
    });
    this.#pairs = new Float64Array(padded(halves, 2 * PAIR_BATCH).buffer);
    this.#pairOffsets = padded(pairOffsets, PAIR_BATCH);
    this.#singles = padded(singles, 2 * SINGLE_BATCH);
    this.#translucent = new Int32Array(translucent);
  }

  /** `to` is the even index that the offsets count from. */
  draw({ pixels, pairs }: Pen, to: number): void {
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
    const singles = this.#singles;
    for (let i = 0; i < singles.length; i += 2 * SINGLE_BATCH) {
      pixels[at + singles[i]] = singles[i + 1];
      pixels[at + singles[i + 2]] = singles[i + 3];
      pixels[at + singles[i + 4]] = singles[i + 5];
      pixels[at + singles[i + 6]] = singles[i + 7];
    }
    if (this.#translucent.length > 0) blendPixels(pixels, at, this.#translucent);
  }
}

/** Repeats a list from its start until it is a whole number of batches. A second store does no harm. */
function padded(list: readonly number[], batch: number): Int32Array {
  return new Int32Array(Math.ceil(list.length / batch) * batch).map((_, i) => list[i % list.length]);
}

function blendPixels(pixels: Int32Array, corner: number, translucent: Int32Array): void {
  const at = corner & 0xfffffff;
  let next = 0;
  for (; next + 11 < translucent.length; next += 12) {
    const i = next & 0xfffffff;
    const a = (at + translucent[i]) | 0,
      b = (at + translucent[i + 3]) | 0,
      c = (at + translucent[i + 6]) | 0,
      d = (at + translucent[i + 9]) | 0;
    pixels[a] = blendWeighted(translucent[i + 1], translucent[i + 2], pixels[a]);
    pixels[b] = blendWeighted(translucent[i + 4], translucent[i + 5], pixels[b]);
    pixels[c] = blendWeighted(translucent[i + 7], translucent[i + 8], pixels[c]);
    pixels[d] = blendWeighted(translucent[i + 10], translucent[i + 11], pixels[d]);
  }
  for (let i = next; i < translucent.length; i += 3) {
    const index = at + translucent[i];
    pixels[index] = blendWeighted(translucent[i + 1], translucent[i + 2], pixels[index]);
  }
}
