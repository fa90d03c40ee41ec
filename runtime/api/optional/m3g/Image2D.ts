import type { Surface } from '#gfx/surface';
import { Texture } from '#gfx3d/texture';
import { currentPhone } from '#kernel';
import { checkRegion } from '#api/drawing/arguments';
import { claimImage, heapBytes } from '#api/drawing/images';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { Image } from '#api/javax/microedition/lcdui/Image';
import { surfaceOf } from '#api/javax/microedition/lcdui/image-surface';
import { DATA, Object3D, dataOf, declareClass, objectWith } from './Object3D';
import type { Bytes } from './arrays';
import { constantIn, withLength } from './checks';
import { ObjectData } from './scene/object-data';

const OPAQUE = 0xff000000 | 0;
/** By format, from ALPHA on. */
const BYTES_PER_PIXEL = [1, 1, 2, 3, 4];
const NO_TEXTURE = new Texture(0, 0, new Int32Array(0), false);

export class ImageData extends ObjectData {
  declare owner: Image2D;
  format: number = Image2D.RGB;
  isMutable = false;
  /** Its texels are ARGB in every format. A component that the format lacks is 255. */
  texture = NO_TEXTURE;
  pixelBytes = 0;

  override get bytes(): number {
    return super.bytes + this.pixelBytes;
  }

  get isRgb(): boolean {
    return this.format >= Image2D.RGB;
  }

  /** Makes its pixels, all white, once the heap has room for them. */
  allocate(width: number, height: number): Int32Array {
    const { format, isMutable } = this;
    claimImage('Image2D', width, height, isMutable);
    this.pixelBytes = heapBytes(width * height, currentPhone().profile.screen.bits, isMutable);
    const hasAlpha = format !== Image2D.LUMINANCE && format !== Image2D.RGB;
    const texels = new Int32Array(width * height).fill(-1);
    this.texture = new Texture(width, height, texels, hasAlpha, format !== Image2D.ALPHA);
    return texels;
  }

  override copy(): this {
    const copy = super.copy();
    if (this.isMutable) copy.allocate(this.texture.width, this.texture.height).set(this.texture.texels);
    return copy;
  }
}

/** An immutable image in the given format, from the pixels of a decoded file. */
export function imageFromPixels(format: number, { width, height, pixels }: Surface): Image2D {
  const data = new ImageData();
  data.format = format;
  const image = objectWith(Image2D, data);
  const texels = data.allocate(width, height);
  for (let i = 0; i < texels.length; i++) texels[i] = convert(pixels[i], format, true);
  return image;
}

/** An image for a texture, a sprite or a background. A mutable RGB or RGBA one can be rendered into. */
export class Image2D extends Object3D {
  static readonly ALPHA = 96;
  static readonly LUMINANCE = 97;
  static readonly LUMINANCE_ALPHA = 98;
  static readonly RGB = 99;
  static readonly RGBA = 100;

  declare readonly [DATA]: ImageData;

  static {
    declareClass(this);
  }

  /** An immutable copy of a MIDP image. */
  constructor(format: number, image: Image);
  /** A mutable image, which starts opaque and white. */
  constructor(format: number, width: number, height: number);
  /** An immutable image from a byte for each component or, with a palette, an index for each pixel. */
  constructor(format: number, width: number, height: number, image: Bytes, palette?: Bytes);
  constructor(format: number, source: Image | number, height?: number, bytes?: Bytes, palette?: Bytes) {
    if (height === undefined) notNull(source, 'image');
    if (bytes !== undefined) notNull(bytes, 'image');
    if (palette !== undefined) notNull(palette, 'palette');
    const data = new ImageData();
    data.format = constantIn(format, Image2D.ALPHA, Image2D.RGBA, 'image format');
    data.isMutable = height !== undefined && bytes === undefined;
    super(data);
    if (height === undefined) copyImage(data, source);
    else if (bytes === undefined) data.allocate((source as number) | 0, height | 0);
    else copyBytes(data, (source as number) | 0, height | 0, bytes, palette);
  }

  /** Replaces a rectangle of a mutable image. */
  set(x: number, y: number, width: number, height: number, image: Bytes): void {
    const { isMutable, format, texture } = dataOf(this);
    notNull(image, 'image');
    if (!isMutable) throw new IllegalStateException('The image is immutable');
    [x, y, width, height] = [x | 0, y | 0, width | 0, height | 0];
    checkSize(width, height);
    checkRegion(texture, x, y, width, height);
    const size = bytesPerPixel(format);
    withLength(image, width * height * size, 'image');
    for (let row = 0, at = 0; row < height; row++) {
      const start = (y + row) * texture.width + x;
      for (let i = start; i < start + width; i++, at += size) texture.texels[i] = pixelAt(image, at, format);
    }
    texture.changed();
    currentPhone().cpu.draw('Image2D', width * height);
  }

  isMutable(): boolean {
    return dataOf(this).isMutable;
  }

  getFormat(): number {
    return dataOf(this).format;
  }

  getWidth(): number {
    return dataOf(this).texture.width;
  }

  getHeight(): number {
    return dataOf(this).texture.height;
  }
}

function bytesPerPixel(format: number): number {
  return BYTES_PER_PIXEL[format - Image2D.ALPHA];
}

function checkSize(width: number, height: number): void {
  if (width <= 0 || height <= 0) throw new IllegalArgumentException(`An image cannot be ${width}x${height}`);
}

function copyImage(data: ImageData, image: unknown): void {
  if (!(image instanceof Image)) throw new IllegalArgumentException('An Image2D is made from a MIDP Image');
  const surface = surfaceOf(image);
  const texels = data.allocate(surface.width, surface.height);
  // A mutable MIDP image counts as RGB, and an immutable one as RGBA.
  const hasAlpha = !Image.prototype.isMutable.call(image);
  for (let y = 0, i = 0; y < surface.height; y++) {
    for (let x = 0; x < surface.width; x++)
      texels[i++] = convert(surface.colourAt(x, y), data.format, hasAlpha);
  }
}

function copyBytes(data: ImageData, width: number, height: number, bytes: Bytes, palette?: Bytes): void {
  const { format } = data;
  const size = bytesPerPixel(format);
  checkSize(width, height);
  withLength(bytes, width * height * (palette === undefined ? size : 1), 'image');
  if (palette !== undefined && palette.length < 256 * size && palette.length % size !== 0)
    throw new IllegalArgumentException('The palette ends in the middle of a colour');
  const texels = data.allocate(width, height);
  if (palette === undefined) {
    for (let i = 0; i < texels.length; i++) texels[i] = pixelAt(bytes, i * size, format);
    return;
  }
  const colours = new Int32Array(256).fill(OPAQUE);
  for (let i = 0; i < 256 && i * size < palette.length; i++) colours[i] = pixelAt(palette, i * size, format);
  for (let i = 0; i < texels.length; i++) texels[i] = colours[bytes[i] & 255];
}

function pixelAt(bytes: Bytes, at: number, format: number): number {
  const first = bytes[at] & 255;
  if (format === Image2D.ALPHA) return (first << 24) | 0xffffff;
  if (format === Image2D.LUMINANCE) return OPAQUE | (first * 0x10101);
  if (format === Image2D.LUMINANCE_ALPHA) return (bytes[at + 1] << 24) | (first * 0x10101);
  const top = format === Image2D.RGBA ? bytes[at + 3] << 24 : OPAQUE;
  return top | (first << 16) | ((bytes[at + 1] & 255) << 8) | (bytes[at + 2] & 255);
}

/** Reduces a colour to what a format holds. */
function convert(argb: number, format: number, hasAlpha: boolean): number {
  const top = hasAlpha ? argb & OPAQUE : OPAQUE;
  if (format >= Image2D.RGB) return (argb & 0xffffff) | (format === Image2D.RGB ? OPAQUE : top);
  const luminance = ((((argb >> 16) & 255) + ((argb >> 8) & 255) + (argb & 255) + 1) / 3) | 0;
  if (format === Image2D.ALPHA) return (hasAlpha ? top : luminance << 24) | 0xffffff;
  return (format === Image2D.LUMINANCE ? OPAQUE : top) | (luminance * 0x10101);
}
