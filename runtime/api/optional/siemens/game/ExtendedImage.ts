import { checkRange } from '#api/java/lang/checks';
import { ArrayIndexOutOfBoundsException } from '#api/java/lang/exceptions';
import type { Image } from '#api/javax/microedition/lcdui/Image';
import { surfaceOf } from '#api/javax/microedition/lcdui/image-surface';
import { CanvasView } from '#api/ui/canvas-view';
import { Stage } from '#api/ui/stage';
import type { Surface } from '#gfx/surface';
import { type Blocking, charge, currentPhone, traceWith } from '#kernel';
import { BLACK, PALETTES, bitmapValue, checkWholeBytes, isBlack } from '../bitmaps';

const PIXEL_CYCLES = 4;

function contains({ width, height }: Surface, x: number, y: number): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** Changes a pixel, even of an immutable image. One outside the image is ignored. */
export function setPixel(surface: Surface, x: number, y: number, argb: number): void {
  charge(PIXEL_CYCLES);
  if (!contains(surface, x, y)) return;
  const { pixels } = surface.unseal();
  if (surface.opaque && argb >> 24 !== -1) {
    for (let at = 0; at < pixels.length; at++) pixels[at] |= BLACK;
    surface.opaque = false;
  }
  pixels[y * surface.width + x] = argb;
}

/**
 * The pixels of a black and white image. They have one bit (0 is white and 1 black), or two if the image is
 * transparent (0 is transparent, 1 white, and 2 and 3 black).
 */
export class ExtendedImage {
  readonly #image: Image;
  readonly #surface: Surface;
  readonly #bits: 1 | 2;

  static {
    traceWith(ExtendedImage, (image, visit) => (visit(image.#image), 0));
  }

  constructor(image: Image) {
    this.#image = image;
    this.#surface = surfaceOf(image);
    this.#bits = this.#surface.opaque ? 1 : 2;
    checkWholeBytes(this.#surface.width);
  }

  getImage(): Image {
    return this.#image;
  }

  getPixel(x: number, y: number): number {
    charge(PIXEL_CYCLES);
    if (!contains(this.#surface, x | 0, y | 0)) return 0;
    const colour = this.#surface.colourAt(x | 0, y | 0);
    return colour >>> 24 === 0 ? 0 : this.#bits - 1 + Number(isBlack(colour));
  }

  setPixel(x: number, y: number, color: number): void {
    setPixel(this.#surface, x | 0, y | 0, this.#colourOf(color));
  }

  getPixelBytes(pixels: Int8Array, x: number, y: number, width: number, height: number): void {
    const bits = this.#bits;
    const count = this.#checkRegion(pixels, x | 0, width | 0, height | 0);
    for (let i = 0; i < count; i++) {
      const value = this.getPixel((x | 0) + (i % (width | 0)), (y | 0) + Math.floor(i / (width | 0)));
      pixels[(i * bits) >> 3] = (pixels[(i * bits) >> 3] << bits) | value;
    }
  }

  setPixels(pixels: Int8Array, x: number, y: number, width: number, height: number): void {
    const count = this.#checkRegion(pixels, x | 0, width | 0, height | 0);
    for (let i = 0; i < count; i++) {
      const [column, row] = [i % (width | 0), Math.floor(i / (width | 0))];
      this.setPixel((x | 0) + column, (y | 0) + row, bitmapValue(pixels, this.#bits, width | 0, column, row));
    }
  }

  clear(color: number): void {
    const surface = this.#surface.unseal();
    surface.pixels.fill(this.#colourOf(color));
    currentPhone().cpu.draw('clear', surface.pixels.length);
  }

  /** Shows the image at once on the Canvas that is current. Await it. */
  blitToScreen(x: number, y: number): Blocking<void> {
    const stage = currentPhone().service(Stage);
    const view = stage.requested ?? stage.current;
    if (view instanceof CanvasView) return view.drawDirectly(this.#image, x | 0, y | 0);
  }

  #colourOf(value: number): number {
    return PALETTES[this.#bits][value & ((1 << this.#bits) - 1)];
  }

  /** Gives the number of pixels. */
  #checkRegion(pixels: Int8Array, x: number, width: number, height: number): number {
    checkWholeBytes(x);
    checkWholeBytes(width);
    const count = Math.max(0, width) * Math.max(0, height);
    checkRange(pixels, 0, (count * this.#bits) / 8, ArrayIndexOutOfBoundsException);
    return count;
  }
}
