import { charge } from '#kernel';
import { IOException } from '#api/java/io/exceptions';
import { OutOfMemoryError, RuntimeException } from '#api/java/lang/exceptions';
import { type Object3D, dataOf } from '../Object3D';
import { readController, readSequence, readTrack } from './animations';
import { type Budget, MOST_NESTING, checkLimit } from './budget';
import * as components from './components';
import { readTriangleStrips, readVertexArray, readVertexBuffer } from './geometry';
import * as nodes from './nodes';
import { ObjectReader, ObjectTable } from './object-reader';
import type { Chunk } from './sections';

const CYCLES_PER_OBJECT = 500;
const CYCLES_PER_BYTE = 2;

/** By object type. */
const READERS: Readonly<Record<number, (data: ObjectReader) => Object3D>> = {
  1: readController,
  2: readTrack,
  3: components.readAppearance,
  4: components.readBackground,
  5: nodes.readCamera,
  6: components.readCompositingMode,
  7: components.readFog,
  8: components.readPolygonMode,
  9: nodes.readGroup,
  10: components.readImage,
  11: readTriangleStrips,
  12: nodes.readLight,
  13: components.readMaterial,
  14: nodes.readMesh,
  15: nodes.readMorphingMesh,
  16: nodes.readSkinnedMesh,
  17: components.readTexture,
  18: nodes.readSprite,
  19: readSequence,
  20: readVertexArray,
  21: readVertexBuffer,
  22: nodes.readWorld,
};

/** Makes a file's objects, and gives those that no other refers to. `external` has what its references loaded. */
export function readObjects(
  chunks: readonly Chunk[],
  external: readonly Object3D[],
  budget: Budget,
): Object3D[] {
  const table = new ObjectTable();
  table.objects.push(...external);
  for (const { type, data } of chunks) {
    const read = READERS[type];
    if (read === undefined) throw new IOException(`Object ${table.objects.length} cannot be of type ${type}`);
    const reader = new ObjectReader(data, table, budget);
    const object = asLoadingError(`Object ${table.objects.length}`, () => read(reader));
    if (reader.remaining > 0) throw new IOException(`Object ${table.objects.length} has bytes left over`);
    const made = dataOf(object);
    const nesting = 1 + made.parts().reduce((most, part) => Math.max(most, budget.nesting.get(part)!), 0);
    checkLimit(nesting, MOST_NESTING, 'levels of nodes');
    budget.nesting.set(made, nesting);
    budget.hold(made.bytes + 4 * made.tracks.length);
    charge(CYCLES_PER_OBJECT + CYCLES_PER_BYTE * data.length);
    table.objects.push(object);
  }
  return table.roots;
}

/** Objects are made through the API, and whatever it refuses is an error in the file. */
export function asLoadingError<T>(subject: string, make: () => T): T {
  try {
    return make();
  } catch (error) {
    if (
      error instanceof RuntimeException ||
      error instanceof IOException ||
      error instanceof OutOfMemoryError
    )
      throw new IOException(`${subject}: ${error.getMessage()}`);
    throw error;
  }
}
