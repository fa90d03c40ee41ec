import { charge } from '#kernel';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { AnimationTrack } from '../AnimationTrack';
import type { Node } from '../Node';
import { CYCLES_PER_PRODUCT } from '../Transform';
import { TransformableData } from '../Transformable';
import { clamp } from '../maths/functions';
import { type Matrix, identity, invert, multiply, setIdentity } from '../maths/matrix';
import type { ObjectData, Redirection } from './object-data';

const { fround } = Math;

const NODE_BYTES = 32;
const DOWNWARD = identity();

/** The values are those of `Node`'s constants. */
export const enum AlignmentTarget {
  None = 144,
  Origin,
  XAxis,
  YAxis,
  ZAxis,
}

export abstract class NodeData extends TransformableData {
  declare owner: Node;
  parent: NodeData | null = null;
  /** A group's children, or a skinned mesh's skeleton. */
  children: NodeData[] = [];
  isRendered = true;
  isPickable = true;
  alpha = 1;
  scope = -1;
  zTarget = AlignmentTarget.None;
  yTarget = AlignmentTarget.None;
  zReference: NodeData | null = null;
  yReference: NodeData | null = null;

  override get bytes(): number {
    return super.bytes + NODE_BYTES;
  }

  get root(): NodeData {
    let root = this.parent;
    if (root === null) return this;
    while (root.parent !== null) root = root.parent;
    return root;
  }

  /** Whether it is the given node or one of its descendants. */
  isWithin(ancestor: NodeData): boolean {
    let node = this.parent;
    while (node !== null && node !== ancestor) node = node.parent;
    return node !== null || this === ancestor;
  }

  /** Whether a skin of this node depends on a descendant or on anything within it. */
  hasBoneWithin(_descendant: NodeData): boolean {
    return false;
  }

  /** Writes the transformation from its coordinates to another node's. Returns false if no path joins them. */
  transformTo(target: NodeData, to: Matrix): boolean {
    const path = this.#lineage();
    const targetPath = target.#lineage();
    if (path.at(-1) !== targetPath.at(-1)) return false;
    while (path.length > 0 && path.at(-1) === targetPath.at(-1)) {
      path.pop();
      targetPath.pop();
    }
    if (targetPath.length > 0) invert(DOWNWARD, productOf(targetPath, DOWNWARD));
    productOf(path, to);
    if (targetPath.length > 0) multiply(to, DOWNWARD, to);
    return true;
  }

  /** This node and then each of its ancestors. */
  #lineage(): NodeData[] {
    const lineage: NodeData[] = [this];
    for (let node = this.parent; node !== null; node = node.parent) lineage.push(node);
    return lineage;
  }

  override setMatrix(matrix: Matrix): void {
    if (matrix[12] !== 0 || matrix[13] !== 0 || matrix[14] !== 0 || fround(matrix[15]) !== 1)
      throw new IllegalArgumentException("The bottom row of a node's matrix must be (0 0 0 1)");
    super.setMatrix(matrix);
  }

  override references(): readonly (ObjectData | null)[] {
    return this.tracks.length === 0 ? this.children : [...this.tracks, ...this.children];
  }

  override links(): readonly (ObjectData | null)[] {
    return [this.parent, this.zReference, this.yReference];
  }

  override parts(): readonly ObjectData[] {
    return this.children;
  }

  override copy(): this {
    const copy = super.copy();
    copy.parent = null;
    return copy;
  }

  override redirect(redirection: Redirection): void {
    this.children = this.children.map(redirection);
    for (const child of this.children) child.parent = this;
    this.zReference &&= redirection(this.zReference);
    this.yReference &&= redirection(this.yReference);
  }

  override canAnimate(property: number): boolean {
    const { ALPHA, PICKABILITY, VISIBILITY } = AnimationTrack;
    return (
      property === ALPHA || property === PICKABILITY || property === VISIBILITY || super.canAnimate(property)
    );
  }

  override applyAnimation(property: number, value: Float64Array, size: number): void {
    if (property === AnimationTrack.ALPHA) this.alpha = fround(clamp(value[0], 0, 1));
    else if (property === AnimationTrack.PICKABILITY) this.isPickable = value[0] >= 0.5;
    else if (property === AnimationTrack.VISIBILITY) this.isRendered = value[0] >= 0.5;
    else super.applyAnimation(property, value, size);
  }
}

/** The transformation from the first node of a path up to the parent of its last. */
function productOf(path: readonly NodeData[], to: Matrix): Matrix {
  charge(CYCLES_PER_PRODUCT * path.length);
  setIdentity(to);
  for (let i = path.length - 1; i >= 0; i--) multiply(to, to, path[i].composite);
  return to;
}
