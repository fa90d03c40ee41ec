// Turns the parts of an Appearance into the rasteriser's settings.
import { Blend, Combine, FogMode, Mipmap, type RenderState, type TextureUnit } from '#gfx3d/render-state';
import type { AppearanceData } from '../Appearance';
import { CompositingMode, DEFAULT_COMPOSITING } from '../CompositingMode';
import { Fog, type FogData } from '../Fog';
import { Texture2D, type TextureData } from '../Texture2D';
import { leastAlpha } from '../scene/sprite-placement';

/** Each is in the order of the API's constants. */
const BLENDS = [Blend.Alpha, Blend.AlphaAdd, Blend.Modulate, Blend.ModulateTwice, Blend.Replace];
const COMBINES = [Combine.Add, Combine.Blend, Combine.Decal, Combine.Modulate, Combine.Replace];
const MIPMAPS = [Mipmap.None, Mipmap.Linear, Mipmap.Nearest];

export function isBlended({ compositing }: AppearanceData): boolean {
  return compositing !== null && compositing.blending !== CompositingMode.REPLACE;
}

/** Sets what submeshes and sprites share: compositing and fog. */
export function setCompositing(state: RenderState, { compositing, fog }: AppearanceData): void {
  const mode = compositing ?? DEFAULT_COMPOSITING;
  state.blend = BLENDS[mode.blending - CompositingMode.ALPHA];
  state.alphaThreshold = leastAlpha(mode.alphaThreshold);
  state.testsDepth = mode.testsDepth;
  state.writesDepth = mode.writesDepth;
  state.depthFactor = mode.depthFactor;
  state.depthUnits = mode.depthUnits;
  state.writesColour = mode.writesColour;
  state.writesAlpha = mode.writesAlpha;
  state.fog = FogMode.None;
  if (fog === null) return;
  state.fog = fog.mode === Fog.LINEAR ? FogMode.Linear : FogMode.Exponential;
  state.fogColour = fog.colour;
}

export function setTexture(unit: TextureUnit, texture: TextureData | null): void {
  unit.texture = texture === null ? null : texture.image.texture;
  if (texture === null) return;
  const m = texture.composite;
  unit.combine = COMBINES[texture.blending - Texture2D.FUNC_ADD];
  unit.blendColour = texture.blendColour;
  unit.repeatsU = texture.wrapS === Texture2D.WRAP_REPEAT;
  unit.repeatsV = texture.wrapT === Texture2D.WRAP_REPEAT;
  unit.isBilinear = texture.imageFilter === Texture2D.FILTER_LINEAR;
  unit.mipmap = MIPMAPS[texture.levelFilter - Texture2D.FILTER_BASE_LEVEL];
  unit.isProjective = m[12] !== 0 || m[13] !== 0 || m[14] !== 0 || m[15] !== 1;
}

/** The rasteriser's fog value is `fogBase(fog) + fogSlope(fog) * distance`. */
export function fogSlope({ mode, density, near, far }: FogData): number {
  return mode === Fog.LINEAR ? -1 / (far - near || 1) : density;
}

export function fogBase({ mode, near, far }: FogData): number {
  return mode === Fog.LINEAR ? far / (far - near || 1) : 0;
}
