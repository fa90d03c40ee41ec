import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { AnimationTrack } from './AnimationTrack';
import { DATA, Object3D, dataOf, declareClass } from './Object3D';
import { inRange } from './checks';
import { clamp } from './maths/functions';
import { withAnimatedAlpha, withAnimatedColour } from './scene/animation';
import { ObjectData } from './scene/object-data';

export class MaterialData extends ObjectData {
  declare owner: Material;
  ambient = 0x333333;
  diffuse = 0xffcccccc | 0;
  emissive = 0;
  specular = 0;
  shininess = 0;
  tracksVertexColour = false;

  override canAnimate(property: number): boolean {
    const { ALPHA, AMBIENT_COLOR, DIFFUSE_COLOR, EMISSIVE_COLOR, SPECULAR_COLOR, SHININESS } = AnimationTrack;
    return [ALPHA, AMBIENT_COLOR, DIFFUSE_COLOR, EMISSIVE_COLOR, SPECULAR_COLOR, SHININESS].includes(
      property,
    );
  }

  override applyAnimation(property: number, value: Float64Array): void {
    if (property === AnimationTrack.ALPHA) this.diffuse = withAnimatedAlpha(this.diffuse, value);
    else if (property === AnimationTrack.DIFFUSE_COLOR)
      this.diffuse = withAnimatedColour(this.diffuse, value);
    else if (property === AnimationTrack.AMBIENT_COLOR) this.ambient = withAnimatedColour(0, value);
    else if (property === AnimationTrack.EMISSIVE_COLOR) this.emissive = withAnimatedColour(0, value);
    else if (property === AnimationTrack.SPECULAR_COLOR) this.specular = withAnimatedColour(0, value);
    else this.shininess = Math.fround(clamp(value[0], 0, 128));
  }
}

/** How a surface answers to light. An Appearance without one is not lit. */
export class Material extends Object3D {
  static readonly AMBIENT = 1024;
  static readonly DIFFUSE = 2048;
  static readonly EMISSIVE = 4096;
  static readonly SPECULAR = 8192;

  declare readonly [DATA]: MaterialData;

  static {
    declareClass(this);
  }

  constructor() {
    super(new MaterialData());
  }

  /** `target` may combine several of the constants. Only the diffuse colour keeps its alpha. */
  setColor(target: number, ARGB: number): void {
    const { AMBIENT, DIFFUSE, EMISSIVE, SPECULAR } = Material;
    if (target === 0 || (target & ~(AMBIENT | DIFFUSE | EMISSIVE | SPECULAR)) !== 0)
      throw noSuchColour(target);
    const data = dataOf(this);
    if ((target & AMBIENT) !== 0) data.ambient = ARGB & 0xffffff;
    if ((target & DIFFUSE) !== 0) data.diffuse = ARGB | 0;
    if ((target & EMISSIVE) !== 0) data.emissive = ARGB & 0xffffff;
    if ((target & SPECULAR) !== 0) data.specular = ARGB & 0xffffff;
  }

  getColor(target: number): number {
    const data = dataOf(this);
    if (target === Material.AMBIENT) return data.ambient;
    if (target === Material.DIFFUSE) return data.diffuse;
    if (target === Material.EMISSIVE) return data.emissive;
    if (target === Material.SPECULAR) return data.specular;
    throw noSuchColour(target);
  }

  /** From 0 to 128. More gives a smaller highlight. */
  setShininess(shininess: number): void {
    dataOf(this).shininess = inRange(shininess, 0, 128, 'The shininess');
  }

  getShininess(): number {
    return dataOf(this).shininess;
  }

  /** If enabled, the vertices' colours stand for the ambient and the diffuse colour. */
  setVertexColorTrackingEnable(enable: boolean): void {
    dataOf(this).tracksVertexColour = Boolean(enable);
  }

  isVertexColorTrackingEnabled(): boolean {
    return dataOf(this).tracksVertexColour;
  }
}

function noSuchColour(target: number): Error {
  return new IllegalArgumentException(`${target} names no colour of a material`);
}
