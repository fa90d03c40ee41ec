import { notNull } from '#api/java/lang/checks';
import { IllegalStateException } from '#api/java/lang/exceptions';
import type { Appearance, AppearanceData } from './Appearance';
import type { IndexBuffer, IndexData } from './IndexBuffer';
import { Node } from './Node';
import { DATA, dataOf, dataOrNull, declareClass, ownerOrNull } from './Object3D';
import type { VertexArrayData } from './VertexArray';
import { Slot, type VertexBuffer, type VertexBufferData } from './VertexBuffer';
import { indexBelow, notEmpty, withLength } from './checks';
import { NodeData } from './scene/node-data';
import type { ObjectData } from './scene/object-data';

export class MeshData extends NodeData {
  declare owner: Mesh;
  vertices!: VertexBufferData;
  submeshes: IndexData[] = [];
  appearances: (AppearanceData | null)[] = [];

  override get bytes(): number {
    return super.bytes + 8 * this.submeshes.length;
  }

  /** The vertices as they are drawn now. Where they are computed, they last until the next mesh is asked. */
  posed(): VertexBufferData {
    return this.vertices;
  }

  /** The work of `posed`, in vertices. */
  get posingCost(): number {
    return 0;
  }

  override references(): readonly (ObjectData | null)[] {
    const references: (ObjectData | null)[] = [...this.tracks, this.vertices];
    for (let i = 0; i < this.submeshes.length; i++) references.push(this.submeshes[i], this.appearances[i]);
    // A mesh has at most one child, which is its skeleton.
    references.push(...this.children);
    return references;
  }
}

/** Throws the deferred exceptions of a submesh that is about to be drawn or picked. */
export function checkSubmesh(vertices: VertexBufferData, triangles: IndexData): void {
  const { count } = positionsOf(vertices);
  const last = triangles.vertices[triangles.vertices.length - 1];
  if (last >= count) throw new IllegalStateException(`Index ${last} is not among the ${count} vertices`);
}

export function positionsOf({ arrays }: VertexBufferData): VertexArrayData {
  const positions = arrays[Slot.Positions];
  if (positions === null) throw new IllegalStateException('The vertex buffer has no positions');
  return positions;
}

export type Submeshes = IndexBuffer | readonly IndexBuffer[];
export type Appearances = Appearance | readonly (Appearance | null)[] | null;

/** A surface of triangles: one vertex buffer, and submeshes that each have an appearance. */
export class Mesh extends Node {
  declare readonly [DATA]: MeshData;

  static {
    declareClass(this);
  }

  /** Takes one submesh and its appearance, or an array of each. A submesh with no appearance is not drawn. */
  constructor(vertices: VertexBuffer, submeshes: Submeshes, appearances: Appearances);
  /** @internal The API's subclasses pass their own kind of data. */
  constructor(vertices: VertexBuffer, submeshes: Submeshes, appearances: Appearances, data: MeshData);
  constructor(vertices: VertexBuffer, submeshes: Submeshes, appearances: Appearances, own?: MeshData) {
    const data = own instanceof MeshData ? own : new MeshData();
    data.vertices = dataOf(vertices, 'vertices');
    data.submeshes = listOf(notNull(submeshes, 'submeshes')).map((submesh) => dataOf(submesh, 'A submesh'));
    const { length } = notEmpty(data.submeshes, 'submeshes');
    const looks = appearances ? withLength(listOf(appearances), length, 'appearances') : [];
    data.appearances = data.submeshes.map((_, i) => dataOrNull(looks[i]));
    super(data);
  }

  setAppearance(index: number, appearance: Appearance | null): void {
    const { appearances } = dataOf(this);
    appearances[indexBelow(index, appearances.length, 'submesh')] = dataOrNull(appearance);
  }

  getAppearance(index: number): Appearance | null {
    const { appearances } = dataOf(this);
    return ownerOrNull(appearances[indexBelow(index, appearances.length, 'submesh')]);
  }

  getIndexBuffer(index: number): IndexBuffer {
    const { submeshes } = dataOf(this);
    return submeshes[indexBelow(index, submeshes.length, 'submesh')].owner;
  }

  getVertexBuffer(): VertexBuffer {
    return dataOf(this).vertices.owner;
  }

  getSubmeshCount(): number {
    return dataOf(this).submeshes.length;
  }
}

function listOf<T>(items: T | readonly T[]): T[] {
  return Array.isArray(items) ? [...items] : [items as T];
}
