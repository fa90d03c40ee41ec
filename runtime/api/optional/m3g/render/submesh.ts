import type { Rasteriser } from '#gfx3d/rasteriser';
import { Field, MAX_VERTICES, STRIDE, VERTICES } from '#gfx3d/vertices';
import type { AppearanceData } from '../Appearance';
import type { IndexData } from '../IndexBuffer';
import { checkSubmesh, positionsOf } from '../Mesh';
import { DEFAULT_POLYGON, PolygonMode } from '../PolygonMode';
import { Slot, type VertexBufferData } from '../VertexBuffer';
import { type Matrix, identity, multiply } from '../maths/matrix';
import { setCompositing, setTexture } from './appearance-state';
import { chooseLights, light } from './lighting';
import { SHOWN } from './shown-vertices';
import { writeFog, writeTexCoords, writeUniformColour, writeVertexColours } from './vertex-attributes';
import type { View } from './view';

const { abs } = Math;

/** Setting up a submesh costs as much as transforming this many vertices, and lighting one by one source this many. */
const VERTICES_PER_SUBMESH = 10;
const VERTICES_PER_LIGHT = 0.5;

// These are scratch.
const TO_CAMERA = identity();
const TO_VIEWPORT = identity();
const IS_SHOWN = new Uint8Array(MAX_VERTICES);
const BACK_COLOURS = new Float64Array(3 * MAX_VERTICES);
/** For each triangle, what `Rasteriser.winding` gave. */
let windings = new Int8Array(1024);

/** One submesh, and all that decides how it is drawn. */
export interface Submesh {
  readonly triangles: IndexData;
  readonly appearance: AppearanceData;
  readonly modelView: Matrix;
  readonly alpha: number;
  readonly scope: number;
}

export function drawSubmesh(view: View, vertices: VertexBufferData, submesh: Submesh): void {
  const { triangles, appearance, modelView } = submesh;
  const { rasteriser } = view;
  const { state } = rasteriser;
  const polygon = appearance.polygon ?? DEFAULT_POLYGON;
  checkSubmesh(vertices, triangles);
  const positions = positionsOf(vertices);
  multiply(TO_VIEWPORT, view.toViewport, vertices.withScaleBias(TO_CAMERA, modelView, Slot.Positions));
  view.vertexCount += VERTICES_PER_SUBMESH;
  if (isOutOfView(rasteriser, positions.bounds, TO_VIEWPORT)) return;

  view.vertexCount += triangles.vertices.length;
  state.cull = polygon.culled;
  transform(rasteriser, positions.values, triangles.vertices, TO_VIEWPORT);
  const shown = findShown(rasteriser, triangles);
  view.triangleCount += shown;
  if (shown === 0) return;

  const isTwoSided = appearance.material !== null && polygon.isTwoSided && state.cull !== -polygon.front;
  if (isTwoSided) {
    writeColours(view, vertices, submesh, -1);
    keepBackColours();
  }
  writeColours(view, vertices, submesh, 1);
  for (let unit = 0; unit < state.units.length; unit++) {
    const texture = appearance.textures[unit];
    setTexture(state.units[unit], texture);
    if (texture !== null) writeTexCoords(vertices, unit, texture.composite, texture.image.texture);
  }
  if (appearance.fog !== null) writeFog(appearance.fog, positions.values, TO_CAMERA, view.camera!.projection);
  setCompositing(state, appearance);
  state.isFlat = polygon.shading === PolygonMode.SHADE_FLAT;
  rasteriser.prepare();
  drawShown(rasteriser, triangles.corners, isTwoSided ? -polygon.front : 0);
}

/** Whether a box lies wholly outside one plane of the view volume. */
function isOutOfView({ target }: Rasteriser, bounds: Float32Array, m: Matrix): boolean {
  for (let plane = 0; plane < 6; plane++) {
    // A plane is one coordinate less 0, or a multiple of w less that coordinate.
    const row = 4 * (plane >> 1);
    const sign = (plane & 1) === 0 ? 1 : -1;
    const limit = sign > 0 ? 0 : plane === 1 ? target.width : plane === 3 ? target.height : 1;
    let farthestIn = sign * m[row + 3] + limit * m[15];
    for (let axis = 0; axis < 3; axis++) {
      const slope = sign * m[row + axis] + limit * m[12 + axis];
      farthestIn +=
        (slope * (bounds[axis + 3] + bounds[axis]) + abs(slope) * (bounds[axis + 3] - bounds[axis])) / 2;
    }
    if (farthestIn < -1e-6) return true;
  }
  return false;
}

function transform(rasteriser: Rasteriser, positions: Float32Array, indices: Uint16Array, m: Matrix): void {
  const isShown = IS_SHOWN;
  const V = VERTICES;
  for (let i = 0, vertex = 0; i < indices.length; i++, vertex += STRIDE) {
    const at = 3 * indices[i];
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    V[vertex + Field.X] = m[0] * x + m[1] * y + m[2] * z + m[3];
    V[vertex + Field.Y] = m[4] * x + m[5] * y + m[6] * z + m[7];
    V[vertex + Field.Z] = m[8] * x + m[9] * y + m[10] * z + m[11];
    V[vertex + Field.W] = m[12] * x + m[13] * y + m[14] * z + m[15];
    rasteriser.project(vertex);
    isShown[i] = 0;
  }
}

/** Fills in `windings` and `SHOWN`, and returns how many triangles show. */
function findShown(rasteriser: Rasteriser, { corners, vertices }: IndexData): number {
  const isShown = IS_SHOWN;
  if (3 * windings.length < corners.length) windings = new Int8Array(corners.length / 3);
  const out = windings;
  let triangles = 0;
  for (let i = 0, triangle = 0; i < corners.length; i += 3, triangle++) {
    const a = corners[i];
    const b = corners[i + 1];
    const c = corners[i + 2];
    const winding = rasteriser.winding(a * STRIDE, b * STRIDE, c * STRIDE);
    out[triangle] = winding;
    if (winding === 0) continue;
    isShown[a] = isShown[b] = isShown[c] = 1;
    triangles++;
  }
  const { offsets, indices } = SHOWN;
  let count = 0;
  for (let i = 0; i < vertices.length; i++) {
    offsets[count] = i * STRIDE;
    indices[count] = vertices[i];
    count += isShown[i];
  }
  SHOWN.count = count;
  return triangles;
}

/** `side` is 1 for front faces and -1 for back faces. */
function writeColours(view: View, vertices: VertexBufferData, submesh: Submesh, side: number): void {
  const { appearance, modelView, alpha, scope } = submesh;
  const { material } = appearance;
  if (material === null || material.tracksVertexColour) writeVertexColours(vertices, alpha);
  else writeUniformColour(material.diffuse, alpha);
  if (material === null) return;
  const sourceCount = chooseLights(view, scope);
  const { hasLocalCamera } = appearance.polygon ?? DEFAULT_POLYGON;
  light({ material, vertices, modelView, toCamera: TO_CAMERA, sourceCount, hasLocalCamera }, side);
  view.vertexCount += SHOWN.count * sourceCount * VERTICES_PER_LIGHT;
}

function keepBackColours(): void {
  const V = VERTICES;
  for (let i = 0; i < SHOWN.count; i++) {
    const vertex = SHOWN.offsets[i];
    for (let channel = 0; channel < 3; channel++)
      BACK_COLOURS[(3 * vertex) / STRIDE + channel] = V[vertex + Field.Red + channel];
  }
}

/** Triangles whose winding is `back` are drawn in the colours that were kept for back faces. */
function drawShown(rasteriser: Rasteriser, corners: Uint16Array, back: number): void {
  const shows = windings;
  for (let i = 0, triangle = 0; i < corners.length; i += 3, triangle++) {
    const winding = shows[triangle];
    if (winding === 0) continue;
    if (winding === back) swapColours(corners, i);
    rasteriser.draw(corners[i] * STRIDE, corners[i + 1] * STRIDE, corners[i + 2] * STRIDE);
    if (winding === back) swapColours(corners, i);
  }
}

function swapColours(corners: Uint16Array, first: number): void {
  const V = VERTICES;
  const others = BACK_COLOURS;
  for (let i = first; i < first + 3; i++) {
    for (let channel = 0; channel < 3; channel++) {
      const field = corners[i] * STRIDE + Field.Red + channel;
      const level = V[field];
      V[field] = others[3 * corners[i] + channel];
      others[3 * corners[i] + channel] = level;
    }
  }
}
