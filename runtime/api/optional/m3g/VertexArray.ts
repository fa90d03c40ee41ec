import { charge } from '#kernel';
import { notNull } from '#api/java/lang/checks';
import { IllegalStateException, IndexOutOfBoundsException } from '#api/java/lang/exceptions';
import { DATA, Object3D, dataOf, declareClass } from './Object3D';
import { copyElements } from './arrays';
import { inRange, withLength } from './checks';
import { MAX_VERTEX_COUNT } from './limits';
import { ObjectData } from './scene/object-data';

/** A `byte[]` or a `short[]`. A plain array can stand for either. */
type Components = Int8Array | Int16Array | number[];

export class VertexArrayData extends ObjectData {
  declare owner: VertexArray;
  count = 0;
  /** The number of components of a vertex. */
  size = 0;
  componentBytes = 0;
  /** Signed integers, held as floats so that the same code reads morphed and skinned vertices. */
  values = new Float32Array(0);
  /** The least x, y and z and then the greatest, or null until they are needed. */
  knownBounds: Float32Array | null = null;

  override get isInert(): boolean {
    return true;
  }

  override get bytes(): number {
    return super.bytes + this.count * this.size * this.componentBytes;
  }

  /** The box round vertices of three components. */
  get bounds(): Float32Array {
    if (this.knownBounds !== null) return this.knownBounds;
    const { values, count } = this;
    const bounds = new Float32Array(6);
    for (let axis = 0; axis < 3; axis++) {
      let least = values[axis];
      let most = least;
      for (let at = axis; at < 3 * count; at += 3) {
        const value = values[at];
        if (value < least) least = value;
        if (value > most) most = value;
      }
      bounds[axis] = least;
      bounds[axis + 3] = most;
    }
    return (this.knownBounds = bounds);
  }
}

/** The positions, normals, colours or texture coordinates of vertices, as bytes or shorts. */
export class VertexArray extends Object3D {
  declare readonly [DATA]: VertexArrayData;

  static {
    declareClass(this);
  }

  /** `componentSize` is 1 for bytes, and 2 for shorts. */
  constructor(numVertices: number, numComponents: number, componentSize: number) {
    const data = new VertexArrayData();
    data.count = inRange(numVertices | 0, 1, MAX_VERTEX_COUNT, 'numVertices');
    data.size = inRange(numComponents | 0, 2, 4, 'numComponents');
    data.componentBytes = inRange(componentSize | 0, 1, 2, 'componentSize');
    super(data);
    data.values = new Float32Array(data.count * data.size);
  }

  set(firstVertex: number, numVertices: number, values: Components): void {
    const data = dataOf(this);
    const length = checkedLength(data, firstVertex | 0, numVertices | 0, values);
    const to = data.values;
    const unused = 32 - 8 * data.componentBytes;
    for (let i = 0, at = (firstVertex | 0) * data.size; i < length; i++)
      to[at + i] = (values[i] << unused) >> unused;
    data.knownBounds = null;
  }

  get(firstVertex: number, numVertices: number, values: Components): void {
    const data = dataOf(this);
    const length = checkedLength(data, firstVertex | 0, numVertices | 0, values);
    const start = (firstVertex | 0) * data.size;
    copyElements(data.values.subarray(start), values, length);
  }

  getVertexCount(): number {
    return dataOf(this).count;
  }

  getComponentCount(): number {
    return dataOf(this).size;
  }

  /** The bytes in a component. */
  getComponentType(): number {
    return dataOf(this).componentBytes;
  }
}

/** The number of components that are copied, which it charges for. */
function checkedLength(data: VertexArrayData, first: number, count: number, values: Components): number {
  notNull(values, 'values');
  if (!Array.isArray(values) && values.BYTES_PER_ELEMENT !== data.componentBytes)
    throw new IllegalStateException(`The array has components of ${8 * data.componentBytes} bits`);
  const length = inRange(count, 0, Infinity, 'numVertices') * data.size;
  withLength(values, length, 'values');
  if (first < 0 || first + count > data.count)
    throw new IndexOutOfBoundsException(`${count} vertices from ${first} are not among ${data.count}`);
  charge(length >> 2);
  return length;
}
