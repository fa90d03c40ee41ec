import { checkArrayRange } from '#api/drawing/arguments';
import { notNull } from '#api/java/lang/checks';
import { Sprite as MidpSprite } from '#api/javax/microedition/lcdui/game/Sprite';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import { Image } from '#api/javax/microedition/lcdui/Image';
import { traceWith } from '#kernel';

/** MIDP's Sprite, on a copy of the image, with a depth. */
export class Sprite extends MidpSprite {
  #depth = 0;
  #sequence: Int32Array | null = null;

  static {
    traceWith(Sprite, (sprite, visit) => (visit(sprite.#sequence), 0));
  }

  constructor(source: Image | Sprite);
  constructor(img: Image, fWidth: number, fHeight: number);
  constructor(source: Image | Sprite, ...frameSize: [] | [number, number]) {
    const copy = source instanceof Sprite ? source : Image.createImage(notNull(source));
    super(copy as Image, ...(frameSize as [number, number]));
    if (!(source instanceof Sprite)) return;
    this.#depth = source.#depth;
    this.#sequence = source.#sequence;
  }

  getDepth(): number {
    return this.#depth;
  }

  /** In a PlayField, a sprite of greater depth is drawn over one of less. */
  setDepth(d: number): void {
    this.#depth = d | 0;
  }

  getNumRawFrames(): number {
    return super.getRawFrameCount();
  }

  getFrameSequence(): Int32Array {
    return this.#sequence?.slice() ?? new Int32Array(super.getRawFrameCount()).map((_, frame) => frame);
  }

  override setFrameSequence(seq: Int32Array | readonly number[] | null): void {
    super.setFrameSequence(seq);
    this.#sequence = seq && Int32Array.from(seq);
  }

  override setFrame(f: number): void {
    checkArrayRange({ length: super.getFrameSequenceLength() }, f | 0, 1);
    super.setFrame(f);
  }

  override setImage(img: Image, fWidth: number, fHeight: number): void {
    const count = super.getRawFrameCount();
    super.setImage(Image.createImage(notNull(img)), fWidth, fHeight);
    if (super.getRawFrameCount() < count) this.#sequence = null;
  }

  draw(g: Graphics): void {
    super.paint(g);
  }
}
