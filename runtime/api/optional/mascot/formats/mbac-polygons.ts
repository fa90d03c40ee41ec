import { Material, POLYGON, Slot, WHITE } from '../engine/polygon';
import { type BitReader, check } from './bit-reader';

/** A number of triangles, and one of quadrilaterals. */
export type Shapes = readonly [triangles: number, quadrilaterals: number];

export interface PolygonHeader {
  readonly format: number;
  readonly vertexCount: number;
  readonly colourCount: number;
  readonly coloured: Shapes;
  readonly textured: Shapes;
}

/** How one kind of polygon is stored: a material, a vertex for each corner, and then its texels or its colour. */
interface Encoding {
  readonly materialBits: number;
  readonly vertexBits: number;
  material(stored: number): number;
  readSurface(polygons: Int32Array, at: number, corners: number): void;
}

/** The bits of a material in the first format. */
const OLD_COLOUR_KEY = 2;
const OLD_DOUBLE_SIDED = 4;
const WIDEST_FIELD = 24;

/** Reads the coloured polygons and then the textured ones, with no gap between them. */
export function readPolygons(reader: BitReader, header: PolygonHeader): Int32Array {
  const { coloured, textured, vertexCount } = header;
  const count = coloured[0] + coloured[1] + textured[0] + textured[1];
  reader.expect(3 * count);
  const polygons = new Int32Array(count * POLYGON);
  let at = 0;
  for (const [shapes, readEncoding] of [
    [coloured, colouredEncoding],
    [textured, texturedEncoding],
  ] as const) {
    if (shapes[0] + shapes[1] === 0) continue;
    const encoding = readEncoding(reader, header);
    for (let index = 0; index < shapes[0] + shapes[1]; index++, at += POLYGON) {
      const corners = index < shapes[0] ? 3 : 4;
      polygons[at + Slot.Material] = encoding.material(reader.unsigned(encoding.materialBits));
      polygons[at + Slot.CornerCount] = corners;
      for (let corner = 0; corner < corners; corner++) {
        const vertex = (polygons[at + Slot.Corners + corner] = reader.unsigned(encoding.vertexBits));
        check(vertex < vertexCount, 'a polygon has a vertex that the model lacks');
      }
      encoding.readSurface(polygons, at, corners);
    }
  }
  reader.align();
  return polygons;
}

function readWidth(reader: BitReader): number {
  const bits = reader.unsigned(8);
  check(bits <= WIDEST_FIELD, 'its polygons have a field that is too wide');
  return bits;
}

function colouredEncoding(reader: BitReader, { colourCount }: PolygonHeader): Encoding {
  const [materialBits, vertexBits, channelBits, indexBits] = Array.from({ length: 4 }, () =>
    readWidth(reader),
  );
  reader.skip(8);
  const channel = (): number => ((reader.unsigned(channelBits) * 255) / ((1 << channelBits) - 1)) | 0;
  const colours = Array.from({ length: colourCount }, () => (channel() << 16) | (channel() << 8) | channel());
  return {
    materialBits,
    vertexBits,
    // The bit of the colour key is not stored.
    material: (stored) => stored << 1,
    readSurface(polygons, at) {
      const index = reader.unsigned(indexBits);
      check(index < colourCount, 'a polygon has a colour that the model lacks');
      polygons[at + Slot.Colour] = colours[index];
    },
  };
}

function texturedEncoding(reader: BitReader, { format }: PolygonHeader): Encoding {
  const materialBits = format === 1 ? 16 : readWidth(reader);
  const vertexBits = format === 1 ? 16 : readWidth(reader);
  const texelBits = format === 1 ? 8 : format === 2 ? 7 : readWidth(reader);
  if (format === 3) reader.skip(8);
  return {
    materialBits,
    vertexBits,
    material: (stored) =>
      format > 1
        ? stored
        : (stored & OLD_COLOUR_KEY ? Material.ColourKey : 0) |
          (stored & OLD_DOUBLE_SIDED ? Material.DoubleSided : 0),
    readSurface(polygons, at, corners) {
      polygons[at + Slot.Colour] = WHITE;
      for (let i = 0; i < 2 * corners; i++) polygons[at + Slot.Texels + i] = reader.unsigned(texelBits);
    },
  };
}
