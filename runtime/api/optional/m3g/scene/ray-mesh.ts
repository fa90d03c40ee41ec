import type { IndexData } from '../IndexBuffer';
import type { Vector } from '../maths/vector';

const { abs, max, min } = Math;

/** A ray this far outside a triangle, as a share of its size, still hits it. So no ray slips between two. */
const SLACK = 1e-7;

export interface TriangleHit {
  readonly distance: number;
  /** The indices of the triangle's vertices, and the share of each at the point. */
  readonly vertices: readonly number[];
  readonly shares: readonly number[];
}

/** Whether a ray comes within a box, given as `VertexArrayData.bounds` gives it, before a distance. */
export function meetsBox(origin: Vector, direction: Vector, bounds: Float32Array, limit: number): boolean {
  let enters = 0;
  let leaves = limit;
  (['x', 'y', 'z'] as const).forEach((name, axis) => {
    const margin = 0.001 * (1 + abs(bounds[axis]) + abs(bounds[axis + 3]));
    const first = (bounds[axis] - margin - origin[name]) / direction[name];
    const second = (bounds[axis + 3] + margin - origin[name]) / direction[name];
    enters = max(enters, min(first, second));
    leaves = min(leaves, max(first, second));
  });
  return enters <= leaves;
}

/**
 * The nearest triangle that a ray meets before a distance, by the method of Möller and Trumbore.
 * @param culled 1 leaves out the triangles whose corners the ray sees clockwise, and -1 the others.
 */
export function nearestTriangle(
  origin: Vector,
  { x: dx, y: dy, z: dz }: Vector,
  positions: Float32Array,
  { vertices, corners }: IndexData,
  culled: number,
  limit: number,
): TriangleHit | null {
  let nearest: TriangleHit | null = null;
  for (let i = 0; i < corners.length; i += 3) {
    const a = 3 * vertices[corners[i]];
    const b = 3 * vertices[corners[i + 1]];
    const c = 3 * vertices[corners[i + 2]];
    const bx = positions[b] - positions[a];
    const by = positions[b + 1] - positions[a + 1];
    const bz = positions[b + 2] - positions[a + 2];
    const cx = positions[c] - positions[a];
    const cy = positions[c + 1] - positions[a + 1];
    const cz = positions[c + 2] - positions[a + 2];
    const nx = by * cz - bz * cy;
    const ny = bz * cx - bx * cz;
    const nz = bx * cy - by * cx;
    // It is positive when the ray meets the triangle from behind its counter-clockwise side.
    const approach = dx * nx + dy * ny + dz * nz;
    if (approach === 0 || approach * culled > 0) continue;
    const ax = positions[a] - origin.x;
    const ay = positions[a + 1] - origin.y;
    const az = positions[a + 2] - origin.z;
    const distance = (ax * nx + ay * ny + az * nz) / approach;
    if (!(distance >= 0 && distance < limit)) continue;
    const px = dy * az - dz * ay;
    const py = dz * ax - dx * az;
    const pz = dx * ay - dy * ax;
    const u = -(cx * px + cy * py + cz * pz) / approach;
    const v = (bx * px + by * py + bz * pz) / approach;
    if (u < -SLACK || v < -SLACK || u + v > 1 + SLACK) continue;
    limit = distance;
    nearest = { distance, vertices: [a / 3, b / 3, c / 3], shares: [1 - u - v, u, v] };
  }
  return nearest;
}
