import { RuntimeException } from '#api/java/lang/exceptions';
import type { Texture } from '#gfx3d/texture';
import { MAX_VERTICES } from '#gfx3d/vertices';
import { POLYGON } from './polygon';

const { max } = Math;

/** The fields of a queued vertex. */
export const enum Queued {
  /** The position, as the rasteriser takes it. */
  X,
  Y,
  Z,
  W,
  /** The distance ahead of the camera. */
  Depth,
  /** From 0 to 255. Only the vertices of lit polygons have these three. */
  Light,
  SphereU,
  SphereV,
}

export const QUEUED = 8;
export const MOST_POLYGONS = 65536;
const HEAP_BYTES_PER_ENTRY = 2;

/** The effects that were in force when polygons were queued. */
export interface Style {
  /** Clears the bits of a material that are switched off. */
  readonly materialMask: number;
  readonly sphereMap: Texture | null;
  readonly toon: { readonly threshold: number; readonly high: number; readonly low: number } | null;
}

/** The polygons between two offsets of an array, which is a model's own or part of the queue's. */
export interface Batch {
  readonly polygons: Int32Array;
  readonly start: number;
  readonly end: number;
  /** The queued vertex that its polygons number 0. */
  readonly firstVertex: number;
  readonly texture: Texture | null;
  readonly style: Style;
  /** Points, lines and point sprites are drawn over all polygons. */
  readonly isOnTop: boolean;
}

/** What has been transformed and lit, and waits to be sorted and painted. */
export class Queue {
  vertices = new Float64Array(0);
  vertexCount = 0;
  /** Room for the polygons of primitives. */
  polygons = new Int32Array(0);
  readonly batches: Batch[] = [];
  #polygonsEnd = 0;
  #polygonCount = 0;

  /** The least that a handset would need for the room that it has. */
  get heapBytes(): number {
    return (this.vertices.length / QUEUED + this.polygons.length / POLYGON) * HEAP_BYTES_PER_ENTRY;
  }

  /** Makes room in `vertices`, and gives the number of the first. */
  addVertices(count: number): number {
    const first = this.vertexCount;
    if (first + count > MAX_VERTICES) throw overflow(MAX_VERTICES, 'vertices');
    this.vertexCount += count;
    if (this.vertexCount * QUEUED > this.vertices.length) {
      const larger = new Float64Array(2 * this.vertexCount * QUEUED);
      larger.set(this.vertices);
      this.vertices = larger;
    }
    return first;
  }

  /** Makes room in `polygons`, and gives its offset. Earlier batches keep the array that they were written to. */
  addPolygons(count: number): number {
    if (this.#polygonsEnd + count * POLYGON > this.polygons.length) {
      this.polygons = new Int32Array(2 * max(this.polygons.length, count * POLYGON));
      this.#polygonsEnd = 0;
    }
    this.#polygonsEnd += count * POLYGON;
    return this.#polygonsEnd - count * POLYGON;
  }

  addBatch(batch: Batch): void {
    const count = this.#polygonCount + (batch.end - batch.start) / POLYGON;
    if (count > MOST_POLYGONS) throw overflow(MOST_POLYGONS, 'polygons');
    this.#polygonCount = count;
    if (batch.end > batch.start) this.batches.push(batch);
  }

  clear(): void {
    this.vertexCount = this.#polygonsEnd = this.#polygonCount = this.batches.length = 0;
  }
}

function overflow(limit: number, things: string): Error {
  return new RuntimeException(`More than ${limit} ${things} wait for a flush`);
}
