import type { Texture } from '#gfx3d/texture';
import type { Engine } from './engine';
import { MATRIX, multiply } from './matrix';

export interface Bone {
  /** The index of an earlier bone, or -1. */
  readonly parent: number;
  /** From the bone's space to its parent's. */
  readonly rest: Float64Array;
  /** It moves this many vertices, from where the bone before it left off. */
  readonly vertexCount: number;
}

/** The polygons from `start` to `end`, which are offsets, that share a pattern and a texture. */
export interface Group {
  /** 0 always shows. */
  readonly pattern: number;
  /** An index into the figure's textures, or null for polygons of plain colours. */
  readonly texture: number | null;
  readonly start: number;
  readonly end: number;
}

export interface Model {
  /** Each vertex's x, y and z, in the space of its bone. */
  readonly positions: Int32Array;
  /** The same for unit normals, or null if the model cannot be lit. */
  readonly normals: Int32Array | null;
  readonly polygons: Int32Array;
  readonly groups: readonly Group[];
  readonly patternCount: number;
  readonly bones: readonly Bone[];
}

const toCamera = new Float64Array(MATRIX);

/** Queues a posed model. Polygons whose texture is missing are left out. */
export function addModel(
  { camera, shading, queue }: Engine,
  { positions, normals, polygons, groups, bones }: Model,
  pose: Float64Array,
  patterns: number,
  textures: readonly (Texture | null)[],
): void {
  const isLit = shading.isLit && normals !== null;
  const first = queue.addVertices(positions.length / 3);
  for (let bone = 0, vertex = 0; bone < bones.length; vertex += bones[bone++].vertexCount) {
    const { vertexCount } = bones[bone];
    multiply(toCamera, 0, camera.matrix, 0, pose, bone * MATRIX);
    camera.place(toCamera, positions, vertex, vertexCount, queue.vertices, first + vertex);
    if (isLit) shading.shade(toCamera, normals, vertex, vertexCount, 1, queue.vertices, first + vertex);
  }
  const style = shading.style(isLit);
  for (const { pattern, texture: index, start, end } of groups) {
    const texture = index === null ? null : (textures[index] ?? null);
    if ((pattern > 0 && ((patterns >> (pattern - 1)) & 1) === 0) || (index !== null && texture === null))
      continue;
    queue.addBatch({ polygons, start, end, firstVertex: first, texture, style, isOnTop: false });
  }
}
