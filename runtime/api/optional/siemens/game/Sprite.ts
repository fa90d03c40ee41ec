import type { Rectangle } from '#api/drawing/context';
import { checkRange, notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Image } from '#api/javax/microedition/lcdui/Image';
import { blit } from '#gfx/blit';
import type { Pen } from '#gfx/pen';
import type { Surface } from '#gfx/surface';
import { traceWith } from '#kernel';
import { bitmapSurface, checkWholeBytes, masked } from '../bitmaps';
import type { ExtendedImage } from './ExtendedImage';
import { DRAW, GraphicObject, surfaceOfEither } from './GraphicObject';

type FromImages = [pixels: Image | ExtendedImage, mask: Image | ExtendedImage | null, numFrames: number];
type FromBytes = [
  pixels: Int8Array,
  pixelOffset: number,
  width: number,
  height: number,
  mask: Int8Array | null,
  maskOffset: number,
  numFrames: number,
];

function framesOfBytes(...[pixels, pixelOffset, width, height, mask, maskOffset, count]: FromBytes): Surface {
  const surfaceAt = (data: Int8Array, offset: number): Surface => {
    checkRange(data, offset, ((width | 0) * (height | 0) * (count | 0)) / 8, IllegalArgumentException);
    return bitmapSurface(data.subarray(offset), 1, width | 0, (height | 0) * (count | 0));
  };
  return masked(surfaceAt(pixels, pixelOffset | 0), mask && surfaceAt(mask, maskOffset | 0));
}

/** A figure with frames one below another. It shows where its mask is black. */
export class Sprite extends GraphicObject {
  readonly #frames: Surface;
  readonly #count: number;
  readonly #height: number;
  #frame = 0;
  #x = 0;
  #y = 0;
  #collisionArea: Rectangle;

  static {
    traceWith(Sprite, (sprite, visit) => (visit(sprite.#frames), 0));
  }

  constructor(...source: FromImages | FromBytes) {
    super();
    this.#count = Number(source.at(-1)) | 0;
    this.#frames =
      source.length === 3
        ? masked(surfaceOfEither(source[0]), source[1] && surfaceOfEither(source[1]))
        : framesOfBytes(...source);
    const { width, height } = this.#frames;
    checkWholeBytes(width);
    if (this.#count < 1 || height % this.#count !== 0)
      throw new IllegalArgumentException(`${height} rows do not make ${this.#count} frames`);
    this.#height = height / this.#count;
    this.#collisionArea = { x: 0, y: 0, width, height: this.#height };
  }

  setPosition(x: number, y: number): void {
    this.#x = x | 0;
    this.#y = y | 0;
  }

  getXPosition(): number {
    return this.#x;
  }

  getYPosition(): number {
    return this.#y;
  }

  /** A frame that the sprite lacks is ignored. */
  setFrame(framenumber: number): void {
    if (framenumber >= 0 && framenumber < this.#count) this.#frame = framenumber | 0;
  }

  getFrame(): number {
    return this.#frame;
  }

  /** It counts from the sprite's top left corner. */
  setCollisionRectangle(x: number, y: number, width: number, height: number): void {
    this.#collisionArea = { x: x | 0, y: y | 0, width: width | 0, height: height | 0 };
  }

  isCollidingWith(other: Sprite): boolean {
    const { x, y, width, height } = notNull(other).#collisionArea;
    return this.#overlaps(other.#x + x, other.#y + y, width, height);
  }

  isCollidingWithPos(xpos: number, ypos: number): boolean {
    return this.#overlaps(xpos | 0, ypos | 0, 1, 1);
  }

  override [DRAW](pen: Pen, x: number, y: number): number {
    const frames = this.#frames;
    return blit(
      pen,
      frames,
      0,
      this.#frame * this.#height,
      frames.width,
      this.#height,
      0,
      x + this.#x,
      y + this.#y,
    );
  }

  #overlaps(x: number, y: number, width: number, height: number): boolean {
    const area = this.#collisionArea;
    const [left, top] = [this.#x + area.x, this.#y + area.y];
    return (
      Math.max(left, x) < Math.min(left + area.width, x + width) &&
      Math.max(top, y) < Math.min(top + area.height, y + height)
    );
  }
}
