// Mascot Capsule's models, actions and textures. A file that loads is also posed and drawn.
import { type Action, FRAME, poseBones } from '#api/optional/mascot/engine/action';
import { Engine } from '#api/optional/mascot/engine/engine';
import { IDENTITY, MATRIX } from '#api/optional/mascot/engine/matrix';
import { type Model, addModel } from '#api/optional/mascot/engine/model';
import { paint } from '#api/optional/mascot/engine/painter';
import { byAngle } from '#api/optional/mascot/engine/projection';
import { sortVisible } from '#api/optional/mascot/engine/sorting';
import { FormatError } from '#api/optional/mascot/formats/bit-reader';
import { readMbac } from '#api/optional/mascot/formats/mbac';
import { readMtra } from '#api/optional/mascot/formats/mtra';
import { readTexture } from '#api/optional/mascot/formats/texture-file';
import { Rasteriser } from '#gfx3d/rasteriser';
import type { Texture } from '#gfx3d/texture';
import { type ModelSpec, bmpFile, mbacFile, mtraFile } from './mascot-files';
import type { Sample } from './samples';

const SIDE = 64;

const SHAPE: ModelSpec = {
  vertices: [
    [-90, -90, 300],
    [90, -90, 300],
    [-90, 90, 300],
    [900, 90, 3000],
    [0, 0, -20_000],
  ],
  polygons: [
    { corners: [0, 1, 2, 3], texels: [0, 0, 2, 0, 0, 2, 2, 2], material: 0x71 },
    { corners: [0, 1, 4], texels: [0, 0, 9, 0, 0, 9], material: 0x14 },
  ],
  bones: [
    { count: 3, parent: -1 },
    { count: 2, parent: 0, at: [5, 6, 7] },
  ],
};
const normals = [
  [0, 0, -1],
  [0.6, 0, -0.8],
  [0, 1, 0],
  [0, 0.8, 0.6],
  [-1, 0, 0],
];
const coloured = { corners: [1, 2, 3], colour: 0x4080c0, material: 0x32, pattern: 1 };
const turns = [
  [0, 0, 0, 4096],
  [4, 4096, 0, 0],
];
const rolls = [
  [0, 0],
  [4, 1024],
];

const FILES = {
  'version-5.mbac': mbacFile({ ...SHAPE, normals, polygons: [...SHAPE.polygons, coloured] }),
  'version-4.mbac': mbacFile({ ...SHAPE, normals, version: 4, formats: [1, 1, 2] }),
  'version-3.mbac': mbacFile({ ...SHAPE, version: 3 }),
  'actions.mtra': mtraFile([
    {
      frames: 5,
      bones: [
        [2, turns, turns, turns, rolls],
        [3, [1, 2, 3], turns, [9]],
      ],
      patternKeys: [[0, 2]],
    },
    {
      frames: 5,
      bones: [
        [6, turns, turns, rolls],
        [5, turns],
      ],
    },
  ]),
  'texture.bmp': bmpFile(
    [
      [0, 1, 2],
      [2, 1, 0],
    ],
    [0, 0xff8000, 0x0080ff],
  ),
};

function draw(model: Model, { motions }: Action, texture: Texture): void {
  const engine = new Engine();
  const { camera, shading, queue } = engine;
  const pose = new Float64Array(model.bones.length * MATRIX);
  const rasteriser = new Rasteriser();
  rasteriser.target.setPixels({ pixels: new Int32Array(SIDE * SIDE) }, SIDE);
  rasteriser.target.setViewport(0, 0, SIDE, SIDE, { left: 0, top: 0, right: SIDE, bottom: SIDE });
  camera.width = camera.height = SIDE;
  camera.matrix.set(IDENTITY);
  camera.setProjection(byAngle(10, 2000, 1024)!);
  camera.setCentre(SIDE / 2, SIDE / 2);
  shading.isLit = true;
  shading.sphereMap = texture;
  poseBones(pose, model.bones, motions, 1.5 * FRAME);
  addModel(engine, model, pose, -1, [texture]);
  paint(rasteriser, queue, sortVisible(rasteriser, queue));
}

/** The sample for a file of any of the three kinds, or none for a file of another. */
export function mascotSample(name: string, bytes: () => Uint8Array): Sample[] {
  const kind = /\.(mbac|mtra|bmp)$/i.exec(name)?.[1].toLowerCase();
  if (kind === undefined) return [];
  const read = async (file: Uint8Array): Promise<void> => {
    try {
      const model = readMbac(kind === 'mbac' ? file : FILES['version-5.mbac']);
      const texels = readTexture(kind === 'bmp' ? file : FILES['texture.bmp'], true);
      const actions = readMtra(kind === 'mtra' ? file : FILES['actions.mtra']);
      for (const action of actions.slice(0, 2)) draw(model, action, texels);
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
    }
  };
  return [{ kind: 'mascot', name, bytes: bytes(), read }];
}

export function ownMascotSamples(): Sample[] {
  return Object.entries(FILES).flatMap(([name, bytes]) => mascotSample(name, () => bytes));
}
