import { expect, test } from '@jest/globals';
import { launch } from 'softkey/test';
import { IllegalArgumentException, OutOfMemoryError, RuntimeException } from '#api/java/lang/exceptions';
import {
  ActionTable,
  AffineTrans,
  Figure,
  Graphics3D,
  Light,
  Texture,
  Vector3D,
} from '#api/optional/mascot/index';
import { bmpFile, mbacFile, mtraFile } from '#tools/dev/fuzz/mascot-files';
import {
  BACKGROUND,
  BLUE,
  GREEN,
  RED,
  WHITE,
  figureOf,
  onStage,
  rectangle,
  signed,
  textureOf,
} from './stage';

const FRAME = 65536;
const DOUBLE_SIDED = 0x10;
/** A model's quadrilateral lists its corners as a strip. */
const strip = (left, top, right, bottom, z = 0) => [
  [left, top, z],
  [right, top, z],
  [left, bottom, z],
  [right, bottom, z],
];
const quadAt = (first, rest) => ({ corners: [0, 1, 2, 3].map((corner) => first + corner), ...rest });
const TEXELS = [0, 0, 2, 0, 0, 2, 2, 2];
const TILE = { vertices: strip(2, 4, 12, 14), polygons: [quadAt(0, { texels: TEXELS })] };
const tableOf = (actions, version) => new ActionTable(signed(mtraFile(actions, version)));

test.each([
  [3, undefined, 3],
  [4, [1, 0, 1], 3],
  [4, [2, 0, 2], 1],
  [5, [2, 0, 2], 1],
  [5, [1, 0, 3], 1],
  [5, [2, 0, 3], 1],
])(
  'a model of version %d in the formats %j is drawn, with its colour key',
  onStage(({ show }, version, formats, material) => {
    const figure = figureOf({
      ...TILE,
      version,
      formats,
      polygons: [quadAt(0, { texels: TEXELS, material })],
    });
    expect(show(figure).box).toBeNull();
    figure.setTexture(
      textureOf(
        [
          [0, 1],
          [2, 3],
        ],
        [RED, GREEN, BLUE, WHITE],
      ),
    );
    const { box, at } = show(figure);
    expect([box, at(2, 4), at(11, 4), at(2, 13), at(11, 13)]).toEqual([
      [2, 4, 12, 14],
      BACKGROUND,
      GREEN,
      BLUE,
      WHITE,
    ]);
  }),
);

test(
  'packed vertices of every width keep their signs',
  onStage(({ layout, show }) => {
    const vertices = [
      [-100, -500, 0],
      [20_000, -500, 0],
      [-100, 4000, 0],
      [20_000, 4000, 0],
      [-1, -1, -1],
    ];
    layout.setParallelSize(40_000, 20_000);
    layout.setCenter(10, 10);
    expect(show(figureOf({ vertices, polygons: [quadAt(0, { colour: RED })] })).box).toEqual([10, 9, 30, 18]);
  }),
);

test(
  'only the clockwise side of a polygon shows, unless it is double-sided',
  onStage(({ show }) => {
    const count = (corners, material) =>
      show(figureOf({ ...TILE, polygons: [{ corners, material, colour: RED }] })).count;
    expect([count([0, 1, 2, 3], 0), count([1, 0, 3, 2], 0), count([1, 0, 3, 2], DOUBLE_SIDED)]).toEqual([
      100, 0, 100,
    ]);
  }),
);

test.each([
  [0, BLUE, RED],
  [0x100, RED, RED],
  [0x200, BLUE, BLUE],
])(
  'a slope with the material %d is sorted by its middle, nearest or farthest depth',
  onStage(({ quad, show }, material, before, behind) => {
    const vertices = [
      [0, 0, 0],
      [10, 0, 100],
      [0, 10, 0],
      [10, 10, 100],
    ];
    const slope = figureOf({ vertices, polygons: [quadAt(0, { colour: RED, material })] });
    const top = (z) => (quad(rectangle(0, 0, 10, 10, z), BLUE), show(slope).at(5, 5));
    expect([top(40), top(60)]).toEqual([before, behind]);
  }),
);

test.each([
  [2, [0, 0, -1], 200],
  [2, [0.5, 0.5, -Math.SQRT1_2], 141],
  [2, [0.5, 0.5, Math.SQRT1_2], 0],
  [1, [0.6, 0, -0.8], 160],
])(
  'in format %d, the normal %j is lit to %d, however the model is scaled',
  onStage(({ layout, effect, show }, format, normal, level) => {
    const polygons = [quadAt(0, { colour: 200, material: 0x20 })];
    effect.setLight(new Light());
    layout.setAffineTrans(new AffineTrans(8192, 0, 0, 0, 0, 8192, 0, 0, 0, 0, 8192, 0));
    expect(
      show(figureOf({ ...TILE, polygons, formats: [2, format, 3], normals: Array(4).fill(normal) })).at(9, 9),
    ).toBe(level);
  }),
);

test(
  "the light's direction is the camera's, and does not turn with the model",
  onStage(({ layout, effect, show }) => {
    const figure = figureOf({
      ...TILE,
      polygons: [quadAt(0, { colour: 200, material: 0x20 })],
      normals: Array(4).fill([0, 1, 0]),
    });
    effect.setLight(new Light(new Vector3D(4096, 0, 0), 4096, 0));
    expect(show(figure).at(5, 5)).toBe(0);
    layout.getAffineTrans().rotationZ(1024);
    layout.setCenter(20, 0);
    expect(show(figure).at(10, 5)).toBe(200);
  }),
);

test(
  'polygons take their own textures from an array, and one that is selected replaces the first',
  onStage(({ show }) => {
    const polygons = [0, 1].map((texture) => quadAt(4 * texture, { texels: TEXELS, texture }));
    const figure = figureOf({ vertices: [...strip(0, 0, 5, 5), ...strip(5, 0, 10, 5)], polygons });
    const textures = [RED, GREEN, BLUE].map((colour) => textureOf([[0]], [colour]));
    const colours = () => (({ at }) => [at(2, 2), at(7, 2)])(show(figure));
    figure.setTexture(textures);
    expect([colours(), figure.getNumTextures()]).toEqual([[RED, GREEN], 3]);
    figure.selectTexture(2);
    expect(colours()).toEqual([BLUE, GREEN]);
    expect(figure.getTexture()).toBe(textures[2]);
    expect(() => figure.selectTexture(3)).toThrow(IllegalArgumentException);
    expect(() => figure.setTexture(textureOf([[0]], [0], false))).toThrow(IllegalArgumentException);
  }),
);

test(
  "patterns are switched by setPattern, and by an action's keys",
  onStage(({ show }) => {
    const vertices = [0, 5, 10].flatMap((x) => strip(x, 0, x + 5, 5));
    const figure = figureOf({
      vertices,
      polygons: [0, 1, 2].map((pattern) => quadAt(4 * pattern, { colour: RED, pattern })),
    });
    const shown = () => (({ at }) => [0, 1, 2].filter((pattern) => at(5 * pattern, 0) === RED))(show(figure));
    const table = tableOf([
      {
        frames: 9,
        bones: [[1]],
        patternKeys: [
          [0, 0b101],
          [4, 0b011],
        ],
      },
    ]);
    expect([figure.getNumPattern(), shown()]).toEqual([3, [0]]);
    expect([1, 2, 3].map((mask) => (figure.setPattern(mask), shown()))).toEqual([
      [0, 1],
      [0, 2],
      [0, 1, 2],
    ]);
    expect([4 * FRAME - 1, 4 * FRAME].map((frame) => (figure.setPosture(table, 0, frame), shown()))).toEqual([
      [0, 2],
      [0, 1],
    ]);
  }),
);

// The second bone stands at (20, 20), and holds a bar from (0, 0) to (8, 2), 4 ahead of it. The first holds nothing.
const ARM = {
  vertices: strip(0, 0, 8, 2, 4),
  polygons: [quadAt(0, { colour: RED, material: DOUBLE_SIDED })],
  bones: [
    { count: 0, parent: -1, at: [20, 0, 0] },
    { count: 4, parent: 0, at: [0, 20, 0] },
  ],
};
const AHEAD = [[0, 0, 0, 4096]];
const SLIDE = [
  [0, 0, 0, 0],
  [4, 8, -4, 0],
];
const QUARTER = [[0, 1024]];

test.each([
  ['rests', [[1], [1]], 0, [20, 20, 28, 22]],
  ['takes a matrix', [[1], [0, [4096, 0, 0, 3, 0, 8192, 0, 0, 0, 0, 4096, 0]]], 0, [23, 20, 31, 24]],
  ['slides linearly between keys', [[1], [6, SLIDE, AHEAD, [[0, 0]]]], 1, [22, 19, 30, 21]],
  ['slides between frames', [[1], [6, SLIDE, AHEAD, []]], 0.5, [21, 19, 29, 21]],
  ['holds its last key', [[1], [6, SLIDE, AHEAD, []]], 99, [28, 16, 36, 18]],
  ['holds its first key', [[1], [6, SLIDE, AHEAD, []]], -3, [20, 20, 28, 22]],
  [
    'rolls about z',
    [
      [1],
      [
        4,
        AHEAD,
        [
          [0, 0],
          [2, 2048],
        ],
      ],
    ],
    1,
    [18, 20, 20, 28],
  ],
  ['turns z towards a direction', [[1], [5, [[0, 3000, 0, 4000]]]], 0, [22, 20, 29, 22]],
  ['turns z straight back', [[1], [5, [[0, 0, 0, -4096]]]], 0, [20, 18, 28, 20]],
  [
    'scales, then rolls, then slides',
    [[1], [2, SLIDE, [[0, 2048, 8192, 4096]], AHEAD, QUARTER]],
    4,
    [24, 16, 28, 20],
  ],
  ['follows its parent', [[3, [10, 0, 0], AHEAD, [1024]], [1]], 0, [8, 0, 10, 8]],
  [
    'follows its parent if the action has no motion for it',
    [[3, [5, 0, 0], AHEAD, [0]]],
    0,
    [25, 20, 33, 22],
  ],
])(
  'a bone %s',
  onStage(({ show }, _, bones, frame, box) => {
    const figure = figureOf(ARM);
    figure.setPosture(tableOf([{ frames: 5, bones }]), 0, frame * FRAME);
    expect(show(figure).box).toEqual(box);
  }),
);

test.each([2, 3, 4, 5])(
  'an action table of version %d gives its lengths in 65536ths',
  onStage((_, version) => {
    const table = tableOf(
      [3, 20].map((frames) => ({ frames, bones: [[5, AHEAD]] })),
      version,
    );
    expect([table.getNumActions(), table.getNumFrames(0), table.getNumFrames(1)]).toEqual([
      2,
      3 * FRAME,
      20 * FRAME,
    ]);
    expect(() => table.getNumFrames(2)).toThrow(IllegalArgumentException);
    expect(() => figureOf(ARM).setPosture(table, -1, 0)).toThrow(IllegalArgumentException);
  }),
);

test(
  'one figure can be queued in two postures',
  onStage(({ g3, layout, effect, show }) => {
    const figure = figureOf(ARM);
    g3.renderFigure(figure, 0, 10, layout, effect);
    figure.setPosture(tableOf([{ frames: 5, bones: [[6, SLIDE, AHEAD, []]] }]), 0, 4 * FRAME);
    expect(show(figure)).toMatchObject({ box: [20, 16, 36, 32], count: 32 });
  }),
);

test.each([0, 54, 9999])(
  'a texture whose pixels are said to start at %d is read from the end of its palette',
  onStage(({ primitives, look }, offset) => {
    const file = bmpFile([[1, 2, 0]], [RED, GREEN, BLUE]);
    new DataView(file.buffer).setUint32(10, offset, true);
    const command = Graphics3D.PRIMITVE_QUADS | Graphics3D.PDATA_TEXURE_COORD;
    primitives(command, rectangle(0, 0, 3, 1), {
      texture: new Texture(signed(file), true),
      texels: [0, 0, 3, 0, 3, 1, 0, 1],
    });
    const { at } = look();
    expect([at(0, 0), at(1, 0), at(2, 0)]).toEqual([GREEN, BLUE, RED]);
  }),
);

test(
  'a file that is cut short, too large or unsound gives a RuntimeException that says so',
  onStage(() => {
    const [model, actions, texture] = [
      mbacFile(ARM),
      mtraFile([{ frames: 5, bones: [[5, AHEAD]] }]),
      bmpFile([[0, 0, 0, 0]], [0]),
    ];
    for (const [file, unread, Kind] of [
      [model, 20, Figure],
      [actions, 20, ActionTable],
      [texture, 0, Texture],
    ]) {
      for (let length = 0; length < file.length - unread; length++)
        expect(() => new Kind(signed(file.subarray(0, length)), true)).toThrow(RuntimeException);
    }
    expect(() => new Figure(signed(actions))).toThrow('it is not an MBAC file');
    expect(() => new Figure(signed(model.with(9, 255)))).toThrow('the limit is 21845');
    expect(() => figureOf({ ...ARM, polygons: [quadAt(1, { colour: 0 })] })).toThrow(
      'a vertex that the model lacks',
    );
    expect(() => figureOf({ ...ARM, bones: [{ count: 4, parent: 0 }] })).toThrow('before its parent');
    expect(() => textureOf([Array(257).fill(0)], [0])).toThrow('it is 257x1');
  }),
);

test(
  'textures count against the heap until they are disposed of',
  onStage(({ phone }) => {
    const file = signed(bmpFile(Array(64).fill(Array(64).fill(0)), [0]));
    const held = [];
    phone.heap.roots.add((visit) => visit(held));
    const fill = () => {
      for (;;) held.push(new Texture(file, true));
    };
    expect(fill).toThrow(OutOfMemoryError);
    expect(held.length * 64 * 64).toBeGreaterThan(0.9 * phone.heap.limit);
    for (const texture of held) texture.dispose();
    expect(phone.heap.measure()).toBeLessThan(0.1 * phone.heap.limit);
  }),
);

test('a JAR gets a handset that has the API, and draws from the corner of its Canvas', async () => {
  const phone = await launch('test/fixtures/java/mascot/plain.jar');
  await phone.wait('100ms');
  const { pixels, width } = phone.picture;
  const red = pixels.indexOf(0xff0000 | (0xff << 24));
  const canvasTop = pixels.findIndex((pixel, index) => index % width === 0 && pixel === -1) / width;
  expect(phone.view.device).toMatch(/^se-/);
  expect(phone.output.trim().split('\n')).toEqual([
    '111 202 303 144934',
    'no array',
    'true',
    'no file',
    'The data cannot be loaded: it ends too soon',
  ]);
  expect([red % width, Math.floor(red / width) - canvasTop]).toEqual([31, 32]);
});

test(
  'a texture that waits in the queue still counts against the heap, once',
  onStage(({ phone, g3, primitives }) => {
    const held = [g3, textureOf(Array(100).fill(Array(100).fill(0)), [0])];
    phone.heap.roots.add((visit) => visit(held));
    const tensOfKilobytes = () => Math.round((phone.heap.measure() - before) / 10_000) | 0;
    const before = phone.heap.measure();
    const command = Graphics3D.PRIMITVE_QUADS | Graphics3D.PDATA_TEXURE_COORD;
    primitives(command, rectangle(0, 0, 9, 9), { texture: held[1], texels: TEXELS });
    const counts = [() => {}, () => held.pop(), () => g3.flush()].map(
      (change) => (change(), tensOfKilobytes()),
    );
    expect(counts).toEqual([0, 0, -1]);
  }),
);
