import type { Camera } from './camera';
import { cosine, sine } from './fixed';
import { POLYGON, Slot } from './polygon';
import { type Batch, QUEUED, Queued } from './queue';

const enum Parameter {
  Width,
  Height,
  Angle,
  Left,
  Top,
  Right,
  Bottom,
  Flags,
}
export const SPRITE_PARAMETERS = 8;

const SIZE_IN_PIXELS = 1;
const NO_PERSPECTIVE = 2;

/**
 * Gives each quadrilateral of a batch its four vertices and its texels, so that it faces the screen round one of
 * the `centres`. A sprite that ignores perspective has the size that it would have on the near plane.
 */
export function placeSprites(
  camera: Camera,
  vertices: Float64Array,
  { polygons, start, end, firstVertex }: Batch,
  centres: ArrayLike<number>,
  parameters: ArrayLike<number>,
  isPerSprite: boolean,
): void {
  const near = camera.near || 1;
  for (let at = start, sprite = 0; at < end; at += POLYGON, sprite++) {
    const own = isPerSprite ? sprite * SPRITE_PARAMETERS : 0;
    const flags = parameters[own + Parameter.Flags];
    const first = (firstVertex + 4 * sprite) * QUEUED;
    camera.place(camera.matrix, centres, sprite, 1, vertices, firstVertex + 4 * sprite);
    // Offsets are added before the division by w, so a size that must not shrink is multiplied by w.
    const growth = flags & NO_PERSPECTIVE ? vertices[first + Queued.W] / near : 1;
    const scaleX = growth * (flags & SIZE_IN_PIXELS ? near : camera.scaleX);
    const scaleY = growth * (flags & SIZE_IN_PIXELS ? near : camera.scaleY);
    const sin = sine(parameters[own + Parameter.Angle]);
    const cos = cosine(parameters[own + Parameter.Angle]);
    // The first vertex holds the centre, so it is moved last.
    for (let corner = 3; corner >= 0; corner--) {
      const vertex = first + corner * QUEUED;
      const x = ((corner & 1) - 0.5) * (parameters[own + Parameter.Width] | 0);
      const y = ((corner >> 1) - 0.5) * (parameters[own + Parameter.Height] | 0);
      for (let field = Queued.Z; field <= Queued.Depth; field++)
        vertices[vertex + field] = vertices[first + field];
      vertices[vertex + Queued.X] = vertices[first + Queued.X] + (x * cos - y * sin) * scaleX;
      vertices[vertex + Queued.Y] = vertices[first + Queued.Y] + (x * sin + y * cos) * scaleY;
      polygons[at + Slot.Texels + 2 * corner] =
        parameters[own + (corner & 1 ? Parameter.Right : Parameter.Left)];
      polygons[at + Slot.Texels + 2 * corner + 1] =
        parameters[own + (corner & 2 ? Parameter.Bottom : Parameter.Top)];
    }
  }
}
