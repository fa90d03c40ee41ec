// Points, lines, triangles, quadrilaterals and point sprites, from `renderPrimitives` or a command list.
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Texture } from '#gfx3d/texture';
import type { Engine } from './engine';
import { SPRITE_PARAMETERS, placeSprites } from './point-sprites';
import { Material, POLYGON, Slot, WHITE } from './polygon';

export const MOST_PRIMITIVES = 255;

export type Ints = Int32Array | readonly number[];

/** The four arrays of a primitive command, or something about each. */
export interface Arrays<T> {
  readonly positions: T;
  readonly normals: T;
  /** Texel coordinates, or the parameters of point sprites. */
  readonly texture: T;
  readonly colours: T;
}

/** The fields of a primitive command. Its top byte is the kind, which for all but sprites is the number of corners. */
const enum Bits {
  Lit = 1,
  Shiny = 2,
  ColourKey = 0x10,
  Blending = 0x60,
  Normals = 0x300,
  NormalPerFace = 0x200,
  Colours = 0xc00,
  ColourPerCommand = 0x400,
  ColourPerFace = 0x800,
  Texture = 0x3000,
  SpritePerCommand = 0x1000,
}
const POINT_SPRITES = 5;

/** A command lists a quadrilateral's corners round its edge, and a polygon holds them as a strip. */
const STRIP_ORDER = [0, 1, 3, 2];

/** How many ints a command takes from each array. */
export function lengthsOf(command: number, count: number): Arrays<number> {
  const kind = command >>> 24;
  const normals: Bits = command & Bits.Normals;
  const colours: Bits = command & Bits.Colours;
  const texture: Bits = command & Bits.Texture;
  if (
    kind < 1 ||
    kind > POINT_SPRITES ||
    (normals && normals < Bits.NormalPerFace) ||
    colours === Bits.Colours
  )
    throw new IllegalArgumentException(`0x${(command >>> 0).toString(16)} is not a command`);
  const isSprite = kind === POINT_SPRITES;
  const vertices = isSprite ? count : count * kind;
  const parameters = SPRITE_PARAMETERS * (texture === Bits.SpritePerCommand ? 1 : count);
  return {
    positions: 3 * vertices,
    normals: 3 * (normals === Bits.Normals ? vertices : normals ? count : 0),
    texture: isSprite ? (texture ? parameters : 0) : texture === Bits.Texture ? 2 * vertices : 0,
    colours: colours === Bits.ColourPerFace ? count : colours ? 1 : 0,
  };
}

function checkLength(array: Ints, length: number, name: string): void {
  if (array.length < length)
    throw new IllegalArgumentException(
      `The command takes ${length} ints of ${name}, and has ${array.length}`,
    );
}

/** Queues primitives. Those that have neither a colour nor a texture are left out. */
export function addPrimitives(
  engine: Engine,
  texture: Texture | null,
  command: number,
  count: number,
  data: Arrays<Ints>,
): void {
  const lengths = lengthsOf(command, count);
  const kind = command >>> 24;
  const isPolygon = kind === 3 || kind === 4;
  const isTextured = kind > 2 && lengths.texture > 0;
  const isLit = isPolygon && engine.shading.isLit && lengths.normals > 0 && (command & Bits.Lit) !== 0;
  // Only what is read must be there: games pass stubs for arrays that their flags name and nothing uses.
  checkLength(data.positions, lengths.positions, 'vertices');
  if (isLit) checkLength(data.normals, lengths.normals, 'normals');
  if (isTextured) checkLength(data.texture, lengths.texture, 'texture coordinates');
  else checkLength(data.colours, lengths.colours, 'colours');
  engine.charge('Graphics3D.renderPrimitives', lengths.positions / 3);
  if (isTextured ? texture === null : lengths.colours === 0 || kind === POINT_SPRITES) return;

  const { camera, shading, queue } = engine;
  const isSprite = kind === POINT_SPRITES;
  const corners = isSprite ? 4 : kind;
  const firstVertex = queue.addVertices(count * corners);
  const start = queue.addPolygons(count);
  const { polygons, vertices } = queue;
  const end = start + count * POLYGON;
  const material = materialOf(command);
  for (let at = start, face = 0; at < end; at += POLYGON, face++) {
    polygons[at + Slot.Material] = material;
    polygons[at + Slot.Colour] = isTextured ? WHITE : data.colours[lengths.colours === 1 ? 0 : face];
    polygons[at + Slot.CornerCount] = corners;
    for (let corner = 0; corner < corners; corner++) {
      const vertex = face * corners + (kind === 4 ? STRIP_ORDER[corner] : corner);
      polygons[at + Slot.Corners + corner] = vertex;
      if (!isTextured || isSprite) continue;
      polygons[at + Slot.Texels + 2 * corner] = data.texture[2 * vertex];
      polygons[at + Slot.Texels + 2 * corner + 1] = data.texture[2 * vertex + 1];
    }
  }
  const batch = {
    polygons,
    start,
    end,
    firstVertex,
    texture: isTextured ? texture : null,
    style: shading.style(isLit),
    isOnTop: !isPolygon,
  };
  if (isSprite)
    placeSprites(camera, vertices, batch, data.positions, data.texture, lengths.texture > SPRITE_PARAMETERS);
  else camera.place(camera.matrix, data.positions, 0, count * corners, vertices, firstVertex);
  if (isLit) {
    const repeats = lengths.positions / lengths.normals;
    shading.shade(camera.matrix, data.normals, 0, lengths.normals / 3, repeats, vertices, firstVertex);
  }
  queue.addBatch(batch);
}

/** Primitives have no back. */
function materialOf(command: number): number {
  return (
    Material.DoubleSided |
    (command & Bits.Lit ? Material.Lit : 0) |
    (command & Bits.Shiny ? Material.Shiny : 0) |
    (command & Bits.ColourKey ? Material.ColourKey : 0) |
    ((command & Bits.Blending) >> 4)
  );
}
