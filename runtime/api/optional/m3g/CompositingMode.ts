import { DATA, Object3D, dataOf, declareClass } from './Object3D';
import { constantIn, inRange } from './checks';
import { ObjectData } from './scene/object-data';

export class CompositingData extends ObjectData {
  declare owner: CompositingMode;
  blending: number = CompositingMode.REPLACE;
  alphaThreshold = 0;
  depthFactor = 0;
  depthUnits = 0;
  testsDepth = true;
  writesDepth = true;
  writesColour = true;
  writesAlpha = true;
}

/** How a fragment is tested and combined with the pixel that is there. */
export class CompositingMode extends Object3D {
  static readonly ALPHA = 64;
  static readonly ALPHA_ADD = 65;
  static readonly MODULATE = 66;
  static readonly MODULATE_X2 = 67;
  static readonly REPLACE = 68;

  declare readonly [DATA]: CompositingData;

  static {
    declareClass(this);
  }

  constructor() {
    super(new CompositingData());
  }

  setBlending(mode: number): void {
    dataOf(this).blending = constantIn(mode, CompositingMode.ALPHA, CompositingMode.REPLACE, 'blending mode');
  }

  getBlending(): number {
    return dataOf(this).blending;
  }

  /** From 0 to 1. A fragment with less alpha is not drawn. */
  setAlphaThreshold(threshold: number): void {
    dataOf(this).alphaThreshold = inRange(threshold, 0, 1, 'The alpha threshold');
  }

  getAlphaThreshold(): number {
    return dataOf(this).alphaThreshold;
  }

  setAlphaWriteEnable(enable: boolean): void {
    dataOf(this).writesAlpha = Boolean(enable);
  }

  isAlphaWriteEnabled(): boolean {
    return dataOf(this).writesAlpha;
  }

  setColorWriteEnable(enable: boolean): void {
    dataOf(this).writesColour = Boolean(enable);
  }

  isColorWriteEnabled(): boolean {
    return dataOf(this).writesColour;
  }

  setDepthWriteEnable(enable: boolean): void {
    dataOf(this).writesDepth = Boolean(enable);
  }

  isDepthWriteEnabled(): boolean {
    return dataOf(this).writesDepth;
  }

  setDepthTestEnable(enable: boolean): void {
    dataOf(this).testsDepth = Boolean(enable);
  }

  isDepthTestEnabled(): boolean {
    return dataOf(this).testsDepth;
  }

  /** Adds `factor` times a triangle's depth slope, and `units` steps of the depth buffer, to its depth. */
  setDepthOffset(factor: number, units: number): void {
    dataOf(this).depthFactor = +factor;
    dataOf(this).depthUnits = +units;
  }

  getDepthOffsetFactor(): number {
    return dataOf(this).depthFactor;
  }

  getDepthOffsetUnits(): number {
    return dataOf(this).depthUnits;
  }
}

export const DEFAULT_COMPOSITING = new CompositingData();
