import { AnimationTrack } from './AnimationTrack';
import { DATA, Object3D, dataOf, declareClass } from './Object3D';
import { constantIn, inRange } from './checks';
import { clamp } from './maths/functions';
import { withAnimatedColour } from './scene/animation';
import { ObjectData } from './scene/object-data';

const { fround } = Math;

export class FogData extends ObjectData {
  declare owner: Fog;
  mode: number = Fog.LINEAR;
  density = 1;
  near = 0;
  far = 1;
  colour = 0;

  override canAnimate(property: number): boolean {
    const { COLOR, DENSITY, NEAR_DISTANCE, FAR_DISTANCE } = AnimationTrack;
    return [COLOR, DENSITY, NEAR_DISTANCE, FAR_DISTANCE].includes(property);
  }

  override applyAnimation(property: number, value: Float64Array): void {
    if (property === AnimationTrack.COLOR) this.colour = withAnimatedColour(0, value);
    else if (property === AnimationTrack.DENSITY) this.density = fround(clamp(value[0], 0, Infinity));
    else if (property === AnimationTrack.NEAR_DISTANCE) this.near = fround(value[0]);
    else this.far = fround(value[0]);
  }
}

/** Fades surfaces into a colour with their distance from the camera. */
export class Fog extends Object3D {
  static readonly EXPONENTIAL = 80;
  static readonly LINEAR = 81;

  declare readonly [DATA]: FogData;

  static {
    declareClass(this);
  }

  constructor() {
    super(new FogData());
  }

  setMode(mode: number): void {
    dataOf(this).mode = constantIn(mode, Fog.EXPONENTIAL, Fog.LINEAR, 'mode of fog');
  }

  getMode(): number {
    return dataOf(this).mode;
  }

  /** The distances at which linear fog begins and is complete. */
  setLinear(near: number, far: number): void {
    dataOf(this).near = +near;
    dataOf(this).far = +far;
  }

  getNearDistance(): number {
    return dataOf(this).near;
  }

  getFarDistance(): number {
    return dataOf(this).far;
  }

  /** For exponential fog. */
  setDensity(density: number): void {
    dataOf(this).density = inRange(density, 0, Infinity, 'The density');
  }

  getDensity(): number {
    return dataOf(this).density;
  }

  setColor(RGB: number): void {
    dataOf(this).colour = RGB & 0xffffff;
  }

  getColor(): number {
    return dataOf(this).colour;
  }
}
