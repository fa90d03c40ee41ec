// MBAC, the binary form of a model. docs/internals/mascot-formats.md describes it.
import { ONE } from '../engine/fixed';
import { MATRIX, fromFixed } from '../engine/matrix';
import type { Bone, Group, Model } from '../engine/model';
import { POLYGON } from '../engine/polygon';
import { MOST_POLYGONS } from '../engine/queue';
import { BitReader, check } from './bit-reader';
import { type Shapes, readPolygons } from './mbac-polygons';

const { max, round, sqrt } = Math;

/** The engine's limits. */
const MOST_VERTICES = 21845;
const MOST_TEXTURES = 16;
const MOST_PATTERNS = 33;
const MOST_COLOURS = 256;

/** The bits of a coordinate in a block of packed vertices, by the block's range. */
const COORDINATE_BITS = [8, 10, 13, 16];
/** A packed normal has 7 bits for each of x and y. This x says that it lies along an axis instead. */
const ALONG_AXIS = -64;
const NORMAL_STEP = ONE / 64;

export function readMbac(bytes: Uint8Array): Model {
  const reader = new BitReader(bytes);
  const version = reader.version('MB', 'MBAC', 2, 5);
  const byte = (): number => reader.unsigned(8);
  const short = (): number => reader.unsigned(16);
  const [vertexFormat, normalFormat, polygonFormat, boneFormat] =
    version > 3 ? [byte(), byte(), byte(), byte()] : [1, 0, 1, 1];
  check(
    vertexFormat >= 1 &&
      vertexFormat <= 2 &&
      normalFormat <= 2 &&
      polygonFormat >= 1 &&
      polygonFormat <= 3 &&
      boneFormat === 1,
    'it has an unknown encoding',
  );
  const vertexCount = short();
  const textured: Shapes = [short(), short()];
  const boneCount = short();
  const isFull = polygonFormat === 3;
  const coloured: Shapes = isFull ? [short(), short()] : [0, 0];
  const [textureCount, patternCount, colourCount] = isFull ? [short(), short(), short()] : [1, 1, 0];
  const limit = (count: number, most: number, things: string): void =>
    check(count <= most, `it has ${count} ${things}, and the limit is ${most}`);
  limit(vertexCount, MOST_VERTICES, 'vertices');
  limit(coloured[0] + coloured[1] + textured[0] + textured[1], MOST_POLYGONS, 'polygons');
  limit(textureCount, MOST_TEXTURES, 'textures');
  limit(patternCount, MOST_PATTERNS, 'patterns');
  limit(colourCount, MOST_COLOURS, 'colours');

  const whole = [...coloured, ...textured];
  // Only the last polygon format needs the table of patterns, but a version 5 file may have one with any.
  const hasTable =
    version === 5 && (isFull || whole.every((count, index) => reader.peek(16, 16 * index) === count));
  const table = hasTable ? Array.from({ length: patternCount * (1 + textureCount) * 2 }, short) : whole;
  const groups = groupsOf(table, hasTable ? textureCount : 1, whole);
  const positions =
    vertexFormat === 1
      ? Int32Array.from(reader.shorts(3 * vertexCount))
      : readPackedVertices(reader, vertexCount);
  const normals =
    normalFormat === 0
      ? null
      : (normalFormat === 1 ? readPlainNormals : readPackedNormals)(reader, vertexCount);
  const polygons = readPolygons(reader, {
    format: polygonFormat,
    vertexCount,
    colourCount,
    coloured,
    textured,
  });
  return {
    positions,
    normals,
    polygons,
    groups,
    patternCount,
    bones: readBones(reader, boneCount, vertexCount),
  };
}

/**
 * For each pattern, the table counts the coloured triangles and quadrilaterals, and then those of each texture.
 * The polygons come in four runs, whose lengths are `runs`: coloured triangles and quadrilaterals, then textured ones.
 */
function groupsOf(table: readonly number[], textureCount: number, runs: readonly number[]): Group[] {
  let total = 0;
  const ends = runs.map((count) => (total += count));
  const next = [0, ...ends];
  const groups = table.map((count, index): Group => {
    const slot = (index >> 1) % (1 + textureCount);
    const run = (slot === 0 ? 0 : 2) + (index & 1);
    const start = next[run];
    check((next[run] += count) <= ends[run], 'its patterns have more polygons than it does');
    const pattern = Math.floor((index >> 1) / (1 + textureCount));
    return {
      pattern,
      texture: slot === 0 ? null : slot - 1,
      start: start * POLYGON,
      end: next[run] * POLYGON,
    };
  });
  return groups.filter(({ start, end }) => end > start);
}

function readPackedVertices(reader: BitReader, count: number): Int32Array {
  const positions = new Int32Array(3 * count);
  for (let at = 0; at < positions.length;) {
    const end = at + 3 * (reader.unsigned(6) + 1);
    const bits = COORDINATE_BITS[reader.unsigned(2)];
    check(end <= positions.length, 'it has more vertices than it says');
    while (at < end) positions[at++] = reader.signed(bits);
  }
  reader.align();
  return positions;
}

function readPlainNormals(reader: BitReader, count: number): Int32Array {
  const normals = Int32Array.from(reader.shorts(3 * count));
  for (let at = 0; at < normals.length; at += 3) {
    const [x, y, z] = normals.subarray(at, at + 3);
    const length = sqrt(x * x + y * y + z * z) || 1;
    for (let i = at; i < at + 3; i++) normals[i] = round((normals[i] * ONE) / length);
  }
  return normals;
}

function readPackedNormals(reader: BitReader, count: number): Int32Array {
  const normals = new Int32Array(3 * count);
  for (let at = 0; at < normals.length; at += 3) {
    const first = reader.signed(7);
    if (first === ALONG_AXIS) {
      const direction = reader.unsigned(3);
      check(direction < 6, 'a normal has no direction');
      normals[at + (direction % 3)] = direction < 3 ? ONE : -ONE;
    } else {
      const x = (normals[at] = first * NORMAL_STEP);
      const y = (normals[at + 1] = reader.signed(7) * NORMAL_STEP);
      normals[at + 2] = round(sqrt(max(0, ONE * ONE - x * x - y * y))) * (reader.unsigned(1) ? -1 : 1);
    }
  }
  reader.align();
  return normals;
}

function readBones(reader: BitReader, count: number, vertexCount: number): Bone[] {
  const bones = Array.from({ length: count }, (_, index) => {
    const bone = {
      vertexCount: reader.unsigned(16),
      parent: reader.signed(16),
      rest: fromFixed(reader.shorts(MATRIX)),
    };
    check(bone.parent >= -1 && bone.parent < index, 'a bone comes before its parent');
    return bone;
  });
  check(
    bones.reduce((sum, bone) => sum + bone.vertexCount, 0) === vertexCount,
    'its bones do not hold its vertices',
  );
  return bones;
}
