import { charge } from '#kernel';
import { IllegalStateException } from '#api/java/lang/exceptions';
import { identity } from '../maths/matrix';
import { NO_ROTATION, Quaternion } from '../maths/quaternion';
import { UNIT_X, UNIT_Y, UNIT_Z, Vector, ZERO } from '../maths/vector';
import { AlignmentTarget, type NodeData } from './node-data';

const CYCLES_PER_NODE = 5;
const CYCLES_PER_AXIS = 150;
/** A component this much smaller than its vector is taken to be rounding. */
const NEGLIGIBLE = 1e-7;

const TO_PARENT = identity();

/** Aligns a node and its descendants. `common` is the reference of those that have none of their own. */
export function alignTree(node: NodeData, common: NodeData): void {
  charge(CYCLES_PER_NODE);
  const z = targetOf(node, node.zTarget, node.zReference ?? common);
  const y = targetOf(node, node.yTarget, node.yReference ?? common);
  if (z !== null) {
    const first = shortestRotation(UNIT_Z, z, UNIT_Y);
    node.setOrientation(y === null ? first : first.times(roll(first.conjugate().rotate(y))));
  } else if (y !== null) {
    node.setOrientation(shortestRotation(UNIT_Y, y, UNIT_Z));
  }
  for (const child of node.children) alignTree(child, common);
}

/** The direction that an axis should take, in the parent's coordinates. */
function targetOf(node: NodeData, target: AlignmentTarget, reference: NodeData): Vector | null {
  if (target === AlignmentTarget.None) return null;
  charge(CYCLES_PER_AXIS);
  if (reference.isWithin(node))
    throw new IllegalStateException('A node is aligned to itself or its descendant');
  if (node.parent === null || !reference.transformTo(node.parent, TO_PARENT))
    throw new IllegalStateException('A node is aligned to one in another scene graph');
  if (target === AlignmentTarget.Origin) return ZERO.movedBy(TO_PARENT).minus(node.translation);
  return [UNIT_X, UNIT_Y, UNIT_Z][target - AlignmentTarget.XAxis].turnedBy(TO_PARENT);
}

/** The rotation about the Z axis that brings the Y axis nearest to a target. */
function roll(target: Vector): Quaternion {
  const flat = new Vector(target.x, target.y, 0);
  return flat.length > NEGLIGIBLE * target.length ? shortestRotation(UNIT_Y, flat, UNIT_Z) : NO_ROTATION;
}

/** Turns an axis to a target. If they are opposite, it turns about `pivot`. */
function shortestRotation(axis: Vector, target: Vector, pivot: Vector): Quaternion {
  const direction = target.normalised();
  const normal = axis.cross(direction);
  const cosine = axis.dot(direction);
  if (cosine < 0 && normal.length < NEGLIGIBLE) return new Quaternion(pivot.x, pivot.y, pivot.z, 0);
  return new Quaternion(normal.x, normal.y, normal.z, 1 + cosine).normalised();
}
