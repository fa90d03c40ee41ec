import { type Appearances, Mesh, type Submeshes } from './Mesh';
import { DATA, dataOf, declareClass } from './Object3D';
import type { VertexBuffer } from './VertexBuffer';
import { type Floats, type FloatsOut, copyElements } from './arrays';
import { indexBelow, notEmpty, withLength } from './checks';
import { MorphData } from './scene/morphing';

/** A mesh whose vertices are its base's, plus a weighted share of each morph target's difference from the base. */
export class MorphingMesh extends Mesh {
  declare readonly [DATA]: MorphData;

  static {
    declareClass(this);
  }

  constructor(
    base: VertexBuffer,
    targets: readonly VertexBuffer[],
    submeshes: Submeshes,
    appearances: Appearances,
  ) {
    const data = new MorphData();
    data.targets = Array.from(notEmpty(targets, 'targets'), (target) => dataOf(target, 'A morph target'));
    data.weights = new Float32Array(data.targets.length);
    super(base, submeshes, appearances, data);
  }

  getMorphTarget(index: number): VertexBuffer {
    const { targets } = dataOf(this);
    return targets[indexBelow(index, targets.length, 'morph target')].owner;
  }

  getMorphTargetCount(): number {
    return dataOf(this).targets.length;
  }

  setWeights(weights: Floats): void {
    const own = dataOf(this).weights;
    copyElements(withLength(weights, own.length, 'weights'), own, own.length);
  }

  getWeights(weights: FloatsOut): void {
    const own = dataOf(this).weights;
    copyElements(own, withLength(weights, own.length, 'weights'), own.length);
  }
}
