// The vertices of the drawing call in progress. They are scratch: a call writes each field before it reads it.
// A vertex is named by its offset in `VERTICES`, which is its number times `STRIDE`.

/** The fields of a vertex. */
export const enum Field {
  /** The position in homogeneous viewport coordinates: x / w and y / w are pixels, and z / w is 0 to 1 in view. */
  X,
  Y,
  Z,
  W,
  /** Written by `Rasteriser.project`. */
  ScreenX,
  ScreenY,
  Depth,
  InverseW,
  /** From 0 to 255. */
  Red,
  Green,
  Blue,
  Alpha,
  /** With toon shading, the light that is compared with the threshold, from 0 to 255. */
  Light,
  /** With linear fog, the fog factor before it is clamped. With exponential fog, density times distance. */
  Fog,
  /** The coordinates for the first texture unit, in texels. Only a projective unit reads Q, and divides by it. */
  U0,
  V0,
  Q0,
  U1,
  V1,
  Q1,
  /** The planes that the vertex lies outside, written by `Rasteriser.project`. */
  Outside,
}

export const STRIDE = 21;
/** The distance from a field of one texture unit to the same field of the next. */
export const UNIT_STRIDE = 3;
/** How many vertices a drawing call may name. */
export const MAX_VERTICES = 65536;
/** The first of the vertices that the rasteriser makes for itself. */
export const RESERVED = MAX_VERTICES * STRIDE;
const RESERVED_COUNT = 24;

/** Hot functions first copy it to a local constant. In the bundle it is a variable, which V8 checks at each use. */
export const VERTICES = new Float64Array(RESERVED + RESERVED_COUNT * STRIDE);

export function copyVertex(from: number, to: number): void {
  for (let field = 0; field < STRIDE; field++) VERTICES[to + field] = VERTICES[from + field];
}

/** Sets a vertex's colour from 0xAARRGGBB. */
export function setColour(vertex: number, argb: number): void {
  VERTICES[vertex + Field.Red] = (argb >> 16) & 255;
  VERTICES[vertex + Field.Green] = (argb >> 8) & 255;
  VERTICES[vertex + Field.Blue] = argb & 255;
  VERTICES[vertex + Field.Alpha] = argb >>> 24;
}
