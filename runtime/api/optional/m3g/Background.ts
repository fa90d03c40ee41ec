import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { AnimationTrack } from './AnimationTrack';
import type { Image2D, ImageData } from './Image2D';
import { DATA, Object3D, dataOf, dataOrNull, declareClass, ownerOrNull } from './Object3D';
import { constantIn } from './checks';
import { animateCrop, withAnimatedAlpha, withAnimatedColour } from './scene/animation';
import { ObjectData } from './scene/object-data';

export class BackgroundData extends ObjectData {
  declare owner: Background;
  clearsColour = true;
  clearsDepth = true;
  colour = 0;
  image: ImageData | null = null;
  modeX: number = Background.BORDER;
  modeY: number = Background.BORDER;
  /** X, Y, width and height. */
  crop = new Int32Array(4);

  override references(): readonly (ObjectData | null)[] {
    return [...this.tracks, this.image];
  }

  override canAnimate(property: number): boolean {
    const { ALPHA, COLOR, CROP } = AnimationTrack;
    return property === ALPHA || property === COLOR || property === CROP;
  }

  override applyAnimation(property: number, value: Float64Array, size: number): void {
    if (property === AnimationTrack.ALPHA) this.colour = withAnimatedAlpha(this.colour, value);
    else if (property === AnimationTrack.COLOR) this.colour = withAnimatedColour(this.colour, value);
    else animateCrop(this.crop, value, size, 0, 0x7fffffff);
  }
}

/** Whether and how the viewport is cleared: with a colour, or with a part of an image. */
export class Background extends Object3D {
  static readonly BORDER = 32;
  static readonly REPEAT = 33;

  declare readonly [DATA]: BackgroundData;

  static {
    declareClass(this);
  }

  constructor() {
    super(new BackgroundData());
  }

  setColorClearEnable(enable: boolean): void {
    dataOf(this).clearsColour = Boolean(enable);
  }

  isColorClearEnabled(): boolean {
    return dataOf(this).clearsColour;
  }

  setDepthClearEnable(enable: boolean): void {
    dataOf(this).clearsDepth = Boolean(enable);
  }

  isDepthClearEnabled(): boolean {
    return dataOf(this).clearsDepth;
  }

  setColor(ARGB: number): void {
    dataOf(this).colour = ARGB | 0;
  }

  getColor(): number {
    return dataOf(this).colour;
  }

  /** The image must have the target's format, which is RGB for a Graphics. The crop becomes the whole image. */
  setImage(image: Image2D | null): void {
    const data = dataOrNull(image);
    if (data?.isRgb === false) throw new IllegalArgumentException('A background image must be RGB or RGBA');
    dataOf(this).image = data;
    if (data !== null) dataOf(this).crop.set([0, 0, data.texture.width, data.texture.height]);
  }

  getImage(): Image2D | null {
    return ownerOrNull(dataOf(this).image);
  }

  /** Outside the image, BORDER shows the colour and REPEAT shows the image again. */
  setImageMode(modeX: number, modeY: number): void {
    for (const mode of [modeX, modeY]) constantIn(mode, Background.BORDER, Background.REPEAT, 'image mode');
    dataOf(this).modeX = modeX;
    dataOf(this).modeY = modeY;
  }

  getImageModeX(): number {
    return dataOf(this).modeX;
  }

  getImageModeY(): number {
    return dataOf(this).modeY;
  }

  /** The part of the image that is stretched over the viewport. */
  setCrop(cropX: number, cropY: number, width: number, height: number): void {
    if (width < 0 || height < 0) throw new IllegalArgumentException(`A crop cannot be ${width}x${height}`);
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

export const DEFAULT_BACKGROUND = new BackgroundData();
