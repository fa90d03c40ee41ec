// The readers of the objects that say how things look.
import { Appearance } from '../Appearance';
import { Background } from '../Background';
import { CompositingMode } from '../CompositingMode';
import { Fog } from '../Fog';
import { Image2D } from '../Image2D';
import { Material } from '../Material';
import { PolygonMode } from '../PolygonMode';
import { Texture2D } from '../Texture2D';
import type { ObjectReader } from './object-reader';

export function readAppearance(data: ObjectReader): Appearance {
  const appearance = data.object3D()(new Appearance());
  appearance.setLayer((data.byte() << 24) >> 24);
  appearance.setCompositingMode(data.optional(CompositingMode));
  appearance.setFog(data.optional(Fog));
  appearance.setPolygonMode(data.optional(PolygonMode));
  appearance.setMaterial(data.optional(Material));
  for (let unit = 0, count = data.uint32(); unit < count; unit++)
    appearance.setTexture(unit, data.optional(Texture2D));
  return appearance;
}

export function readBackground(data: ObjectReader): Background {
  const background = data.object3D()(new Background());
  background.setColor(data.rgba());
  background.setImage(data.optional(Image2D));
  background.setImageMode(data.byte(), data.byte());
  background.setCrop(data.int32(), data.int32(), data.int32(), data.int32());
  background.setDepthClearEnable(data.boolean());
  background.setColorClearEnable(data.boolean());
  return background;
}

export function readCompositingMode(data: ObjectReader): CompositingMode {
  const mode = data.object3D()(new CompositingMode());
  mode.setDepthTestEnable(data.boolean());
  mode.setDepthWriteEnable(data.boolean());
  mode.setColorWriteEnable(data.boolean());
  mode.setAlphaWriteEnable(data.boolean());
  mode.setBlending(data.byte());
  mode.setAlphaThreshold(Math.fround(data.byte() / 255));
  mode.setDepthOffset(data.float(), data.float());
  return mode;
}

export function readFog(data: ObjectReader): Fog {
  const fog = data.object3D()(new Fog());
  fog.setColor(data.rgb());
  fog.setMode(data.byte());
  if (fog.getMode() === Fog.EXPONENTIAL) fog.setDensity(data.float());
  else fog.setLinear(data.float(), data.float());
  return fog;
}

export function readPolygonMode(data: ObjectReader): PolygonMode {
  const mode = data.object3D()(new PolygonMode());
  mode.setCulling(data.byte());
  mode.setShading(data.byte());
  mode.setWinding(data.byte());
  mode.setTwoSidedLightingEnable(data.boolean());
  mode.setLocalCameraLightingEnable(data.boolean());
  mode.setPerspectiveCorrectionEnable(data.boolean());
  return mode;
}

export function readImage(data: ObjectReader): Image2D {
  const apply = data.object3D();
  const format = data.byte();
  const isMutable = data.boolean();
  const width = data.int32();
  const height = data.int32();
  if (isMutable) return apply(new Image2D(format, width, height));
  const palette = data.bytes(data.uint32());
  const pixels = data.bytes(data.uint32());
  return apply(new Image2D(format, width, height, pixels, palette.length > 0 ? palette : undefined));
}

export function readMaterial(data: ObjectReader): Material {
  const material = data.object3D()(new Material());
  material.setColor(Material.AMBIENT, data.rgb());
  material.setColor(Material.DIFFUSE, data.rgba());
  material.setColor(Material.EMISSIVE, data.rgb());
  material.setColor(Material.SPECULAR, data.rgb());
  material.setShininess(data.float());
  material.setVertexColorTrackingEnable(data.boolean());
  return material;
}

export function readTexture(data: ObjectReader): Texture2D {
  const texture = data.transformable()(new Texture2D(data.required(Image2D)));
  texture.setBlendColor(data.rgb());
  texture.setBlending(data.byte());
  texture.setWrapping(data.byte(), data.byte());
  texture.setFiltering(data.byte(), data.byte());
  return texture;
}
