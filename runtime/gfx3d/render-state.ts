import type { Texture } from './texture';

/** How a fragment S, with alpha A, is combined with the pixel D that is there. */
export const enum Blend {
  /** S */
  Replace,
  /** S A + D (1 - A) */
  Alpha,
  /** S A + D */
  AlphaAdd,
  /** S D */
  Modulate,
  /** 2 S D */
  ModulateTwice,
  /** (S + D) / 2 */
  Half,
  /** D + S */
  Add,
  /** D - S */
  Subtract,
}

/** How a texel is combined with the fragment: the texture environment modes of OpenGL. */
export const enum Combine {
  Modulate,
  Replace,
  Decal,
  Blend,
  Add,
}

/** Which mipmap levels are sampled: the largest, the nearest, or the two nearest. */
export const enum Mipmap {
  None,
  Nearest,
  Linear,
}

export const enum FogMode {
  None,
  Linear,
  Exponential,
}

/** Which triangles are left out, by the order of their corners as the screen shows them. */
export const enum Cull {
  None = 0,
  Clockwise = 1,
  CounterClockwise = -1,
}

export class TextureUnit {
  /** Null turns the unit off. */
  texture: Texture | null = null;
  combine = Combine.Modulate;
  /** The constant of `Combine.Blend`, as 0xRRGGBB. */
  blendColour = 0;
  repeatsU = false;
  repeatsV = false;
  isBilinear = false;
  mipmap = Mipmap.None;
  isProjective = false;
  /** Where the texture is in the texture cache. `Rasteriser.prepare` sets it. */
  start = 0;
  /** The same, or where its tinted copy is, for the triangle in progress. */
  readFrom = 0;
}

/**
 * How triangles become pixels. The stages run in this order: toon shading of the vertex colour, each texture unit,
 * the alpha test, fog, and blending.
 */
export class RenderState {
  cull = Cull.None;
  /** Without it, colours and texture coordinates are linear on the screen. */
  correctsPerspective = true;
  /** If set, a triangle has the colour of its third corner all over. */
  isFlat = false;
  /** If set, the vertex colour is scaled by `toonHigh` where the light reaches the threshold, else by `toonLow`. */
  isToon = false;
  /** These three are integers from 0 to 255. */
  toonThreshold = 0;
  toonLow = 0;
  toonHigh = 255;
  readonly units: readonly TextureUnit[] = [new TextureUnit(), new TextureUnit()];
  /** A fragment with less alpha, from 0 to 255, is dropped. With 1, a texel of alpha 0 is a colour key. */
  alphaThreshold = 0;
  fog = FogMode.None;
  /** As 0xRRGGBB. */
  fogColour = 0;
  blend = Blend.Replace;
  /** The depth settings have no effect on a target without a depth buffer. */
  testsDepth = true;
  writesDepth = true;
  /** The depth offset of OpenGL. A unit is one step of a 16-bit depth buffer. */
  depthFactor = 0;
  depthUnits = 0;
  writesColour = true;
  writesAlpha = true;
}
