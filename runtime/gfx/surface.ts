import { beforeSavepoint } from '#checkpoint/recipes';
import { type ColourDepth, reduceColour } from './depth';
import { ImageCache } from './image-cache';
import { BLEND, COPY, MASK } from './loops/images';
import { OUTSIDE, Usage, memory, surfaceRegion } from './pixel-memory';
import { TextRecord } from './text-record';

/** A rectangle of pixels: a screen, a buffer or an image. */
export class Surface {
  width = 0;
  height = 0;
  /**
   * ARGB, row by row, at full depth. On an opaque surface the top byte means nothing, so that rows can be
   * copied in as they are. `colourAt` and `readPixels` give the colours that a handset has.
   * Any drawing may move them to another array, so do not keep this one.
   */
  pixels: Int32Array;
  /** Where the pixel memory holds the pixels of a surface that is not sealed. @transient */
  address = OUTSIDE;
  /** @transient */
  readonly #usage = new Usage();
  readonly strings = new TextRecord(this);
  opaque = true;
  /** It is set if the pixels never change again. */
  cache: ImageCache | null = null;

  static {
    // A savepoint holds pixels that are outside the pixel memory, whose addresses do not last.
    beforeSavepoint(this, (surface) => (surface.evict(), () => surface.evict()));
  }

  /** Without `pixels`, the surface starts white. */
  constructor(
    width: number,
    height: number,
    readonly bits: ColourDepth,
    pixels?: Int32Array,
  ) {
    this.width = width | 0;
    this.height = height | 0;
    this.pixels = pixels ?? new Int32Array(width * height).fill(-1);
  }

  /** Promises that the pixels are final, and that their top bytes are alpha if `hasAlpha`. */
  seal(hasAlpha: boolean): this {
    this.evict();
    const { pixels } = this;
    let common = -1;
    let partial = 0;
    for (let i = 0; hasAlpha && i < pixels.length && partial >>> 24 === 0; i++) {
      common &= pixels[i];
      partial |= pixels[i] ^ (pixels[i] >> 31);
    }
    this.opaque = common >>> 24 === 0xff;
    this.cache = new ImageCache(pixels, this.opaque ? COPY : partial >>> 24 === 0 ? MASK : BLEND);
    return this;
  }

  /** Makes a sealed surface changeable again, on pixels of its own. */
  unseal(): this {
    if (this.cache !== null) this.pixels = this.pixels.slice();
    this.cache = null;
    return this;
  }

  /** Another surface on the same sealed pixels. */
  alias(bits: ColourDepth): Surface {
    const surface = new Surface(this.width, this.height, bits, this.pixels);
    surface.opaque = this.opaque;
    surface.cache = this.cache;
    return surface;
  }

  /** Its address, or OUTSIDE. `area` is how many pixels are about to be drawn on it or from it. */
  locate(area: number): number {
    return this.address === OUTSIDE ? this.#consider(area) : this.address;
  }

  #consider(area: number): number {
    const { length } = this.pixels;
    if (this.cache !== null || !this.#usage.repaysMoving(area, length)) return OUTSIDE;
    const address = (this.address = surfaceRegion.admit(this, this.pixels));
    if (address !== OUTSIDE) this.pixels = memory.words.subarray(address, address + length);
    return address;
  }

  evict(): void {
    if (this.address !== OUTSIDE) this.pixels = this.pixels.slice();
    this.address = OUTSIDE;
  }

  /** The ARGB value of a pixel at the surface's depth. */
  colourAt(x: number, y: number): number {
    const pixel = this.pixels[y * this.width + x];
    return reduceColour(this.opaque ? pixel | 0xff000000 : pixel, this.bits);
  }

  /** Takes over the pixels and strings of a surface of the same size. */
  copyFrom(source: Surface): void {
    this.pixels.set(source.pixels);
    this.strings.replaceWith(source.strings);
  }

  /** The drawn strings that still show, in drawing order. */
  texts(): string[] {
    return this.strings.texts();
  }
}
