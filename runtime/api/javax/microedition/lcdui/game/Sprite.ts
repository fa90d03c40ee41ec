import { blit } from '#gfx/blit';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { transformedWidth, transformedX, transformedY } from '#gfx/transform';
import { charge, traceWith } from '#kernel';
import { checkTransform } from '#api/drawing/arguments';
import type { Rectangle } from '#api/drawing/context';
import { notNull } from '#api/java/lang/checks';
import {
  ArrayIndexOutOfBoundsException,
  IllegalArgumentException,
  IndexOutOfBoundsException,
} from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { type Graphics, contextOf } from '../Graphics';
import type { Image } from '../Image';
import { surfaceOf } from '../image-surface';
import { Layer, placementOf } from './Layer';
import { TiledLayer, touchesTiles } from './TiledLayer';
import { CollisionShape } from './collision';
import { Sheet } from './sheet';

/** What comparing two collision rectangles costs. An estimate. */
const COLLISION_CYCLES = 40;

const ownShape = new CollisionShape();
const otherShape = new CollisionShape();

/** A layer that shows one of an image's equal frames, turned or mirrored, and detects collisions. */
export class Sprite extends Layer {
  static readonly TRANS_NONE = 0;
  static readonly TRANS_MIRROR_ROT180 = 1;
  static readonly TRANS_MIRROR = 2;
  static readonly TRANS_ROT180 = 3;
  static readonly TRANS_MIRROR_ROT270 = 4;
  static readonly TRANS_ROT90 = 5;
  static readonly TRANS_ROT270 = 6;
  static readonly TRANS_MIRROR_ROT90 = 7;

  readonly #placement = placementOf(this);
  #sheet: Sheet;
  /** Null while the frames go in their own order. */
  #sequence: Int32Array | null = null;
  #index = 0;
  #transform = 0;
  /** The reference pixel and the collision rectangle, in the frame before its transform. */
  #referenceX = 0;
  #referenceY = 0;
  #hitBox: Rectangle;
  /** The collision rectangle after the transform. */
  readonly #bounds = { x: 0, y: 0, width: 0, height: 0 };

  static {
    traceWith(Sprite, (sprite, visit) => (visit(sprite.#sheet), visit(sprite.#sequence), 0));
  }

  constructor(source: Image | Sprite);
  constructor(image: Image, frameWidth: number, frameHeight: number);
  constructor(source: Image | Sprite, frameWidth?: number, frameHeight = 0) {
    super();
    if (source instanceof Sprite) {
      Object.assign(this.#placement, source.#placement);
      this.#sheet = source.#sheet;
      this.#sequence = source.#sequence;
      this.#index = source.#index;
      this.#transform = source.#transform;
      this.#referenceX = source.#referenceX;
      this.#referenceY = source.#referenceY;
      this.#hitBox = source.#hitBox;
      this.#transformHitBox();
      return;
    }
    const { width, height } =
      frameWidth === undefined ? surfaceOf(source) : { width: frameWidth | 0, height: frameHeight | 0 };
    this.#sheet = new Sheet(source, width, height);
    this.#hitBox = { x: 0, y: 0, width, height };
    this.#reshape(this.#sheet, 0);
  }

  /** Replaces the frames. With fewer than before, the frame sequence goes back to the default. */
  setImage(img: Image, frameWidth: number, frameHeight: number): void {
    const old = this.#sheet;
    const sheet = new Sheet(img, frameWidth | 0, frameHeight | 0);
    if (sheet.count < old.count) {
      this.#sequence = null;
      this.#index = 0;
    }
    if (sheet.width !== old.width || sheet.height !== old.height) {
      this.#hitBox = { x: 0, y: 0, width: sheet.width, height: sheet.height };
    }
    this.#reshape(sheet, this.#transform);
  }

  /** Turns or mirrors the sprite round its reference pixel. Transforms do not add up. */
  setTransform(transform: number): void {
    checkTransform(transform | 0);
    this.#reshape(this.#sheet, transform | 0);
  }

  /** Changes the frames' size or transform, and leaves the reference pixel where it is. */
  #reshape(sheet: Sheet, transform: number): void {
    const placement = this.#placement;
    const x = placement.x + this.#transformedReference(transformedX);
    const y = placement.y + this.#transformedReference(transformedY);
    this.#sheet = sheet;
    this.#transform = transform;
    placement.width = transformedWidth(transform, sheet.width, sheet.height);
    placement.height = transformedWidth(transform, sheet.height, sheet.width);
    this.#moveReference(x, y);
    this.#transformHitBox();
  }

  #transformHitBox(): void {
    const { width, height } = this.#sheet;
    const transform = this.#transform;
    const box = this.#hitBox;
    const bounds = this.#bounds;
    bounds.x = transformedX(transform, width, height, box.x, box.y, box.width, box.height);
    bounds.y = transformedY(transform, width, height, box.x, box.y, box.width, box.height);
    bounds.width = transformedWidth(transform, box.width, box.height);
    bounds.height = transformedWidth(transform, box.height, box.width);
  }

  #transformedReference(transformed: typeof transformedX): number {
    return transformed(
      this.#transform,
      this.#sheet.width,
      this.#sheet.height,
      this.#referenceX,
      this.#referenceY,
      1,
      1,
    );
  }

  #moveReference(x: number, y: number): void {
    this.#placement.x = (x - this.#transformedReference(transformedX)) | 0;
    this.#placement.y = (y - this.#transformedReference(transformedY)) | 0;
  }

  /** Chooses a pixel of the frame, before its transform, by which the sprite is placed. Nothing moves. */
  defineReferencePixel(x: number, y: number): void {
    this.#referenceX = x | 0;
    this.#referenceY = y | 0;
  }

  setRefPixelPosition(x: number, y: number): void {
    this.#moveReference(x | 0, y | 0);
  }

  getRefPixelX(): number {
    return (this.#placement.x + this.#transformedReference(transformedX)) | 0;
  }

  getRefPixelY(): number {
    return (this.#placement.y + this.#transformedReference(transformedY)) | 0;
  }

  /** Null restores the default sequence. Either way, the sprite goes to the first entry. */
  setFrameSequence(sequence: Int32Array | readonly number[] | null): void {
    const frames = sequence == null ? null : Int32Array.from(sequence);
    if (frames?.length === 0) throw new IllegalArgumentException('The frame sequence is empty');
    const wrong = frames?.find((frame) => frame < 0 || frame >= this.#sheet.count);
    if (wrong !== undefined)
      throw new ArrayIndexOutOfBoundsException(`No frame ${wrong} among ${this.#sheet.count}`);
    claimMemory(frames?.byteLength ?? 0);
    charge(frames?.length ?? 0);
    this.#sequence = frames;
    this.#index = 0;
  }

  get #length(): number {
    return this.#sequence === null ? this.#sheet.count : this.#sequence.length;
  }

  get #frame(): number {
    return this.#sequence === null ? this.#index : this.#sequence[this.#index];
  }

  getRawFrameCount(): number {
    return this.#sheet.count;
  }

  getFrameSequenceLength(): number {
    return this.#length;
  }

  /** The index in the frame sequence, which need not be the frame's own number. */
  getFrame(): number {
    return this.#index;
  }

  setFrame(sequenceIndex: number): void {
    const index = sequenceIndex | 0;
    if (index < 0 || index >= this.#length) {
      throw new IndexOutOfBoundsException(`No entry ${index} in a sequence of ${this.#length} frames`);
    }
    this.#index = index;
  }

  nextFrame(): void {
    this.#index = (this.#index + 1) % this.#length;
  }

  prevFrame(): void {
    this.#index = (this.#index + this.#length - 1) % this.#length;
  }

  paint(g: Graphics): void {
    const c = contextOf(g);
    const { x, y, visible } = this.#placement;
    if (!visible) return;
    const sheet = this.#sheet;
    const left = sheet.left(this.#frame);
    const top = sheet.top(this.#frame);
    const pixels = blit(
      c,
      sheet.surface,
      left,
      top,
      sheet.width,
      sheet.height,
      this.#transform,
      c.atX(x),
      c.atY(y),
    );
    c.cpu.draw('Sprite.paint', pixels);
  }

  /** The part of the frame, before its transform, in which collisions count. */
  defineCollisionRectangle(x: number, y: number, width: number, height: number): void {
    if ((width | height) < 0) throw new IllegalArgumentException(`A rectangle cannot be ${width}x${height}`);
    this.#hitBox = { x: x | 0, y: y | 0, width: width | 0, height: height | 0 };
    this.#transformHitBox();
  }

  /** Invisible layers never collide. At pixel level, only wholly opaque pixels do. */
  collidesWith(other: Sprite | TiledLayer, pixelLevel: boolean): boolean;
  collidesWith(image: Image, x: number, y: number, pixelLevel: boolean): boolean;
  collidesWith(other: Sprite | TiledLayer | Image, x: boolean | number, y = 0, pixelLevel = false): boolean {
    notNull(other);
    charge(COLLISION_CYCLES);
    if (!this.#placement.visible) return false;
    if (other instanceof Sprite && this.#isApartFrom(other)) return false;
    const shape = this.#shape(ownShape);
    if (other instanceof Sprite)
      return other.#placement.visible && shape.touches(other.#shape(otherShape), Boolean(x));
    if (other instanceof TiledLayer) return touchesTiles(other, shape, Boolean(x));
    const image = surfaceOf(other);
    return shape.touches(
      otherShape.set(image, 0, 0, image.width, image.height, 0, Number(x) | 0, y | 0),
      pixelLevel,
    );
  }

  /** A quick test that settles most pairs of sprites. */
  #isApartFrom(other: Sprite): boolean {
    const own = this.#bounds;
    const theirs = other.#bounds;
    const x = other.#placement.x + theirs.x - this.#placement.x - own.x;
    const y = other.#placement.y + theirs.y - this.#placement.y - own.y;
    return x >= own.width || y >= own.height || x + theirs.width <= 0 || y + theirs.height <= 0;
  }

  #shape(shape: CollisionShape): CollisionShape {
    const sheet = this.#sheet;
    const { surface, width, height } = sheet;
    const bounds = this.#bounds;
    const { x, y } = this.#placement;
    return shape
      .set(surface, sheet.left(this.#frame), sheet.top(this.#frame), width, height, this.#transform, x, y)
      .limit(bounds.x, bounds.y, bounds.width, bounds.height);
  }
}

declareFacts(Sprite, { neverBlocks: ALL_MEMBERS });
