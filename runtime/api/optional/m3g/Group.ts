import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { BackgroundData } from './Background';
import type { Camera, CameraData } from './Camera';
import { Node } from './Node';
import { DATA, dataOf, dataOrNull, declareClass } from './Object3D';
import { type RayIntersection, recordHit } from './RayIntersection';
import { indexBelow } from './checks';
import { Vector } from './maths/vector';
import { NodeData } from './scene/node-data';
import type { ObjectData, Redirection } from './scene/object-data';
import { pickAlong, pickThrough } from './scene/picking';

export class GroupData extends NodeData {
  declare owner: Group;
  isWorld = false;
  /** Only a world has these two. */
  camera: CameraData | null = null;
  background: BackgroundData | null = null;

  override references(): readonly (ObjectData | null)[] {
    return this.isWorld ? [...super.references(), this.camera, this.background] : super.references();
  }

  override redirect(redirection: Redirection): void {
    super.redirect(redirection);
    this.camera &&= redirection(this.camera);
  }
}

/** Throws unless a node is free to become a child. */
export function checkOrphan(node: NodeData): void {
  if (node instanceof GroupData && node.isWorld)
    throw new IllegalArgumentException('A World cannot be a child');
  if (node.parent !== null) throw new IllegalArgumentException('The node already has a parent');
}

/** A node with any number of children, which keep the order in which they were added. */
export class Group extends Node {
  declare readonly [DATA]: GroupData;

  static {
    declareClass(this);
  }

  constructor() {
    super(new GroupData());
  }

  addChild(child: Node): void {
    const group = dataOf(this);
    const node = dataOf(child, 'child');
    if (node.parent === group) return;
    checkOrphan(node);
    if (group.root === node) throw new IllegalArgumentException('The child is this group or its ancestor');
    node.parent = group;
    group.children.push(node);
  }

  removeChild(child: Node | null): void {
    const group = dataOf(this);
    const node = dataOrNull(child);
    if (node?.parent !== group) return;
    for (let ancestor = group.parent; ancestor !== null; ancestor = ancestor.parent) {
      if (ancestor.hasBoneWithin(node))
        throw new IllegalArgumentException('A SkinnedMesh needs the child as a bone');
    }
    node.parent = null;
    group.children.splice(group.children.indexOf(node), 1);
  }

  getChildCount(): number {
    return dataOf(this).children.length;
  }

  getChild(index: number): Node {
    const { children } = dataOf(this);
    return children[indexBelow(index, children.length, 'child')].owner;
  }

  /** Finds the first mesh on a ray, which is given in this group's coordinates. Returns whether there is one. */
  pick(
    scope: number,
    ox: number,
    oy: number,
    oz: number,
    dx: number,
    dy: number,
    dz: number,
    ri: RayIntersection | null,
  ): boolean;
  /** Finds the first mesh or scaled sprite at a point of a camera's view, from (0, 0) at the top left to (1, 1). */
  pick(scope: number, x: number, y: number, camera: Camera, ri: RayIntersection | null): boolean;
  pick(scope: number, x: number, y: number, ...rest: unknown[]): boolean {
    const [z, dx, dy, dz] = rest as number[];
    const hit =
      rest.length > 2
        ? pickAlong(dataOf(this), scope, new Vector(+x, +y, +z), new Vector(+dx, +dy, +dz))
        : pickThrough(dataOf(this), scope, x, y, dataOf(rest[0] as Camera, 'camera'));
    const intersection = rest[rest.length > 2 ? 4 : 1] as RayIntersection | null;
    if (hit !== null && intersection) recordHit(intersection, hit);
    return hit !== null;
  }
}
