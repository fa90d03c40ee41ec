import { MAX_VERTICES } from '#gfx3d/vertices';

/**
 * The vertices of the submesh in progress that belong to a triangle which shows. Only they are lit and textured.
 * It is scratch.
 */
export const SHOWN = {
  count: 0,
  /** The offset of each in the rasteriser's vertices. */
  offsets: new Int32Array(MAX_VERTICES),
  /** The index of each in the vertex buffer. */
  indices: new Int32Array(MAX_VERTICES),
};
