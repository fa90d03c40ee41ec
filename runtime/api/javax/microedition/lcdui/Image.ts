import { cut } from '#gfx/blit';
import { declareFacts } from '#api/member-facts';
import { readPixels } from '#gfx/read-pixels';
import { Surface } from '#gfx/surface';
import {
  type Blocking,
  type Coroutine,
  currentPhone,
  pending,
  sequence,
  traceWith,
  weighWith,
} from '#kernel';
import { checkRegion, checkRows, checkTransform } from '#api/drawing/arguments';
import {
  blankSurface,
  claimImage,
  decodeRange,
  decodedSurface,
  imageBytes,
  resourceSurface,
} from '#api/drawing/images';
import { IOException } from '#api/java/io/exceptions';
import { resourceBytes } from '#api/java/io/resources';
import { notNull } from '#api/java/lang/checks';
import {
  ArrayIndexOutOfBoundsException,
  IllegalArgumentException,
  IllegalStateException,
} from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { type Graphics, createGraphics } from './Graphics';
import { defineSurfaceOf, surfaceOf } from './image-surface';

const { abs } = Math;

/** An image on a surface. It is mutable unless the surface is sealed. */
export let imageOf: (surface: Surface) => Image;

/** What `createImage` needs of an InputStream. */
interface ByteSource {
  read(bytes: Int8Array, offset: number, length: number): Blocking<number>;
  close(): Blocking<void>;
}

/** A picture in memory. A mutable one is opaque and can be drawn on; an immutable one may be transparent. */
export class Image {
  readonly #surface: Surface;

  static {
    defineSurfaceOf((image) => notNull(image).#surface);
    imageOf = (surface) => new Image(surface);
    traceWith(Image, (image, visit) => (visit(image.#surface), 0));
    weighWith(Surface, imageBytes);
  }

  private constructor(surface: Surface) {
    if (!(surface instanceof Surface)) throw new TypeError('Use Image.createImage');
    this.#surface = surface;
  }

  /** A white, mutable image. */
  static createImage(width: number, height: number): Image;
  /** Decodes a PNG, JPEG, GIF or BMP resource. Its name starts at the root, with or without a slash. */
  static createImage(name: string): Image;
  static createImage(imageData: Int8Array, imageOffset: number, imageLength: number): Image;
  /** An immutable copy. */
  static createImage(source: Image): Image;
  /** An immutable copy of a region, under one of Sprite's transforms. */
  static createImage(
    image: Image,
    x: number,
    y: number,
    width: number,
    height: number,
    transform: number,
  ): Image;
  /** Reads a stream to its end and decodes it. Await the result if the stream is a connection's. */
  static createImage(stream: ByteSource): Image;
  static createImage(source: unknown, ...numbers: number[]): Blocking<Image> {
    const [a, b, c, d, e] = numbers.map((value) => value | 0);
    if (numbers.length === 1) return new Image(blankSurface((source as number) | 0, a));
    if (numbers.length === 2) return new Image(decodeRange(source as Int8Array, a, b).seal(true));
    if (numbers.length === 5) return regionOf(source as Image, a, b, c, d, e);
    if (source instanceof Image)
      return regionOf(source, 0, 0, source.#surface.width, source.#surface.height, 0);
    if (typeof source === 'string') return fromResource(source);
    return sequence(fromStream(notNull(source as ByteSource)));
  }

  /** An immutable image from 0xAARRGGBB values, row by row. */
  static createRGBImage(rgb: Int32Array, width: number, height: number, processAlpha: boolean): Image {
    notNull(rgb);
    width |= 0;
    height |= 0;
    if (width > 0 && height > 0 && rgb.length < width * height) {
      throw new ArrayIndexOutOfBoundsException(`${rgb.length} values for ${width}x${height} pixels`);
    }
    claimImage('createRGBImage', width, height, false);
    const pixels = new Int32Array(width * height);
    pixels.set(rgb.length === pixels.length ? rgb : rgb.slice(0, pixels.length));
    return new Image(
      new Surface(width, height, currentPhone().profile.screen.bits, pixels).seal(processAlpha),
    );
  }

  getWidth(): number {
    return this.#surface.width;
  }

  getHeight(): number {
    return this.#surface.height;
  }

  isMutable(): boolean {
    return this.#surface.cache === null;
  }

  /** A new Graphics that draws on this image, which must be mutable. */
  getGraphics(): Graphics {
    if (this.#surface.cache !== null) throw new IllegalStateException('The image is immutable');
    return createGraphics(this.#surface, currentPhone());
  }

  /** Stores a region's pixels as 0xAARRGGBB, at the handset's colour depth. */
  getRGB(
    rgbData: Int32Array,
    offset: number,
    scanlength: number,
    x: number,
    y: number,
    width: number,
    height: number,
  ): void {
    const surface = this.#surface;
    notNull(rgbData);
    offset |= 0;
    scanlength |= 0;
    x |= 0;
    y |= 0;
    width |= 0;
    height |= 0;
    checkRegion(surface, x, y, width, height);
    if (width <= 0 || height <= 0) return;
    if (abs(scanlength) < width) throw new IllegalArgumentException('The rows would overlap');
    checkRows(rgbData, offset, scanlength, width, height);
    readPixels(surface, x, y, width, height, rgbData, offset, scanlength);
    currentPhone().cpu.draw('getRGB', width * height);
  }
}

function regionOf(
  image: Image,
  x: number,
  y: number,
  width: number,
  height: number,
  transform: number,
): Image {
  const source = surfaceOf(image);
  checkRegion(source, x, y, width, height);
  checkTransform(transform);
  if (source.cache !== null && transform === 0 && width === source.width && height === source.height)
    return image;
  claimImage('createImage', width, height, false);
  return imageOf(cut(source, x, y, width, height, transform).seal(!source.opaque));
}

function fromResource(name: string): Image {
  const bytes = resourceBytes(name);
  if (bytes === null) throw new IOException(`No resource ${name}`);
  return imageOf(resourceSurface(bytes, (problem) => new IOException(`${name} is ${problem}`)));
}

function* fromStream(stream: ByteSource): Coroutine<Image> {
  let bytes = new Int8Array(4096);
  let length = 0;
  for (;;) {
    const count = yield* pending(stream.read(bytes, length, bytes.length - length));
    if (!(count > 0)) break;
    length += count;
    if (length < bytes.length) continue;
    // The handset would have to hold the file too, so a stream without end runs out of memory.
    claimMemory(length);
    const larger = new Int8Array(length * 2);
    larger.set(bytes);
    bytes = larger;
  }
  if (currentPhone().has('create-image-closes-stream')) yield* pending(stream.close());
  const file = new Uint8Array(bytes.buffer, 0, length);
  return imageOf(decodedSurface(file, (problem) => new IOException(`The stream is ${problem}`)).seal(true));
}

declareFacts(Image, {
  neverBlocks: { except: ['createImage(Ljava/io/InputStream;)Ljavax/microedition/lcdui/Image;'] },
});
