import { notNull } from '#api/java/lang/checks';
import { Sprite as MidpSprite } from '#api/javax/microedition/lcdui/game/Sprite';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Image } from '#api/javax/microedition/lcdui/Image';
import { traceWith } from '#kernel';
import { Layer, paintInPlace, placed, resizeLayer } from './Layer';

/** A layer that shows one of an image's equal frames. It has no transforms, and collides by rectangles alone. */
export class Sprite extends Layer {
  readonly #sprite: MidpSprite;

  static {
    traceWith(Sprite, (sprite, visit) => (visit(sprite.#sprite), 0));
  }

  constructor(source: Image | Sprite);
  constructor(image: Image, frameWidth: number, frameHeight: number);
  constructor(source: Image | Sprite, frameWidth?: number, frameHeight = 0) {
    super(0, 0);
    if (source instanceof Sprite) {
      this.#sprite = new MidpSprite(source.#sprite);
      Layer.prototype['copyAllLayerVariables'].call(source, this);
    } else {
      this.#sprite =
        frameWidth === undefined ? new MidpSprite(source) : new MidpSprite(source, frameWidth, frameHeight);
      this.#adopt(source);
    }
  }

  setImage(image: Image, frameWidth: number, frameHeight: number): void {
    this.#sprite.setImage(image, frameWidth, frameHeight);
    this.#adopt(image);
  }

  setCollisionRectangle(x: number, y: number, width: number, height: number): void {
    this.#sprite.defineCollisionRectangle(x, y, width, height);
  }

  collidesWith(s: Sprite, pixelLevel: boolean): boolean;
  collidesWith(image: Image, x: number, y: number, pixelLevel: boolean): boolean;
  collidesWith(other: Sprite | Image, x: boolean | number, y = 0): boolean {
    const own = placed(this.#sprite, this);
    if (other instanceof Sprite) return own.collidesWith(placed(other.#sprite, other), false);
    return own.collidesWith(notNull(other), Number(x), y, false);
  }

  getFrame(): number {
    return this.#sprite.getFrame();
  }

  setFrame(sequenceIndex: number): void {
    this.#sprite.setFrame(sequenceIndex);
  }

  nextFrame(): void {
    this.#sprite.nextFrame();
  }

  prevFrame(): void {
    this.#sprite.prevFrame();
  }

  getRawFrameCount(): number {
    return this.#sprite.getRawFrameCount();
  }

  getFrameSequenceLength(): number {
    return this.#sprite.getFrameSequenceLength();
  }

  setFrameSequence(sequence: Int32Array | readonly number[] | null): void {
    this.#sprite.setFrameSequence(sequence);
  }

  paint(g: Graphics): void {
    paintInPlace(g, this.#sprite, this);
  }

  #adopt(image: Image): void {
    super.setLayerImage(image);
    resizeLayer(this, this.#sprite.getWidth(), this.#sprite.getHeight());
  }
}
