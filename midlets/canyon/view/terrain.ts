// The canyon is cut into stretches, each a mesh of rock and one of water, with its near end at z = 0.
import { type Appearance, Group, Mesh, TriangleStripArray, VertexBuffer } from 'softkey/m3g';
import { LAP, riverAt } from '../rules/course';
import { MeshBuilder, STEPS_A_METRE, type Vertex, loop, noise, vertexArray } from './mesh-builder';

const ROW = 8;
const ROWS_A_STRETCH = 3;
export const STRETCH = ROW * ROWS_A_STRETCH;
export const STRETCHES = LAP / STRETCH;

/** A bank from the water outwards: each vertex's offset, height and roughness, and the colour beyond it. */
const BANK = [
  { offset: 6.6, height: -0.3, roughness: 0.3, colour: 0xf2d39a },
  { offset: 9, height: 0.7, roughness: 0.4, colour: 0x8fae4e },
  { offset: 11.4, height: 1.8, roughness: 0.8, colour: 0xc85f3c },
  { offset: 13, height: 7, roughness: 1.3, colour: 0xf0a869 },
  { offset: 15, height: 10, roughness: 1.5, colour: 0xd9703f },
  { offset: 17, height: 16.5, roughness: 2.4, colour: 0xe8b56e },
  { offset: 34, height: 19, roughness: 3, colour: 0 },
];
const WATER_REACH = 8.6;
const PINE = 0x3f8a4c;
const TREES_A_STRETCH = 3;

function bankAt(row: number, side: number, z: number): Vertex[] {
  const rowOfLap = row % (LAP / ROW);
  const swell = 1 + 0.25 * Math.sin((2 * Math.PI * 11 * row * ROW) / LAP + 2 * side);
  return BANK.map(({ offset, height, roughness }, index): Vertex => {
    const rough = (salt: number): number => roughness * noise(rowOfLap, 20 * salt + side * (index + 1));
    return [riverAt(row * ROW) + side * (offset + rough(0)), (height + rough(1)) * swell, z + 1.5 * rough(2)];
  });
}

function addTree(builder: MeshBuilder, x: number, z: number, size: number): void {
  const level = (radius: number, y: number): Vertex[] =>
    loop(4, (sin, cos) => [x + radius * sin, y, z + radius * cos]);
  builder.loft([level(size * 0.3, 0.9), level(0, 0.9 + size)], () => PINE);
}

export function buildStretch(stretch: number, rock: Appearance, water: Appearance): Group {
  const rows = Array.from({ length: ROWS_A_STRETCH + 1 }, (_, row) => ({
    row: stretch * ROWS_A_STRETCH + row,
    z: -row * ROW,
  }));
  const builder = new MeshBuilder()
    .loft(
      rows.map(({ row, z }) => bankAt(row, -1, z).reverse()),
      (_, vertex) => BANK[BANK.length - 2 - vertex].colour,
    )
    .loft(
      rows.map(({ row, z }) => bankAt(row, 1, z)),
      (_, vertex) => BANK[vertex].colour,
    );
  for (let tree = 0; tree < TREES_A_STRETCH; tree++) {
    const along = (STRETCH * (noise(stretch, 100 + tree) + 1)) / 2;
    const side = Math.sign(noise(stretch, 200 + tree));
    addTree(
      builder,
      riverAt(stretch * STRETCH + along) + side * 9.8,
      -along,
      3.6 + noise(stretch, 300 + tree),
    );
  }

  const edges = rows.flatMap(({ row, z }) =>
    [-1, 1].map((side) => ({ x: riverAt(row * ROW) + side * WATER_REACH, side, z })),
  );
  const surface = new VertexBuffer();
  const positions = edges.flatMap(({ x, z }) => [x * STEPS_A_METRE, 0, z * STEPS_A_METRE]);
  surface.setPositions(vertexArray(Int16Array.from(positions), 3), 1 / STEPS_A_METRE, null);
  // The texture spans the river once, and a stretch once.
  const texels = edges.flatMap(({ side, z }) => [((side + 1) / 2) * STRETCH, z]);
  surface.setTexCoords(0, vertexArray(Int16Array.from(texels), 2), 1 / STRETCH, null);

  const group = new Group();
  group.addChild(builder.build(rock));
  group.addChild(new Mesh(surface, new TriangleStripArray(0, Int32Array.of(edges.length)), water));
  return group;
}
