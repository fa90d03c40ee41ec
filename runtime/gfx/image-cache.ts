import { OUTSIDE, Usage, copyRegion } from './pixel-memory';

/** The copy of an unchanging image in the pixel memory. */
export class ImageCache {
  /** COPY, MASK or BLEND: the cheapest that draws its pixels. */
  readonly operation: number = 0;
  /** @transient */
  address = OUTSIDE;
  /** @transient */
  readonly #usage = new Usage();
  readonly #pixels: Int32Array;

  constructor(pixels: Int32Array, operation: number) {
    this.#pixels = pixels;
    this.operation = operation;
  }

  /** Its address, or OUTSIDE. `area` is how many pixels are about to be drawn. */
  locate(area: number): number {
    return this.address === OUTSIDE ? this.#consider(area) : this.address;
  }

  evict(): void {
    this.address = OUTSIDE;
  }

  #consider(area: number): number {
    if (this.#usage.repaysMoving(area, this.#pixels.length))
      this.address = copyRegion.admit(this, this.#pixels);
    return this.address;
  }
}
