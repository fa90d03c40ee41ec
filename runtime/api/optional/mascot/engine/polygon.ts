// A polygon of a model or of the queue is `POLYGON` ints in an array. So is a line or a point.

export const enum Slot {
  Material,
  /** As 0xRRGGBB. It is white on a textured polygon. */
  Colour,
  /** How many of the four corners it has. A quadrilateral is the triangles 0, 1, 2 and 2, 1, 3. */
  CornerCount,
  /** The number of each corner's vertex. */
  Corners,
  /** Each corner's u and v, in texels. */
  Texels = Corners + 4,
}

export const POLYGON = Slot.Texels + 8;
export const WHITE = 0xffffff;

/** The bits of a material, as an MBAC file has them. */
export const enum Material {
  ColourKey = 1,
  /** Two bits, for no blending, half, add or subtract. */
  Blending = 6,
  DoubleSided = 0x10,
  Lit = 0x20,
  Shiny = 0x40,
  /** It is sorted by its nearest or its farthest corner, and not by their mean. */
  SortNearest = 0x100,
  SortFarthest = 0x200,
}
