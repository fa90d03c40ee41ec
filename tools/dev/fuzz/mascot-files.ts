// Writes small Mascot Capsule files, for the fuzzer and the tests.

/** A polygon has texels, two for each corner, or else a colour. */
export interface PolygonSpec {
  readonly corners: readonly number[];
  readonly texels?: readonly number[];
  readonly colour?: number;
  /** The bits of the polygon format in use. */
  readonly material?: number;
  readonly texture?: number;
  readonly pattern?: number;
}

export interface ModelSpec {
  readonly version?: number;
  /** Of the vertices, the normals and the polygons. */
  readonly formats?: readonly [number, number, number];
  readonly vertices: readonly (readonly number[])[];
  /** Unit vectors, in floating point. */
  readonly normals?: readonly (readonly number[])[];
  readonly polygons: readonly PolygonSpec[];
  readonly bones?: readonly {
    readonly count: number;
    readonly parent: number;
    readonly at?: readonly number[];
  }[];
}

export interface ActionSpec {
  readonly frames: number;
  /** For each bone, its kind of motion and then its fields. A field is a list of keyframes, or of plain values. */
  readonly bones: readonly (readonly [number, ...(readonly (number | readonly number[])[])[]])[];
  readonly patternKeys?: readonly (readonly [frame: number, mask: number])[];
}

const TRAILER_BYTES = 20;

class BitWriter {
  readonly #bytes: number[] = [];
  #position = 0;

  write(bits: number, ...values: readonly number[]): void {
    for (const value of values) {
      for (let bit = 0; bit < bits; bit++, this.#position++)
        this.#bytes[this.#position >> 3] |= ((value >> bit) & 1) << (this.#position & 7);
    }
  }

  align(): void {
    this.write(-this.#position & 7, 0);
  }

  finish(padding: number): Uint8Array {
    return Uint8Array.from([...this.#bytes, ...new Uint8Array(padding)]);
  }
}

function begin(magic: string): BitWriter {
  const out = new BitWriter();
  out.write(8, magic.charCodeAt(0), magic.charCodeAt(1));
  return out;
}

export function mbacFile(spec: ModelSpec): Uint8Array {
  const { version = 5, vertices, normals = [], bones = [{ count: vertices.length, parent: -1 }] } = spec;
  const [vertexFormat, normalFormat, polygonFormat] =
    spec.formats ?? (version < 4 ? [1, 0, 1] : [2, spec.normals ? 2 : 0, 3]);
  const polygons = spec.polygons
    .map((each) => ({ pattern: 0, texture: each.texels ? 0 : -1, material: 0, ...each }))
    .sort((a, b) => a.pattern - b.pattern || a.texture - b.texture);
  const run = (isTextured: boolean, corners: number): typeof polygons =>
    polygons.filter((each) => each.texture >= 0 === isTextured && each.corners.length === corners);
  const colours = [...new Set(polygons.flatMap(({ colour }) => colour ?? []))];
  const textureCount = 1 + Math.max(...polygons.map(({ texture }) => texture));
  const patternCount = 1 + Math.max(...polygons.map(({ pattern }) => pattern));

  const out = begin('MB');
  out.write(16, version);
  if (version > 3) out.write(8, vertexFormat, normalFormat, polygonFormat, 1);
  out.write(16, vertices.length, run(true, 3).length, run(true, 4).length, bones.length);
  if (polygonFormat === 3) {
    out.write(16, run(false, 3).length, run(false, 4).length, textureCount, patternCount, colours.length);
    for (let pattern = 0; pattern < patternCount; pattern++) {
      for (let texture = -1; texture < textureCount; texture++) {
        const own = polygons.filter((each) => each.pattern === pattern && each.texture === texture);
        out.write(16, ...[3, 4].map((count) => own.filter(({ corners }) => corners.length === count).length));
      }
    }
  }
  for (const vertex of vertices) writeVertex(out, vertex, vertexFormat);
  out.align();
  for (const normal of normals) writeNormal(out, normal, normalFormat);
  out.align();
  if (colours.length > 0)
    out.write(8, 9, 5, 8, 4, 0, ...colours.flatMap((rgb) => [rgb >> 16, rgb >> 8, rgb]));
  for (const { material, corners, colour } of [...run(false, 3), ...run(false, 4)]) {
    out.write(9, material >> 1);
    out.write(5, ...corners);
    out.write(4, colours.indexOf(colour!));
  }
  const widths = [
    [16, 16, 8],
    [7, 5, 7],
    [10, 5, 8],
  ][polygonFormat - 1];
  if (textureCount > 0) out.write(8, ...[[], widths.slice(0, 2), [...widths, 0]][polygonFormat - 1]);
  for (const { material, corners, texels } of [...run(true, 3), ...run(true, 4)])
    [[material], corners, texels!].forEach((field, index) => out.write(widths[index], ...field));
  out.align();
  for (const { count, parent, at: [x, y, z] = [0, 0, 0] } of bones)
    out.write(16, count, parent, 4096, 0, 0, x, 0, 4096, 0, y, 0, 0, 4096, z);
  return out.finish(TRAILER_BYTES);
}

/** A packed vertex is written as a block of its own, in the fewest bits that hold it. */
function writeVertex(out: BitWriter, vertex: readonly number[], format: number): void {
  if (format === 1) return out.write(16, ...vertex);
  const widths = [8, 10, 13, 16];
  const range = widths.findIndex((bits) => vertex.every((value) => Math.abs(value) < 1 << (bits - 1)));
  out.write(8, range << 6);
  out.write(widths[range], ...vertex);
}

function writeNormal(out: BitWriter, normal: readonly number[], format: number): void {
  if (format === 1) return out.write(16, ...normal.map((value) => Math.round(value * 4096)));
  const axis = normal.findIndex((value) => Math.abs(value) === 1);
  if (axis >= 0) {
    out.write(7, -64);
    out.write(3, normal[axis] > 0 ? axis : axis + 3);
  } else {
    out.write(7, Math.round(normal[0] * 64), Math.round(normal[1] * 64));
    out.write(1, Number(normal[2] < 0));
  }
}

export function mtraFile(actions: readonly ActionSpec[], version = 5): Uint8Array {
  const out = begin('MT');
  out.write(16, version, actions.length, actions[0].bones.length, ...new Uint8Array(10));
  for (const { frames, bones, patternKeys = [] } of actions) {
    out.write(16, frames);
    for (const [kind, ...fields] of bones) {
      out.write(8, kind);
      for (const field of fields)
        out.write(16, ...(typeof field[0] === 'number' ? [] : [field.length]), ...field.flat());
    }
    if (version === 5)
      out.write(16, patternKeys.length, ...patternKeys.flatMap(([frame, mask]) => [frame, mask, mask >> 16]));
  }
  return out.finish(TRAILER_BYTES);
}

/** An 8-bit BMP file, from rows of palette indices. */
export function bmpFile(rows: readonly (readonly number[])[], palette: readonly number[]): Uint8Array {
  const out = begin('BM');
  out.write(
    32,
    0,
    0,
    54 + 4 * palette.length,
    40,
    rows[0].length,
    rows.length,
    0x80001,
    0,
    0,
    0,
    0,
    palette.length,
    0,
    ...palette,
  );
  for (const row of rows.toReversed()) out.write(8, ...row, ...new Uint8Array(-row.length & 3));
  return out.finish(0);
}
