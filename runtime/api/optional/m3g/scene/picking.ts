import { currentPhone } from '#kernel';
import { charge3d } from '#api/drawing/cost-3d';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import type { AppearanceData } from '../Appearance';
import type { CameraData } from '../Camera';
import { MeshData, checkSubmesh, positionsOf } from '../Mesh';
import { DEFAULT_POLYGON } from '../PolygonMode';
import type { Hit } from '../RayIntersection';
import { SpriteData } from '../Sprite3D';
import type { VertexArrayData } from '../VertexArray';
import { Slot, type VertexBufferData } from '../VertexBuffer';
import {
  IDENTITY,
  type Matrix,
  identity,
  invert,
  multiply,
  setNormalMatrix,
  tryInvert,
} from '../maths/matrix';
import { UNIT_Z, Vector, ZERO } from '../maths/vector';
import type { NodeData } from './node-data';
import { type TriangleHit, meetsBox, nearestTriangle } from './ray-mesh';
import { leastAlpha, placeSprite } from './sprite-placement';

const { abs, floor, min, sign } = Math;

/** Visiting a node costs as much as transforming this many vertices, and testing a triangle as drawing this share. */
const VERTICES_PER_NODE = 3;
const COST_PER_TRIANGLE = 0.5;

/** It keeps a point on a crop's far edge in the last pixel. */
const ALMOST_ONE = 1 - 1e-9;

// These are scratch. The last holds, for each depth, the transformation from the node there to the group.
const MATRIX = identity();
const INVERSE = identity();
const TO_GROUP: Matrix[] = [];

/** What picking through a camera knows beyond the ray. */
interface CameraView {
  readonly projection: Matrix;
  readonly groupToCamera: Matrix;
  /** The point in normalised device coordinates, and its places on the near and far planes in the camera's. */
  readonly point: Vector;
  readonly near: Vector;
  readonly far: Vector;
}

export function pickAlong(group: NodeData, scope: number, origin: Vector, direction: Vector): Hit | null {
  if (direction.x === 0 && direction.y === 0 && direction.z === 0)
    throw new IllegalArgumentException("The ray's direction is zero");
  return new Picker(scope, origin, direction, null).pick(group);
}

export function pickThrough(
  group: NodeData,
  scope: number,
  x: number,
  y: number,
  camera: CameraData,
): Hit | null {
  const cameraToGroup = identity();
  if (!camera.transformTo(group, cameraToGroup))
    throw new IllegalStateException('The camera is in another scene graph');
  const projection = camera.requireProjection();
  const point = new Vector(2 * x - 1, 1 - 2 * y, 0);
  const near = point.minus(UNIT_Z).movedBy(invert(INVERSE, projection));
  const far = point.plus(UNIT_Z).movedBy(INVERSE);
  const groupToCamera = identity();
  const cameraView = tryInvert(groupToCamera, cameraToGroup)
    ? { projection, groupToCamera, point, near, far }
    : null;
  return new Picker(
    scope,
    near.movedBy(cameraToGroup),
    far.minus(near).turnedBy(cameraToGroup),
    cameraView,
  ).pick(group);
}

/** One ray, in the coordinates of the group that was asked. */
class Picker {
  #nearest: Hit | null = null;
  #vertices = 0;
  #triangles = 0;

  constructor(
    readonly scope: number,
    readonly origin: Vector,
    readonly direction: Vector,
    readonly cameraView: CameraView | null,
  ) {}

  get #limit(): number {
    return this.#nearest?.distance ?? Infinity;
  }

  pick(group: NodeData): Hit | null {
    if (group.isPickable) this.#visit(group, IDENTITY, 0);
    charge3d(currentPhone(), 'Group.pick', this.#vertices, this.#triangles * COST_PER_TRIANGLE, 0);
    return this.#nearest;
  }

  #visit(node: NodeData, toGroup: Matrix, depth: number): void {
    this.#vertices += VERTICES_PER_NODE;
    if ((node.scope & this.scope) !== 0) {
      if (node instanceof MeshData) this.#pickMesh(node, toGroup);
      else if (node instanceof SpriteData && this.cameraView !== null)
        this.#pickSprite(node, toGroup, this.cameraView);
    }
    for (const child of node.children) {
      if (child.isPickable)
        this.#visit(child, multiply((TO_GROUP[depth] ??= identity()), toGroup, child.composite), depth + 1);
    }
  }

  #pickMesh(mesh: MeshData, toGroup: Matrix): void {
    const enabled = [...mesh.appearances.keys()].filter((index) => mesh.appearances[index] !== null);
    if (enabled.length === 0) return;
    for (const index of enabled) checkSubmesh(mesh.vertices, mesh.submeshes[index]);
    const vertices = mesh.posed();
    this.#vertices += mesh.posingCost;
    // A mesh that is squashed flat cannot be hit.
    if (!tryInvert(INVERSE, vertices.withScaleBias(MATRIX, toGroup, Slot.Positions))) return;
    const origin = this.origin.movedBy(INVERSE);
    const direction = this.direction.turnedBy(INVERSE);
    const { values, bounds } = positionsOf(vertices);
    if (!meetsBox(origin, direction, bounds, this.#limit)) return;
    // A mirror turns each triangle round, as it does on the screen.
    const handedness = sign(setNormalMatrix(INVERSE, MATRIX));
    for (const submesh of enabled) {
      const appearance = mesh.appearances[submesh]!;
      const triangles = mesh.submeshes[submesh];
      const culled = (appearance.polygon ?? DEFAULT_POLYGON).culled * handedness;
      const found = nearestTriangle(origin, direction, values, triangles, culled, this.#limit);
      this.#triangles += triangles.corners.length / 3;
      if (found === null) continue;
      const normal = normalAt(vertices, found);
      this.#record(mesh, found.distance, submesh, normal, texturesAt(vertices, appearance, found));
    }
  }

  #pickSprite(
    sprite: SpriteData,
    toGroup: Matrix,
    { projection, groupToCamera, point, near, far }: CameraView,
  ): void {
    const { appearance, crop, image } = sprite;
    if (!sprite.isScaled || appearance === null) return;
    const placement = placeSprite(sprite, multiply(MATRIX, groupToCamera, toGroup), projection);
    if (placement === null) return;
    const s = 0.5 + (point.x - placement.centre.x) / placement.width;
    const t = 0.5 - (point.y - placement.centre.y) / placement.height;
    const distance = (placement.origin.z - near.z) / (far.z - near.z);
    if (!(s >= 0 && s <= 1 && t >= 0 && t <= 1 && distance >= 0 && distance < this.#limit)) return;
    const x = placeInImage(s, crop[0], crop[2]);
    const y = placeInImage(t, crop[1], crop[3]);
    const { width, height, texels } = image.texture;
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    if (texels[floor(y) * width + floor(x)] >>> 24 >= leastAlpha(appearance.compositing?.alphaThreshold ?? 0))
      this.#record(sprite, distance, 0, UNIT_Z, [new Vector(x / width, y / height, 0), ZERO]);
  }

  #record(node: NodeData, distance: number, submesh: number, normal: Vector, textures: Vector[]): void {
    this.#nearest = {
      origin: this.origin,
      direction: this.direction,
      node,
      distance,
      submesh,
      normal,
      textures,
    };
  }
}

/** The place at a share of the way across a crop, whose size is negative if it is flipped. */
function placeInImage(share: number, start: number, size: number): number {
  return start + min(ALMOST_ONE, size < 0 ? 1 - share : share) * abs(size);
}

function vectorAt({ size, values }: VertexArrayData, vertex: number): Vector {
  const at = vertex * size;
  return new Vector(values[at], values[at + 1], size > 2 ? values[at + 2] : 0);
}

function interpolate({ vertices, shares }: TriangleHit, valueAt: (vertex: number) => Vector): Vector {
  return vertices.reduce((sum, vertex, corner) => sum.plus(valueAt(vertex).times(shares[corner])), ZERO);
}

function normalAt({ arrays }: VertexBufferData, hit: TriangleHit): Vector {
  const normals = arrays[Slot.Normals];
  const normal = normals && interpolate(hit, (vertex) => vectorAt(normals, vertex).normalised());
  return normal !== null && normal.length > 0 ? normal.normalised() : UNIT_Z;
}

function texturesAt(vertices: VertexBufferData, { textures }: AppearanceData, hit: TriangleHit): Vector[] {
  return textures.map((texture, unit) => {
    const array = vertices.arrays[Slot.TexCoords + unit];
    if (array === null) return ZERO;
    vertices.withScaleBias(INVERSE, texture?.composite ?? IDENTITY, Slot.TexCoords + unit);
    return interpolate(hit, (vertex) => vectorAt(array, vertex)).movedBy(INVERSE);
  });
}
