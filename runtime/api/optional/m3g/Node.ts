import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { DATA, dataOf, dataOrNull, declareClass, ownerOrNull } from './Object3D';
import { type Transform, matrixOf } from './Transform';
import { Transformable } from './Transformable';
import { constantIn, inRange } from './checks';
import { alignTree } from './scene/alignment';
import type { NodeData } from './scene/node-data';

/** The base of everything that has a place in a scene graph. */
export abstract class Node extends Transformable {
  static readonly NONE = 144;
  static readonly ORIGIN = 145;
  static readonly X_AXIS = 146;
  static readonly Y_AXIS = 147;
  static readonly Z_AXIS = 148;

  declare readonly [DATA]: NodeData;

  static {
    declareClass(this);
  }

  /** A node is rendered only if it and all its ancestors are enabled. */
  setRenderingEnable(enable: boolean): void {
    dataOf(this).isRendered = Boolean(enable);
  }

  isRenderingEnabled(): boolean {
    return dataOf(this).isRendered;
  }

  setPickingEnable(enable: boolean): void {
    dataOf(this).isPickable = Boolean(enable);
  }

  isPickingEnabled(): boolean {
    return dataOf(this).isPickable;
  }

  /** A camera, light or ray affects only the nodes whose scope shares a bit with its own. */
  setScope(scope: number): void {
    dataOf(this).scope = scope | 0;
  }

  getScope(): number {
    return dataOf(this).scope;
  }

  /** From 0 to 1. It scales the alpha of this node and its descendants. */
  setAlphaFactor(alphaFactor: number): void {
    dataOf(this).alpha = inRange(alphaFactor, 0, 1, 'The alpha factor');
  }

  getAlphaFactor(): number {
    return dataOf(this).alpha;
  }

  getParent(): Node | null {
    return ownerOrNull(dataOf(this).parent);
  }

  /** Stores the transformation from this node's coordinates to another's. Returns false if no path joins them. */
  getTransformTo(target: Node, transform: Transform): boolean {
    return dataOf(this).transformTo(dataOf(target, 'target'), matrixOf(transform));
  }

  /** Applies the alignments of this node and its descendants. `reference`, or this node, stands for null ones. */
  align(reference: Node | null): void {
    const data = dataOf(this);
    const common = dataOrNull(reference) ?? data;
    if (common.root !== data.root)
      throw new IllegalArgumentException('The reference is in another scene graph');
    alignTree(data, common);
  }

  /** Says where `align` turns the Z and Y axes: to the origin or along an axis of a reference node. */
  setAlignment(zRef: Node | null, zTarget: number, yRef: Node | null, yTarget: number): void {
    for (const target of [zTarget, yTarget]) constantIn(target, Node.NONE, Node.Z_AXIS, 'alignment target');
    if (zRef === yRef && zTarget === yTarget && zTarget !== Node.NONE)
      throw new IllegalArgumentException('Both axes have the same target');
    if (zRef === this || yRef === this) throw new IllegalArgumentException('A node cannot align to itself');
    Object.assign(dataOf(this), {
      zTarget,
      yTarget,
      zReference: dataOrNull(zRef),
      yReference: dataOrNull(yRef),
    });
  }

  getAlignmentTarget(axis: number): number {
    return isZ(axis) ? dataOf(this).zTarget : dataOf(this).yTarget;
  }

  getAlignmentReference(axis: number): Node | null {
    return ownerOrNull(isZ(axis) ? dataOf(this).zReference : dataOf(this).yReference);
  }
}

function isZ(axis: number): boolean {
  return constantIn(axis, Node.Y_AXIS, Node.Z_AXIS, 'aligned axis') === Node.Z_AXIS;
}
