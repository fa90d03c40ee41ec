import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { AnimationTrack } from './AnimationTrack';
import type { Appearance, AppearanceData } from './Appearance';
import type { Image2D, ImageData } from './Image2D';
import { Node } from './Node';
import { DATA, dataOf, dataOrNull, declareClass, ownerOrNull } from './Object3D';
import { MAX_SPRITE_CROP } from './limits';
import { animateCrop } from './scene/animation';
import { NodeData } from './scene/node-data';
import type { ObjectData } from './scene/object-data';

const { abs, min } = Math;

export class SpriteData extends NodeData {
  declare owner: Sprite3D;
  isScaled = false;
  image!: ImageData;
  appearance: AppearanceData | null = null;
  /** X, Y, width and height. */
  crop = new Int32Array(4);

  setImage(image: ImageData): void {
    const { width, height } = image.texture;
    this.image = image;
    this.crop.set([0, 0, min(width, MAX_SPRITE_CROP), min(height, MAX_SPRITE_CROP)]);
  }

  override references(): readonly (ObjectData | null)[] {
    return [...this.tracks, this.image, this.appearance];
  }

  override canAnimate(property: number): boolean {
    return property === AnimationTrack.CROP || super.canAnimate(property);
  }

  override applyAnimation(property: number, value: Float64Array, size: number): void {
    if (property === AnimationTrack.CROP)
      animateCrop(this.crop, value, size, -MAX_SPRITE_CROP, MAX_SPRITE_CROP);
    else super.applyAnimation(property, value, size);
  }
}

/** An upright image whose centre has a place in the scene. */
export class Sprite3D extends Node {
  declare readonly [DATA]: SpriteData;

  static {
    declareClass(this);
  }

  /** A scaled sprite is one unit wide and high in its own coordinates. An unscaled one has its size in pixels. */
  constructor(scaled: boolean, image: Image2D, appearance: Appearance | null) {
    const data = new SpriteData();
    data.isScaled = Boolean(scaled);
    data.setImage(dataOf(image, 'image'));
    data.appearance = dataOrNull(appearance);
    super(data);
  }

  isScaled(): boolean {
    return dataOf(this).isScaled;
  }

  /** Only its layer, compositing mode and fog count. With null, the sprite is neither drawn nor picked. */
  setAppearance(appearance: Appearance | null): void {
    dataOf(this).appearance = dataOrNull(appearance);
  }

  getAppearance(): Appearance | null {
    return ownerOrNull(dataOf(this).appearance);
  }

  /** The crop becomes the whole image. */
  setImage(image: Image2D): void {
    dataOf(this).setImage(dataOf(image, 'image'));
  }

  getImage(): Image2D {
    return dataOf(this).image.owner;
  }

  /** The part of the image that is shown. A negative width or height flips it. */
  setCrop(cropX: number, cropY: number, width: number, height: number): void {
    if (abs(width) > MAX_SPRITE_CROP || abs(height) > MAX_SPRITE_CROP)
      throw new IllegalArgumentException(
        `A crop of ${width}x${height} is over the limit of ${MAX_SPRITE_CROP}`,
      );
    dataOf(this).crop.set([cropX, cropY, width, height]);
  }

  getCropX(): number {
    return dataOf(this).crop[0];
  }

  getCropY(): number {
    return dataOf(this).crop[1];
  }

  getCropWidth(): number {
    return dataOf(this).crop[2];
  }

  getCropHeight(): number {
    return dataOf(this).crop[3];
  }
}
