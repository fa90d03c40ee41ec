import { DATA, Object3D, declareClass } from './Object3D';
import type { IntsOut } from './arrays';
import { ObjectData } from './scene/object-data';

export class IndexData extends ObjectData {
  declare owner: IndexBuffer;
  /** The indices of the vertices that it uses, in ascending order, each once. */
  vertices = new Uint16Array(0);
  /** Three for each triangle. Each is a place in `vertices`. */
  corners = new Uint16Array(0);
  /** The number of indices in its strips. */
  length = 0;

  override get isInert(): boolean {
    return true;
  }

  override get bytes(): number {
    return super.bytes + 2 * this.length;
  }
}

/** The triangles of a submesh, as indices of vertices. */
export abstract class IndexBuffer extends Object3D {
  declare readonly [DATA]: IndexData;

  static {
    declareClass(this);
  }

  /** Three for each triangle. */
  abstract getIndexCount(): number;

  /** Stores three indices for each triangle. */
  abstract getIndices(indices: IntsOut): void;
}
