import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { AnimationTrack } from './AnimationTrack';
import type { Image2D, ImageData } from './Image2D';
import { DATA, dataOf, declareClass } from './Object3D';
import { Transformable, TransformableData } from './Transformable';
import { constantIn } from './checks';
import { MAX_TEXTURE } from './limits';
import { withAnimatedColour } from './scene/animation';
import type { ObjectData } from './scene/object-data';

export class TextureData extends TransformableData {
  declare owner: Texture2D;
  image!: ImageData;
  wrapS: number = Texture2D.WRAP_REPEAT;
  wrapT: number = Texture2D.WRAP_REPEAT;
  levelFilter: number = Texture2D.FILTER_BASE_LEVEL;
  imageFilter: number = Texture2D.FILTER_NEAREST;
  blending: number = Texture2D.FUNC_MODULATE;
  blendColour = 0;

  override references(): readonly (ObjectData | null)[] {
    return [...this.tracks, this.image];
  }

  override canAnimate(property: number): boolean {
    return property === AnimationTrack.COLOR || super.canAnimate(property);
  }

  override applyAnimation(property: number, value: Float64Array, size: number): void {
    if (property === AnimationTrack.COLOR) this.blendColour = withAnimatedColour(0, value);
    else super.applyAnimation(property, value, size);
  }
}

/** An image on a surface, with the way to sample it. Its transformation moves the texture coordinates. */
export class Texture2D extends Transformable {
  static readonly FILTER_BASE_LEVEL = 208;
  static readonly FILTER_LINEAR = 209;
  static readonly FILTER_NEAREST = 210;
  static readonly FUNC_ADD = 224;
  static readonly FUNC_BLEND = 225;
  static readonly FUNC_DECAL = 226;
  static readonly FUNC_MODULATE = 227;
  static readonly FUNC_REPLACE = 228;
  static readonly WRAP_CLAMP = 240;
  static readonly WRAP_REPEAT = 241;

  declare readonly [DATA]: TextureData;

  static {
    declareClass(this);
  }

  /** The image's sides must be powers of two. */
  constructor(image: Image2D) {
    const data = new TextureData();
    data.image = textureImage(image);
    super(data);
  }

  setImage(image: Image2D): void {
    dataOf(this).image = textureImage(image);
  }

  getImage(): Image2D {
    return dataOf(this).image.owner;
  }

  /** `levelFilter` chooses among mipmap levels, and `imageFilter` among the texels of a level. */
  setFiltering(levelFilter: number, imageFilter: number): void {
    const { FILTER_BASE_LEVEL, FILTER_LINEAR, FILTER_NEAREST } = Texture2D;
    constantIn(levelFilter, FILTER_BASE_LEVEL, FILTER_NEAREST, 'level filter');
    dataOf(this).imageFilter = constantIn(imageFilter, FILTER_LINEAR, FILTER_NEAREST, 'image filter');
    dataOf(this).levelFilter = levelFilter;
  }

  getLevelFilter(): number {
    return dataOf(this).levelFilter;
  }

  getImageFilter(): number {
    return dataOf(this).imageFilter;
  }

  setWrapping(wrapS: number, wrapT: number): void {
    for (const mode of [wrapS, wrapT])
      constantIn(mode, Texture2D.WRAP_CLAMP, Texture2D.WRAP_REPEAT, 'wrapping mode');
    dataOf(this).wrapS = wrapS;
    dataOf(this).wrapT = wrapT;
  }

  getWrappingS(): number {
    return dataOf(this).wrapS;
  }

  getWrappingT(): number {
    return dataOf(this).wrapT;
  }

  /** How a texel is combined with the colour of the surface. */
  setBlending(func: number): void {
    dataOf(this).blending = constantIn(func, Texture2D.FUNC_ADD, Texture2D.FUNC_REPLACE, 'texture function');
  }

  getBlending(): number {
    return dataOf(this).blending;
  }

  /** The colour that FUNC_BLEND blends towards. */
  setBlendColor(RGB: number): void {
    dataOf(this).blendColour = RGB & 0xffffff;
  }

  getBlendColor(): number {
    return dataOf(this).blendColour;
  }
}

function textureImage(image: Image2D): ImageData {
  const data = dataOf(image, 'image');
  const { width, height } = data.texture;
  if ([width, height].some((side) => (side & (side - 1)) !== 0 || side > MAX_TEXTURE)) {
    throw new IllegalArgumentException(
      `A texture's sides must be powers of two up to ${MAX_TEXTURE}, not ${width}x${height}`,
    );
  }
  return data;
}
