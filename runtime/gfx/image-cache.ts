import { PreparedImage } from './prepared-image';
import type { Surface } from './surface';

/** A larger image is always drawn straight from its pixels, because each prepared image is a copy of it. */
const LARGEST_IMAGE = 512 * 512;
/** Making a prepared image costs about as much as drawing the whole image this many times without one. */
const COST = 3;

/** The prepared images of one unchanging image. Each is made once drawing without it has cost as much. */
export class ImageCache {
  readonly #source: Surface;
  /** By transform and parity: the prepared image, and the pixels drawn for lack of it. @transient */
  readonly #made = Array<PreparedImage | null>(16).fill(null);
  /** @transient */
  readonly #drawn = Array<number>(16).fill(0);

  constructor(source: Surface) {
    this.#source = source;
  }

  /** `area` is how many pixels are about to be drawn. */
  find(transform: number, parity: number, area: number): PreparedImage | null {
    return this.#made[transform * 2 + parity] ?? this.#consider(transform, parity, area);
  }

  #consider(transform: number, parity: number, area: number): PreparedImage | null {
    const slot = transform * 2 + parity;
    const size = this.#source.pixels.length;
    if (size > LARGEST_IMAGE || (this.#drawn[slot] += area) <= size * COST) return null;
    return (this.#made[slot] = new PreparedImage(this.#source, transform, parity));
  }
}
