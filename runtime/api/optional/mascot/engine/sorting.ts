// There is no depth buffer: whole polygons are sorted, and painted from the back. The arrays here are scratch.
import type { Rasteriser } from '#gfx3d/rasteriser';
import { Field, STRIDE, VERTICES as V } from '#gfx3d/vertices';
import { Material, POLYGON, Slot } from './polygon';
import { MOST_POLYGONS, QUEUED, type Queue, Queued } from './queue';

const { floor, max, min } = Math;

/** Which of a polygon's two triangles face the camera and may cover a pixel. */
export const enum Half {
  First = 1,
  Second = 2,
}

/** For each visible polygon, in the order of the queue: its batch, its offset there, and its halves that show. */
export const BATCH_OF = new Int32Array(MOST_POLYGONS);
export const OFFSET_OF = new Int32Array(MOST_POLYGONS);
export const HALVES_OF = new Uint8Array(MOST_POLYGONS);

/** The engine's depths are 16 bits. Deeper ones are told apart too, up to this. */
const DEPTH_LIMIT = 1 << 22;
const ON_TOP = 4 * DEPTH_LIMIT;
const RADIX_BITS = 8;
const RADIX = 1 << RADIX_BITS;

const keys = new Int32Array(MOST_POLYGONS);
const orders = [new Int32Array(MOST_POLYGONS), new Int32Array(MOST_POLYGONS)];
const starts = new Int32Array(RADIX);

/** Hands the queue's vertices to the rasteriser, and gives the numbers of the visible polygons, farthest first. */
export function sortVisible(rasteriser: Rasteriser, queue: Queue): Int32Array {
  projectVertices(rasteriser, queue);
  let count = 0;
  for (let index = 0; index < queue.batches.length; index++)
    count = listVisible(rasteriser, queue, index, count);
  return sortedByKey(count);
}

function projectVertices(rasteriser: Rasteriser, { vertices, vertexCount }: Queue): void {
  for (let at = 0, vertex = 0; at < vertexCount * QUEUED; at += QUEUED, vertex += STRIDE) {
    V[vertex + Field.X] = vertices[at + Queued.X];
    V[vertex + Field.Y] = vertices[at + Queued.Y];
    V[vertex + Field.Z] = vertices[at + Queued.Z];
    V[vertex + Field.W] = vertices[at + Queued.W];
    V[vertex + Field.Alpha] = 255;
    V[vertex + Field.Light] = vertices[at + Queued.Light];
    V[vertex + Field.U1] = vertices[at + Queued.SphereU];
    V[vertex + Field.V1] = vertices[at + Queued.SphereV];
    rasteriser.project(vertex);
  }
}

/** Adds a batch's visible polygons to the `listed` ones, and gives their new number. */
function listVisible(
  rasteriser: Rasteriser,
  { batches, vertices }: Queue,
  batch: number,
  listed: number,
): number {
  const { polygons, start, end, firstVertex, isOnTop } = batches[batch];
  let count = listed;
  for (let at = start; at < end; at += POLYGON) {
    const material = polygons[at + Slot.Material];
    const corners = polygons[at + Slot.CornerCount];
    let halves: number = Half.First;
    if (corners > 2) {
      const a = (firstVertex + polygons[at + Slot.Corners]) * STRIDE;
      const b = (firstVertex + polygons[at + Slot.Corners + 1]) * STRIDE;
      const c = (firstVertex + polygons[at + Slot.Corners + 2]) * STRIDE;
      halves = shows(rasteriser.winding(a, b, c), material) ? Half.First : 0;
      const d = (firstVertex + polygons[at + Slot.Corners + 3]) * STRIDE;
      if (corners === 4 && shows(rasteriser.winding(c, b, d), material)) halves |= Half.Second;
      if (halves === 0) continue;
    }
    const depth = depthOf(polygons, at, vertices, firstVertex);
    keys[count] = DEPTH_LIMIT - floor(max(-DEPTH_LIMIT, min(DEPTH_LIMIT, depth))) + (isOnTop ? ON_TOP : 0);
    BATCH_OF[count] = batch;
    OFFSET_OF[count] = at;
    HALVES_OF[count++] = halves;
  }
  return count;
}

/** A front face has its corners clockwise on the screen. */
function shows(winding: number, material: number): boolean {
  return winding > 0 || (winding < 0 && (material & Material.DoubleSided) !== 0);
}

function depthOf(polygons: Int32Array, at: number, vertices: Float64Array, firstVertex: number): number {
  const material = polygons[at + Slot.Material];
  const corners = polygons[at + Slot.CornerCount];
  let result = vertices[(firstVertex + polygons[at + Slot.Corners]) * QUEUED + Queued.Depth];
  for (let corner = 1; corner < corners; corner++) {
    const depth = vertices[(firstVertex + polygons[at + Slot.Corners + corner]) * QUEUED + Queued.Depth];
    if (material & Material.SortNearest) result = min(result, depth);
    else if (material & Material.SortFarthest) result = max(result, depth);
    else result += depth;
  }
  return material & (Material.SortNearest | Material.SortFarthest) ? result : result / corners;
}

/** A radix sort. It is stable, so of two polygons at one depth the later is painted over the earlier. */
function sortedByKey(count: number): Int32Array {
  let [from, to] = orders;
  let least = keys[0];
  let most = least;
  for (let i = 0; i < count; i++) {
    from[i] = i;
    least = min(least, keys[i]);
    most = max(most, keys[i]);
  }
  for (let shift = 0; shift < 32 && (most - least) >> shift !== 0; shift += RADIX_BITS) {
    starts.fill(0);
    for (let i = 0; i < count; i++) starts[((keys[i] - least) >> shift) & (RADIX - 1)]++;
    for (let digit = 0, sum = 0; digit < RADIX; digit++)
      starts[digit] = (sum += starts[digit]) - starts[digit];
    for (let i = 0; i < count; i++) to[starts[((keys[from[i]] - least) >> shift) & (RADIX - 1)]++] = from[i];
    [from, to] = [to, from];
  }
  return from.subarray(0, count);
}
