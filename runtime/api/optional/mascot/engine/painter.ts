import type { Rasteriser } from '#gfx3d/rasteriser';
import { Blend, Combine } from '#gfx3d/render-state';
import { Field, STRIDE, VERTICES as V } from '#gfx3d/vertices';
import { Material, Slot } from './polygon';
import type { Batch, Queue } from './queue';
import { BATCH_OF, HALVES_OF, Half, OFFSET_OF } from './sorting';

/** A pixel on an edge that runs along a row or column of texels must not be rounded into the one before. */
const TEXEL_BIAS = 1 / 64;
const BLENDS = [Blend.Replace, Blend.Half, Blend.Add, Blend.Subtract];
/** The bits of a material that the rasteriser's state depends on. */
const STATE_BITS = Material.ColourKey | Material.Blending | Material.Lit | Material.Shiny;

/** Draws the visible polygons in the given order, and gives the number of triangles. */
export function paint(rasteriser: Rasteriser, { batches }: Queue, order: Int32Array): number {
  let last: Batch | null = null;
  let lastMaterial = 0;
  let triangles = 0;
  for (let i = 0; i < order.length; i++) {
    const polygon = order[i];
    const batch = batches[BATCH_OF[polygon]];
    const { polygons, style } = batch;
    const at = OFFSET_OF[polygon];
    const material = polygons[at + Slot.Material] & style.materialMask & STATE_BITS;
    if (last === null || material !== lastMaterial || (batch !== last && !looksAlike(batch, last)))
      prepare(rasteriser, batch, material);
    last = batch;
    lastMaterial = material;

    const isSmooth = (material & Material.Lit) !== 0 && style.toon === null;
    const corners = polygons[at + Slot.CornerCount];
    const a = setCorner(batch, at, 0, isSmooth);
    if (corners < 3) {
      rasteriser.line(a, setCorner(batch, at, corners - 1, false));
      triangles++;
      continue;
    }
    const b = setCorner(batch, at, 1, isSmooth);
    const c = setCorner(batch, at, 2, isSmooth);
    const halves = HALVES_OF[polygon];
    if (halves & Half.First) rasteriser.draw(a, b, c);
    if (halves & Half.Second) rasteriser.draw(c, b, setCorner(batch, at, 3, isSmooth));
    triangles += halves === (Half.First | Half.Second) ? 2 : 1;
  }
  return triangles;
}

function looksAlike(a: Batch, b: Batch): boolean {
  return a.texture === b.texture && a.style.sphereMap === b.style.sphereMap && a.style.toon === b.style.toon;
}

function prepare(
  rasteriser: Rasteriser,
  { texture, style: { sphereMap, toon } }: Batch,
  material: number,
): void {
  const { state } = rasteriser;
  const isLit = (material & Material.Lit) !== 0;
  const skin = state.units[0];
  const reflection = state.units[1];
  // The engine mapped textures linearly on the screen, and games were made to look right with that.
  state.correctsPerspective = false;
  state.blend = BLENDS[(material & Material.Blending) >> 1];
  state.alphaThreshold = texture !== null && material & Material.ColourKey ? 1 : 0;
  skin.texture = texture;
  skin.repeatsU = skin.repeatsV = true;
  reflection.texture = isLit && material & Material.Shiny ? sphereMap : null;
  reflection.repeatsU = reflection.repeatsV = true;
  reflection.combine = Combine.Add;
  state.isToon = isLit && toon !== null;
  if (toon !== null) {
    state.toonThreshold = toon.threshold;
    state.toonHigh = toon.high;
    state.toonLow = toon.low;
  }
  rasteriser.prepare();
}

/** Polygons share vertices but not colours or texels, so each writes its own just before it is drawn. */
function setCorner({ polygons, firstVertex }: Batch, at: number, corner: number, isSmooth: boolean): number {
  const vertex = (firstVertex + polygons[at + Slot.Corners + corner]) * STRIDE;
  const colour = polygons[at + Slot.Colour];
  const light = isSmooth ? V[vertex + Field.Light] / 255 : 1;
  V[vertex + Field.Red] = ((colour >> 16) & 255) * light;
  V[vertex + Field.Green] = ((colour >> 8) & 255) * light;
  V[vertex + Field.Blue] = (colour & 255) * light;
  V[vertex + Field.U0] = polygons[at + Slot.Texels + 2 * corner] + TEXEL_BIAS;
  V[vertex + Field.V0] = polygons[at + Slot.Texels + 2 * corner + 1] + TEXEL_BIAS;
  return vertex;
}
