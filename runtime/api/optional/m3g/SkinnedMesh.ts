import { charge } from '#kernel';
import { IllegalArgumentException, IndexOutOfBoundsException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { type Group, checkOrphan } from './Group';
import { type Appearances, Mesh, type Submeshes } from './Mesh';
import type { Node } from './Node';
import { DATA, dataOf, declareClass } from './Object3D';
import { type Transform, matrixOf } from './Transform';
import type { VertexBuffer } from './VertexBuffer';
import type { FloatsOut, IntsOut } from './arrays';
import { inRange, withLength } from './checks';
import { MAX_VERTEX_COUNT } from './limits';
import { IDENTITY, copy, identity } from './maths/matrix';
import type { NodeData } from './scene/node-data';
import { SkinData } from './scene/skinning';

/** A mesh whose vertices follow the bones of a skeleton. */
export class SkinnedMesh extends Mesh {
  declare readonly [DATA]: SkinData;

  static {
    declareClass(this);
  }

  /** The skeleton becomes this mesh's only child. */
  constructor(vertices: VertexBuffer, submeshes: Submeshes, appearances: Appearances, skeleton: Group) {
    const group = dataOf(skeleton, 'skeleton');
    const data = new SkinData();
    super(vertices, submeshes, appearances, data);
    checkOrphan(group);
    data.children.push(group);
    group.parent = data;
  }

  getSkeleton(): Group {
    return dataOf(this).children[0].owner as Group;
  }

  /** Attaches a run of vertices to a bone, whose present pose is taken to be its pose at rest. */
  addTransform(bone: Node, weight: number, firstVertex: number, numVertices: number): void {
    const data = dataOf(this);
    const node = boneOf(data, bone);
    const first = firstVertex | 0;
    inRange(weight | 0, 1, Infinity, 'The weight');
    const end = first + inRange(numVertices | 0, 1, Infinity, 'numVertices');
    if (first < 0 || end > MAX_VERTEX_COUNT)
      throw new IndexOutOfBoundsException(
        `Vertices ${first} to ${end - 1} are not all below ${MAX_VERTEX_COUNT}`,
      );
    const atRest = identity();
    data.transformTo(node, atRest);
    charge(end - first);
    const { bytes } = data;
    data.addRange(node, atRest, first, end, weight | 0);
    claimMemory(data.bytes - bytes);
  }

  /** Stores the transformation from this mesh to a bone at rest. */
  getBoneTransform(bone: Node, transform: Transform): void {
    const data = dataOf(this);
    const out = matrixOf(transform);
    const place = data.places.get(boneOf(data, bone));
    copy(out, place === undefined ? IDENTITY : data.atRest[place]);
  }

  /** Counts the vertices that a bone moves. Unless an array is null, it stores them and their weights. */
  getBoneVertices(bone: Node, indices: IntsOut | null, weights: FloatsOut | null): number {
    const data = dataOf(this);
    const place = data.places.get(boneOf(data, bone));
    const skin = data.weights;
    const count = skin.bones.filter((each) => each === place).length;
    charge(data.end);
    if (indices === null || weights === null) return count;
    withLength(indices, count, 'indices');
    withLength(weights, count, 'weights');
    for (let vertex = 0, found = 0; vertex < data.end; vertex++) {
      for (let entry = skin.starts[vertex]; entry < skin.starts[vertex + 1]; entry++) {
        if (skin.bones[entry] !== place) continue;
        indices[found] = vertex;
        weights[found++] = skin.weights[entry];
      }
    }
    return count;
  }
}

function boneOf(mesh: SkinData, bone: Node): NodeData {
  const node = dataOf(bone, 'bone');
  if (!node.isWithin(mesh.children[0])) throw new IllegalArgumentException('The bone is not in the skeleton');
  return node;
}
