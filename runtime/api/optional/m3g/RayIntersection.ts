import { traceWith } from '#kernel';
import { claimMemory } from '#api/java/lang/memory';
import type { Node } from './Node';
import { declareClass, ownerOrNull } from './Object3D';
import { type FloatsOut, copyElements } from './arrays';
import { indexBelow, withLength } from './checks';
import { TEXTURE_UNITS } from './limits';
import { UNIT_Z, type Vector, ZERO } from './maths/vector';
import type { NodeData } from './scene/node-data';

const { fround } = Math;

const BYTES = 72;

/** Where a ray meets a node. */
export interface Hit {
  readonly origin: Vector;
  readonly direction: Vector;
  readonly node: NodeData | null;
  readonly distance: number;
  readonly submesh: number;
  readonly normal: Vector;
  /** For each texture unit, S as x and T as y. */
  readonly textures: readonly Vector[];
}

export let recordHit: (intersection: RayIntersection, hit: Hit) => void;

/** What `Group.pick` found. */
export class RayIntersection {
  #hit: Hit = {
    origin: ZERO,
    direction: UNIT_Z,
    node: null,
    distance: 0,
    submesh: 0,
    normal: UNIT_Z,
    textures: [ZERO, ZERO],
  };

  static {
    declareClass(this);
    recordHit = (intersection, hit) => void (intersection.#hit = hit);
    traceWith(RayIntersection, (intersection, visit) => (visit(intersection.#hit.node?.owner), BYTES));
  }

  constructor() {
    claimMemory(BYTES);
  }

  /** The Mesh or Sprite3D that was hit. */
  getIntersected(): Node | null {
    return ownerOrNull(this.#hit.node);
  }

  /** Stores the ray's origin and then its direction, in the coordinates of the group that was asked. */
  getRay(ray: FloatsOut): void {
    const { origin, direction } = this.#hit;
    const values = [origin.x, origin.y, origin.z, direction.x, direction.y, direction.z];
    copyElements(values, withLength(ray, 6, 'ray'), 6);
  }

  /** In lengths of the ray's direction. */
  getDistance(): number {
    return fround(this.#hit.distance);
  }

  getSubmeshIndex(): number {
    return this.#hit.submesh;
  }

  getTextureS(index: number): number {
    return fround(this.#hit.textures[indexBelow(index, TEXTURE_UNITS, 'texture unit')].x);
  }

  getTextureT(index: number): number {
    return fround(this.#hit.textures[indexBelow(index, TEXTURE_UNITS, 'texture unit')].y);
  }

  /** The normal has unit length, and is in the coordinates of the node that was hit. */
  getNormalX(): number {
    return fround(this.#hit.normal.x);
  }

  getNormalY(): number {
    return fround(this.#hit.normal.y);
  }

  getNormalZ(): number {
    return fround(this.#hit.normal.z);
  }
}
