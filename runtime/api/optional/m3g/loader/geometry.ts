import { IOException } from '#api/java/io/exceptions';
import { TriangleStripArray } from '../TriangleStripArray';
import { VertexArray } from '../VertexArray';
import { VertexBuffer } from '../VertexBuffer';
import type { ObjectReader } from './object-reader';

const EXPLICIT = 128;
/** By the low bits of the encoding, the bytes of an index. */
const INDEX_BYTES = [4, 1, 2];

export function readTriangleStrips(data: ObjectReader): TriangleStripArray {
  const apply = data.object3D();
  const encoding = data.byte();
  const size = INDEX_BYTES[encoding & ~EXPLICIT];
  if (size === undefined) throw new IOException(`Index encoding ${encoding} is unknown`);
  const indices = encoding < EXPLICIT ? data.unsigned(size) : integers(data, size);
  return apply(new TriangleStripArray(indices, integers(data, 4)));
}

function integers(data: ObjectReader, size: number): Int32Array {
  const count = data.uint32();
  data.require(count * size);
  return new Int32Array(count).map(() => data.unsigned(size));
}

export function readVertexArray(data: ObjectReader): VertexArray {
  const apply = data.object3D();
  const [componentBytes, size, encoding] = data.bytes(3);
  const count = data.uint16();
  if (encoding > 1) throw new IOException(`Vertex encoding ${encoding} is unknown`);
  const array = apply(new VertexArray(count, size, componentBytes));
  const values = new (componentBytes === 1 ? Int8Array : Int16Array)(count * size);
  for (let i = 0; i < values.length; i++)
    values[i] = data.unsigned(componentBytes) + (encoding === 1 && i >= size ? values[i - size] : 0);
  array.set(0, count, values);
  return array;
}

export function readVertexBuffer(data: ObjectReader): VertexBuffer {
  const buffer = data.object3D()(new VertexBuffer());
  buffer.setDefaultColor(data.rgba());
  buffer.setPositions(...scaledArray(data));
  buffer.setNormals(data.optional(VertexArray));
  buffer.setColors(data.optional(VertexArray));
  for (let unit = 0, count = data.uint32(); unit < count; unit++)
    buffer.setTexCoords(unit, ...scaledArray(data));
  return buffer;
}

function scaledArray(data: ObjectReader): [VertexArray | null, scale: number, bias: number[]] {
  const array = data.optional(VertexArray);
  const bias = data.vector();
  return [array, data.float(), bias];
}
