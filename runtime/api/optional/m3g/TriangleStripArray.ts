import { charge } from '#kernel';
import { notNull } from '#api/java/lang/checks';
import { IndexOutOfBoundsException } from '#api/java/lang/exceptions';
import { IndexBuffer, IndexData } from './IndexBuffer';
import { dataOf, declareClass } from './Object3D';
import type { Ints, IntsOut } from './arrays';
import { inRange, notEmpty, withLength } from './checks';
import { MAX_VERTEX_COUNT } from './limits';

/** By vertex index, its place among those that an array uses. It is scratch. */
const PLACES = new Uint16Array(MAX_VERTEX_COUNT + 1);

/** Triangle strips. In a strip, each index after the second makes a triangle with the two before it. */
export class TriangleStripArray extends IndexBuffer {
  static {
    declareClass(this);
  }

  /** `indices` is either all the indices, or the first of a run of consecutive ones. */
  constructor(indices: Ints | number, stripLengths: Ints) {
    notNull(indices, 'indices');
    const lengths = Int32Array.from(notEmpty(stripLengths, 'stripLengths'));
    const data = new IndexData();
    for (const length of lengths) data.length += inRange(length, 3, Infinity, 'The length of a strip');
    const all =
      typeof indices === 'number' ? consecutive(indices | 0, data.length) : checked(indices, data.length);
    super(data);
    charge(data.length);
    data.vertices = distinct(all);
    data.vertices.forEach((index, place) => (PLACES[index] = place));
    data.corners = new Uint16Array(3 * (data.length - 2 * lengths.length));
    let at = 0;
    let corner = 0;
    for (const length of lengths) {
      for (let i = 0; i < length - 2; i++) {
        // Every second triangle has its first two corners swapped, so that all turn the same way.
        data.corners[corner++] = PLACES[all[at + i + (i & 1)]];
        data.corners[corner++] = PLACES[all[at + i + 1 - (i & 1)]];
        data.corners[corner++] = PLACES[all[at + i + 2]];
      }
      at += length;
    }
  }

  override getIndexCount(): number {
    return dataOf(this).corners.length;
  }

  override getIndices(indices: IntsOut): void {
    const { vertices, corners } = dataOf(this);
    withLength(indices, corners.length, 'indices');
    charge(corners.length >> 2);
    for (let i = 0; i < corners.length; i++) indices[i] = vertices[corners[i]];
  }
}

function consecutive(first: number, count: number): Uint16Array {
  if (first < 0 || first + count > MAX_VERTEX_COUNT)
    throw new IndexOutOfBoundsException(
      `${count} indices from ${first} do not lie from 0 to ${MAX_VERTEX_COUNT}`,
    );
  return new Uint16Array(count).map((_, i) => first + i);
}

function checked(indices: Ints, count: number): Uint16Array {
  withLength(indices, count, 'indices');
  const all = new Uint16Array(count);
  for (let i = 0; i < count; i++) {
    const index = indices[i];
    if (index < 0 || index > MAX_VERTEX_COUNT)
      throw new IndexOutOfBoundsException(`Index ${index} is not from 0 to ${MAX_VERTEX_COUNT}`);
    all[i] = index;
  }
  return all;
}

function distinct(indices: Uint16Array): Uint16Array<ArrayBuffer> {
  return indices.toSorted().filter((index, i, sorted) => i === 0 || index !== sorted[i - 1]);
}
