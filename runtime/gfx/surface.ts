import { type ColourDepth, reduceColour } from './depth';
import { ImageCache } from './image-cache';
import { TextRecord } from './text-record';

/** A rectangle of pixels: a screen, a buffer or an image. */
export class Surface {
  /**
   * ARGB, row by row, at full depth. On an opaque surface the top byte means nothing, so that rows can be
   * copied in as they are. `colourAt` and `displayedPixels` give the colours that a handset has.
   */
  pixels: Int32Array;
  readonly strings = new TextRecord(this);
  opaque = true;
  /** The prepared forms of pixels that never change again. Null on other surfaces. */
  cache: ImageCache | null = null;

  /** Without `pixels`, the surface starts white. */
  constructor(
    public width: number,
    public height: number,
    readonly bits: ColourDepth,
    pixels?: Int32Array,
  ) {
    this.pixels = pixels ?? new Int32Array(width * height).fill(-1);
  }

  /** Promises that the pixels are final, and that their top bytes are alpha if `hasAlpha`. */
  seal(hasAlpha: boolean): this {
    const { pixels } = this;
    let common = -1;
    if (hasAlpha) for (let i = 0; i < pixels.length; i++) common &= pixels[i];
    this.opaque = common >>> 24 === 0xff;
    this.cache = new ImageCache(this);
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
