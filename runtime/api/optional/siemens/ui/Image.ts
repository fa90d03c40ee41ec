import { decodeRange } from '#api/drawing/images';
import { fitted, scaledImage } from '#api/drawing/scaling';
import { IOException } from '#api/java/io/exceptions';
import { checkRange, notNull } from '#api/java/lang/checks';
import { ArrayIndexOutOfBoundsException } from '#api/java/lang/exceptions';
import { Image as MidpImage, imageOf } from '#api/javax/microedition/lcdui/Image';
import { surfaceOf } from '#api/javax/microedition/lcdui/image-surface';
import { cut } from '#gfx/blit';
import { FLIP_X, FLIP_Y } from '#gfx/transform';
import { currentPhone, traceWith } from '#kernel';
import { BLACK, CLEAR, bitmapSurface, surfaceFrom } from '../bitmaps';

const { round } = Math;

const CLEAR_COLOUR_CODE = 0xc0;

function colourOfCode(code: number): number {
  if (code === CLEAR_COLOUR_CODE) return CLEAR;
  return (
    BLACK |
    (round(((code >> 5) * 255) / 7) << 16) |
    (round((((code >> 2) & 7) * 255) / 7) << 8) |
    ((code & 3) * 85)
  );
}

/** Siemens changes even an immutable image in place. */
function mirror(image: MidpImage, transform: number): void {
  const surface = surfaceOf(image);
  const wasMutable = image.isMutable();
  const { pixels } = cut(surface, 0, 0, surface.width, surface.height, transform);
  surface.unseal().pixels.set(pixels);
  if (!wasMutable) surface.seal(!surface.opaque);
  currentPhone().cpu.draw('mirrorImage', pixels.length);
}

/** Makes MIDP images from Siemens's bitmaps. An instance holds the pixels of one. */
export class Image {
  static readonly COLOR_BMP_8BIT = 5;

  #image: MidpImage | null;

  static {
    traceWith(Image, (image, visit) => (visit(image.#image), 0));
  }

  constructor(width: number, height: number);
  constructor(source?: MidpImage | Image | Int8Array);
  constructor(name: string, doScale: boolean);
  constructor(bytes: Int8Array, width: number, height: number, transparentOrType?: boolean | number);
  constructor(
    source?: number | string | MidpImage | Image | Int8Array,
    second?: number | boolean,
    height = 0,
    kind: boolean | number = false,
  ) {
    const width = Number(second);
    if (source === undefined) this.#image = null;
    else if (source instanceof Image) this.#image = source.#image;
    else if (typeof source === 'number') this.#image = MidpImage.createImage(source, width);
    else if (typeof source === 'string')
      this.#image = second ? Image.createImageWithScaling(source) : MidpImage.createImage(source);
    else if (source instanceof MidpImage) this.#image = MidpImage.createImage(source);
    else if (second === undefined)
      this.#image = imageOf(decodeRange(source, 0, notNull(source).length).seal(true));
    else if (typeof kind === 'number') this.#image = Image.createRGBImage(source, width, height, kind);
    else this.#image = imageOf(bitmapSurface(source, kind ? 2 : 1, width | 0, height | 0));
  }

  /** An image that is larger than the screen is made to fit it. */
  static createImageWithScaling(name: string): MidpImage {
    const image = MidpImage.createImage(name);
    const surface = surfaceOf(image);
    const { screen } = currentPhone().profile;
    const fits = surface.width <= screen.width && surface.height <= screen.height;
    return fits ? image : imageOf(scaledImage(surface, ...fitted(surface, screen)));
  }

  static createImageWithoutScaling(name: string): MidpImage {
    return MidpImage.createImage(name);
  }

  /** One bit a pixel, where 1 is black. */
  static createImageFromBitmap(imageData: Int8Array, imageWidth: number, imageHeight: number): MidpImage {
    return imageOf(bitmapSurface(imageData, 1, imageWidth | 0, imageHeight | 0));
  }

  /** Two bits a pixel: 0 is transparent, 1 white, and 2 and 3 black. */
  static createTransparentImageFromBitmap(bytes: Int8Array, width: number, height: number): MidpImage {
    return imageOf(bitmapSurface(bytes, 2, width | 0, height | 0));
  }

  /** One byte a pixel: three bits of red, three of green and two of blue. 0xC0 is transparent. */
  static createRGBImage(
    imageData: Int8Array,
    imageWidth: number,
    imageHeight: number,
    bitmapType: number,
  ): MidpImage {
    const [width, height] = [imageWidth | 0, imageHeight | 0];
    if (bitmapType !== Image.COLOR_BMP_8BIT) throw new IOException(`No bitmap type ${bitmapType}`);
    checkRange(imageData, 0, width > 0 && height > 0 ? width * height : -1, ArrayIndexOutOfBoundsException);
    return imageOf(surfaceFrom(width, height, (x, y) => colourOfCode(imageData[y * width + x] & 255)));
  }

  /** Swaps left and right. */
  static mirrorImageHorizontally(image: MidpImage): void {
    mirror(image, FLIP_X);
  }

  /** Swaps top and bottom. */
  static mirrorImageVertically(image: MidpImage): void {
    mirror(image, FLIP_Y);
  }

  static getNativeImage(img: MidpImage): Image {
    const native = new Image();
    Image.setNativeImage(img, native);
    return native;
  }

  protected static setNativeImage(img: MidpImage, simg: Image): void {
    notNull(simg).#image = notNull(img);
  }

  getWidth(): number {
    return this.#image?.getWidth() ?? 0;
  }

  getHeight(): number {
    return this.#image?.getHeight() ?? 0;
  }
}
