import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { AnimationTrack } from './AnimationTrack';
import { Node } from './Node';
import { DATA, dataOf, declareClass } from './Object3D';
import { constantIn, inRange } from './checks';
import { clamp } from './maths/functions';
import { withAnimatedColour } from './scene/animation';
import { NodeData } from './scene/node-data';

const { fround } = Math;

export class LightData extends NodeData {
  declare owner: Light;
  mode: number = Light.DIRECTIONAL;
  colour = 0xffffff;
  intensity = 1;
  constant = 1;
  linear = 0;
  quadratic = 0;
  spotAngle = 45;
  spotExponent = 0;

  override canAnimate(property: number): boolean {
    const { COLOR, INTENSITY, SPOT_ANGLE, SPOT_EXPONENT } = AnimationTrack;
    return [COLOR, INTENSITY, SPOT_ANGLE, SPOT_EXPONENT].includes(property) || super.canAnimate(property);
  }

  override applyAnimation(property: number, value: Float64Array, size: number): void {
    if (property === AnimationTrack.COLOR) this.colour = withAnimatedColour(0, value);
    else if (property === AnimationTrack.INTENSITY) this.intensity = fround(value[0]);
    else if (property === AnimationTrack.SPOT_ANGLE) this.spotAngle = fround(clamp(value[0], 0, 90));
    else if (property === AnimationTrack.SPOT_EXPONENT) this.spotExponent = fround(clamp(value[0], 0, 128));
    else super.applyAnimation(property, value, size);
  }
}

/** A source of light. A directional light or a spot shines along the node's negative Z axis. */
export class Light extends Node {
  static readonly AMBIENT = 128;
  static readonly DIRECTIONAL = 129;
  static readonly OMNI = 130;
  static readonly SPOT = 131;

  declare readonly [DATA]: LightData;

  static {
    declareClass(this);
  }

  /** A white, directional light. */
  constructor() {
    super(new LightData());
  }

  setMode(mode: number): void {
    dataOf(this).mode = constantIn(mode, Light.AMBIENT, Light.SPOT, 'mode of light');
  }

  getMode(): number {
    return dataOf(this).mode;
  }

  /** It may be more than 1, or negative. */
  setIntensity(intensity: number): void {
    dataOf(this).intensity = +intensity;
  }

  getIntensity(): number {
    return dataOf(this).intensity;
  }

  setColor(RGB: number): void {
    dataOf(this).colour = RGB & 0xffffff;
  }

  getColor(): number {
    return dataOf(this).colour;
  }

  /** The angle between a spot's axis and the edge of its cone, from 0 to 90 degrees. */
  setSpotAngle(angle: number): void {
    dataOf(this).spotAngle = inRange(angle, 0, 90, 'The spot angle');
  }

  getSpotAngle(): number {
    return dataOf(this).spotAngle;
  }

  setSpotExponent(exponent: number): void {
    dataOf(this).spotExponent = inRange(exponent, 0, 128, 'The spot exponent');
  }

  getSpotExponent(): number {
    return dataOf(this).spotExponent;
  }

  /** At distance d, an omnidirectional light or a spot is divided by constant + linear d + quadratic d². */
  setAttenuation(constant: number, linear: number, quadratic: number): void {
    if (constant < 0 || linear < 0 || quadratic < 0 || constant + linear + quadratic === 0)
      throw new IllegalArgumentException('No term of attenuation may be negative, and one must be positive');
    Object.assign(dataOf(this), { constant: +constant, linear: +linear, quadratic: +quadratic });
  }

  getConstantAttenuation(): number {
    return dataOf(this).constant;
  }

  getLinearAttenuation(): number {
    return dataOf(this).linear;
  }

  getQuadraticAttenuation(): number {
    return dataOf(this).quadratic;
  }
}
