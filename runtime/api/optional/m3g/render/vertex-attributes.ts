// Each function fills in some fields of the rasteriser's vertices, for the vertices that show.
import type { Texture } from '#gfx3d/texture';
import { Field, UNIT_STRIDE, VERTICES } from '#gfx3d/vertices';
import type { FogData } from '../Fog';
import { Slot, type VertexBufferData } from '../VertexBuffer';
import { type Matrix, identity } from '../maths/matrix';
import { fogBase, fogSlope } from './appearance-state';
import { SHOWN } from './shown-vertices';

const { abs, sign } = Math;

const MATRIX = identity();
/** It stands for an array that is missing, whose values the specification leaves undefined. */
const ZEROS = new Float32Array(3);

export function writeUniformColour(argb: number, alphaFactor: number): void {
  const V = VERTICES;
  const { count, offsets } = SHOWN;
  for (let i = 0; i < count; i++) {
    const vertex = offsets[i];
    V[vertex + Field.Red] = (argb >> 16) & 255;
    V[vertex + Field.Green] = (argb >> 8) & 255;
    V[vertex + Field.Blue] = argb & 255;
    V[vertex + Field.Alpha] = ((argb >> 24) & 255) * alphaFactor;
  }
}

export function writeVertexColours({ arrays, defaultColour }: VertexBufferData, alphaFactor: number): void {
  const V = VERTICES;
  const colours = arrays[Slot.Colours];
  if (colours === null) return writeUniformColour(defaultColour, alphaFactor);
  const { count, offsets, indices } = SHOWN;
  const { size, values } = colours;
  for (let i = 0; i < count; i++) {
    const vertex = offsets[i];
    const at = indices[i] * size;
    V[vertex + Field.Red] = values[at] & 255;
    V[vertex + Field.Green] = values[at + 1] & 255;
    V[vertex + Field.Blue] = values[at + 2] & 255;
    V[vertex + Field.Alpha] = (size === 4 ? values[at + 3] & 255 : 255) * alphaFactor;
  }
}

export function writeTexCoords(
  vertices: VertexBufferData,
  unit: number,
  transform: Matrix,
  texture: Texture,
): void {
  const V = VERTICES;
  const array = vertices.arrays[Slot.TexCoords + unit];
  const m = vertices.withScaleBias(MATRIX, transform, Slot.TexCoords + unit);
  const size = array === null ? 0 : array.size;
  const values = array === null ? ZEROS : array.values;
  const { count, offsets, indices } = SHOWN;
  const { width, height } = texture;
  for (let i = 0; i < count; i++) {
    const fields = offsets[i] + unit * UNIT_STRIDE;
    const at = indices[i] * size;
    const s = values[at];
    const t = values[at + 1];
    const r = size === 3 ? values[at + 2] : 0;
    V[fields + Field.U0] = (m[0] * s + m[1] * t + m[2] * r + m[3]) * width;
    V[fields + Field.V0] = (m[4] * s + m[5] * t + m[6] * r + m[7]) * height;
    V[fields + Field.Q0] = m[12] * s + m[13] * t + m[14] * r + m[15];
  }
}

/** `toCamera` takes the array's own values to the camera's coordinates. */
export function writeFog(fog: FogData, positions: Float32Array, toCamera: Matrix, projection: Matrix): void {
  const V = VERTICES;
  const { count, offsets, indices } = SHOWN;
  const base = fogBase(fog);
  const slope = fogSlope(fog);
  const m = toCamera;
  const ahead = sign(projection[14]);
  for (let i = 0; i < count; i++) {
    const at = 3 * indices[i];
    const z = m[8] * positions[at] + m[9] * positions[at + 1] + m[10] * positions[at + 2] + m[11];
    // In perspective only what is in front shows, and the sign keeps the distance linear where an edge is clipped.
    V[offsets[i] + Field.Fog] = base + slope * (ahead === 0 ? abs(z) : ahead * z);
  }
}
