import { Combine, Mipmap } from '#gfx3d/render-state';
import { MAX_SIDE, MAX_TEXELS, Texture } from '#gfx3d/texture';
import { Field, STRIDE, VERTICES as V, setColour } from '#gfx3d/vertices';
import type { SpriteData } from '../Sprite3D';
import type { Matrix } from '../maths/matrix';
import { placeSprite } from '../scene/sprite-placement';
import { fogBase, fogSlope, setCompositing } from './appearance-state';
import type { View } from './view';

const { abs, ceil, max, min } = Math;

/** Placing a sprite costs as much as transforming this many vertices. */
const VERTICES_PER_SPRITE = 6;

export function drawSprite(view: View, sprite: SpriteData, modelView: Matrix, alpha: number): void {
  const { rasteriser } = view;
  const { state, target } = rasteriser;
  const { isScaled } = sprite;
  const placement = placeSprite(sprite, modelView, view.camera!.projection);
  view.vertexCount += VERTICES_PER_SPRITE;
  if (placement === null || !(abs(placement.centre.z) <= 1)) return;
  const { centre, origin } = placement;
  const { texture, crop } = drawablePart(sprite.image.texture, sprite.crop);
  const width = isScaled ? (placement.width * target.width) / 2 : abs(crop[2]);
  const height = isScaled ? (placement.height * target.height) / 2 : abs(crop[3]);
  const left = ((1 + centre.x) * target.width - width) / 2;
  const top = ((1 - centre.y) * target.height - height) / 2;
  // An unscaled sprite lies on whole pixels, so that each of its own shows once wherever it is.
  const across = setSides(
    Field.X,
    Field.U0,
    isScaled ? left : ceil(left - 0.5),
    width,
    crop[0],
    crop[2],
    texture.width,
  );
  const down = setSides(
    Field.Y,
    Field.V0,
    isScaled ? top : ceil(top - 0.5),
    height,
    crop[1],
    crop[3],
    texture.height,
  );
  if (!across || !down) return;

  const appearance = sprite.appearance!;
  const { fog } = appearance;
  V[Field.Z] = (centre.z + 1) / 2;
  V[Field.W] = 1;
  setColour(0, -1);
  V[Field.Alpha] = 255 * alpha;
  if (fog !== null) V[Field.Fog] = fogBase(fog) + fogSlope(fog) * abs(origin.z);
  setCompositing(state, appearance);
  const unit = state.units[0];
  unit.texture = texture;
  unit.combine = Combine.Modulate;
  unit.mipmap = Mipmap.None;
  unit.repeatsU = unit.repeatsV = unit.isBilinear = unit.isProjective = false;
  state.units[1].texture = null;
  rasteriser.prepare();
  rasteriser.rectangle(0, STRIDE);
  view.triangleCount++;
}

/** A sprite's image may be larger than a texture can be. Then what it shows is cut out for each drawing. */
function drawablePart(texture: Texture, crop: Int32Array): { texture: Texture; crop: Int32Array } {
  const { columns, rows } = texture;
  if (max(columns, rows) <= MAX_SIDE && columns * rows <= MAX_TEXELS) return { texture, crop };
  const left = max(0, min(crop[0], texture.width - 1));
  const top = max(0, min(crop[1], texture.height - 1));
  const width = min(abs(crop[2]), texture.width - left);
  const height = min(abs(crop[3]), texture.height - top);
  const texels = new Int32Array(width * height);
  for (let y = 0, at = top * texture.width + left; y < height; y++, at += texture.width)
    texels.set(texture.texels.subarray(at, at + width), y * width);
  return {
    texture: new Texture(width, height, texels, texture.hasAlpha, texture.hasColour),
    crop: Int32Array.of(crop[0] - left, crop[1] - top, crop[2], crop[3]),
  };
}

/**
 * Along one axis, writes to the first two vertices the part of the crop that lies in the image, and its place on the
 * screen. Returns whether there is such a part.
 */
function setSides(
  position: Field,
  coordinate: Field,
  start: number,
  extent: number,
  cropStart: number,
  cropSize: number,
  imageSize: number,
): boolean {
  const from = max(0, cropStart);
  const to = min(imageSize, cropStart + abs(cropSize));
  const first = cropSize < 0 ? cropStart - cropSize : cropStart;
  V[coordinate] = from;
  V[STRIDE + coordinate] = to;
  V[position] = start + ((from - first) * extent) / cropSize;
  V[STRIDE + position] = start + ((to - first) * extent) / cropSize;
  return from < to;
}
