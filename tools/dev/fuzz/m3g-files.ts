// Writes M3G files, for the fuzzer and the tests. An object is its type and then its fields, as lists of bytes.
import { zlibSync } from 'fflate';
import { M3G_IDENTIFIER, adler32 } from '#api/optional/m3g/loader/sections';

export type Bytes = readonly number[];

function bytesOf(values: ArrayBufferView): Bytes {
  return [...new Uint8Array(values.buffer)];
}

export const int16 = (...values: number[]): Bytes => bytesOf(Int16Array.from(values));
export const int32 = (...values: number[]): Bytes => bytesOf(Int32Array.from(values));
export const float = (...values: number[]): Bytes => bytesOf(Float32Array.from(values));
/** A count and then the integers, such as the indices of objects. */
export const list = (...values: number[]): Bytes => int32(values.length, ...values);

export function object(type: number, ...fields: Bytes[]): Bytes {
  const data = fields.flat();
  return [type, ...int32(data.length), ...data];
}

/** The fields of Object3D. */
export function base(userID = 0, ...tracks: number[]): Bytes {
  return [...int32(userID), ...list(...tracks), ...int32(0)];
}

/** The fields of a Node that is enabled, opaque and not aligned. */
export function node(start = base(), [x, y, z]: Bytes = [0, 0, 0]): Bytes {
  return [...start, 1, ...float(x, y, z, 1, 1, 1, 0, 0, 0, 1), 0, 1, 1, 255, ...int32(-1), 0];
}

export function section(objects: Bytes, isCompressed = false): Bytes {
  const stored = isCompressed ? [...zlibSync(Uint8Array.from(objects))] : objects;
  const head = [+isCompressed, ...int32(stored.length + 13, objects.length), ...stored];
  return [...head, ...int32(adler32(Uint8Array.from(head)))];
}

/** The header is object 1, and the references and then the sections' objects follow it. */
export function m3gFile(
  sections: readonly Bytes[],
  references: readonly string[] = [],
  version = [1, 0],
): Uint8Array {
  const external = references.flatMap((uri) => object(255, [...Buffer.from(uri), 0]));
  const body = [...(external.length > 0 ? section(external) : []), ...sections.flat()];
  const start = (size: number): Bytes => [
    ...M3G_IDENTIFIER,
    ...section(object(0, version, [+(external.length > 0)], int32(size, size), [0])),
  ];
  return Uint8Array.from([...start(start(0).length + body.length), ...body]);
}

const TEXELS = Array.from({ length: 8 * 8 * 4 }, (_, i) => (i * 73 + (i >> 5) * 41) & 255);
const QUATERNIONS = [
  [0, 0, 0, 0, 1],
  [400, 0.5, 0.2, 0, 0.8],
  [700, 0, 0.3, 0.6, 0.7],
].flatMap(([time, ...value]) => [...int32(time), ...float(...value)]);

/** A world with an object of every type. Each has its index for its user ID. */
export const EVERY_TYPE: Bytes = [
  object(10, base(2), [100, 0], int32(8, 8), int32(0, TEXELS.length), TEXELS),
  object(10, base(3), [99, 0], int32(2, 2), int32(6), [20, 40, 90, 60, 90, 160], int32(4), [0, 1, 1, 0]),
  object(17, base(4), [0, 0], int32(2), [1, 2, 3, 227, 241, 240, 209, 209]),
  object(6, base(5), [1, 1, 1, 1, 64, 10], float(-1, -2)),
  object(7, base(6), [200, 210, 220, 80], float(0.05)),
  object(8, base(7), [162, 165, 168, 1, 1, 1]),
  object(13, base(8), [50, 50, 50, 250, 240, 230, 255, 10, 0, 0, 90, 90, 90], float(12.5), [0]),
  object(3, base(9), [255], int32(5, 6, 7, 8), list(4)),
  object(20, base(10), [2, 3, 1], int16(4, -100, 100, 0, 0, -200, 0, 200, 200, 0, 0, -200, 0)),
  object(20, base(11), [1, 3, 0], int16(4), [0, 0, 127, 0, 40, 127, 40, 0, 127, 0, 0, 127]),
  object(20, base(12), [1, 2, 0], int16(4), [0, 0, 0, 3, 3, 0, 3, 3]),
  object(
    21,
    base(13),
    [255, 255, 255, 255],
    int32(10),
    float(0, 0, 0, 0.01),
    int32(11, 0, 1, 12),
    float(0, 0, 0, 1),
  ),
  object(11, base(14), [129], int32(4), [0, 1, 2, 3], list(4)),
  object(1, base(15), float(1, 1), int32(0, 0), float(0), int32(0)),
  object(19, base(16), [179, 193, 0], int32(1000, 0, 2, 4, 3), QUATERNIONS),
  object(2, base(17), int32(16, 15, 268)),
  object(19, base(18), [178, 193, 1], int32(1000, 0, 1, 1, 2), float(0, 1), int32(0), [0], int32(500), [255]),
  object(2, base(19), int32(18, 15, 266)),
  object(14, node(base(20, 17), [-1, 1, 0]), int32(13, 1, 14, 9)),
  object(21, base(21), [255, 255, 255, 255], int32(0), float(0, 0, 0, 1), int32(11, 0, 0)),
  object(15, node(base(22, 19), [1, 1, -1]), int32(13, 1, 14, 9, 1, 21), float(0.5)),
  object(9, node(base(23, 17)), list()),
  object(9, node(base(24)), list(23)),
  object(16, node(base(25), [0, -1, 0]), int32(13, 1, 14, 9, 24, 1, 23, 0, 2, 3)),
  object(18, node(base(26), [1.5, -1.5, 1]), int32(2, 9), [1], int32(0, 0, -8, 8)),
  object(12, node(base(27), [0, 0, 4]), float(1, 0.1, 0), [255, 250, 240, 131], float(1.5, 40, 2.5)),
  object(5, node(base(28), [0, 0, 5]), [50], float(60, 1, 0.5, 20)),
  object(4, base(29), [1, 2, 3, 255], int32(3), [33, 32], int32(-1, -1, 5, 4), [1, 1]),
  object(22, node(base(30)), list(20, 22, 25, 26, 27, 28), int32(28, 29)),
].flat();
