import { expect, test } from '@jest/globals';
import {
  IllegalArgumentException,
  IllegalStateException,
  NullPointerException,
  RuntimeException,
} from '#api/java/lang/exceptions';
import { AffineTrans, Effect3D, Graphics3D as G, Light, Vector3D } from '#api/optional/mascot/index';
import { meter } from '#kernel';
import { BACKGROUND, BLUE, GREEN, RED, WHITE, onStage, rectangle, textureOf } from './stage';

const SQUARE = rectangle(0, 0, 10, 10);
const LIT = G.PATTR_LIGHTING | G.PDATA_NORMAL_PER_FACE;
const SPRITE = G.PRIMITVE_POINT_SPRITES | G.PDATA_POINT_SPRITE_PARAMS_PER_CMD;
const chequer = () =>
  textureOf(
    [
      [0, 1],
      [2, 3],
    ],
    [RED, GREEN, BLUE, WHITE],
  );

// Each puts the rectangle from (0, 0) to (100, 50), at a depth of 400, in these pixels.
test.each([
  ['setScale', [512, 1024], [20, 20, 32, 32]],
  ['setParallelSize', [400, 500], [20, 20, 30, 24]],
  ['setPerspective', [10, 1000, 1024], [20, 20, 25, 22]],
  ['setPerspective', [100, 1000, 100 * 4096, 50 * 4096], [20, 20, 30, 30]],
  ['setPerspective', [401, 1000, 1024], null],
  ['setPerspective', [10, 399, 1024], null],
])(
  '%s with %j projects to %j',
  onStage(({ layout, quad, look }, method, values, box) => {
    layout.setCenter(20, 20);
    layout[method](...values);
    quad(rectangle(0, 0, 100, 50, 400), RED);
    expect(look().box).toEqual(box);
  }),
);

test(
  'a layout refuses what the Javadoc rules out',
  onStage(({ layout }) => {
    for (const values of [
      [0, 9, 1],
      [9, 9, 1],
      [1, 32768, 1],
      [1, 9, 0],
      [1, 9, 2048],
      [1, 9, -1, 1],
    ])
      expect(() => layout.setPerspective(...values)).toThrow(IllegalArgumentException);
    expect(() => layout.setParallelSize(-1, 1)).toThrow(IllegalArgumentException);
    expect(() => layout.selectAffineTrans(1)).toThrow(IllegalArgumentException);
    expect(() => layout.setAffineTrans([null])).toThrow(NullPointerException);
  }),
);

test(
  'the near plane cuts a floor that runs behind the camera',
  onStage(({ layout, quad, look }) => {
    layout.setCenter(20, 20);
    layout.setPerspective(20, 100, 1024);
    quad([-500, 10, -50, 500, 10, -50, 500, 10, 500, -500, 10, 500], RED);
    expect(look().box).toEqual([0, 22, 40, 30]);
  }),
);

test(
  'a flush paints the nearer polygon last, and of two at one depth the later',
  onStage(({ quad, look }) => {
    quad(rectangle(0, 0, 10, 10, -300), RED);
    quad(rectangle(5, 0, 20, 10, 70_000), GREEN);
    quad(rectangle(15, 0, 30, 10, 70_000), BLUE);
    const { at } = look();
    expect([at(7, 5), at(12, 5), at(17, 5)]).toEqual([RED, GREEN, BLUE]);
    expect(look().box).toBeNull();
  }),
);

test(
  'points, lines and sprites lie over polygons, whatever their depth',
  onStage(({ primitives, quad, look }) => {
    primitives(G.PRIMITVE_POINTS | G.PDATA_COLOR_PER_FACE, [1, 1, 9, 3, 1, 9], {
      count: 2,
      colours: [GREEN, BLUE],
    });
    primitives(G.PRIMITVE_LINES | G.PDATA_COLOR_PER_COMMAND, [0, 5, 9, 14, 5, 9], { colours: [WHITE] });
    primitives(SPRITE, [8, 8, 9], { texture: chequer(), texels: [2, 2, 0, 1, 0, 2, 1, 0] });
    quad(SQUARE, RED);
    const { at, count } = look();
    expect([at(1, 1), at(2, 1), at(3, 1), at(0, 5), at(14, 5), at(8, 8), count]).toEqual([
      GREEN,
      RED,
      BLUE,
      WHITE,
      WHITE,
      GREEN,
      105,
    ]);
  }),
);

test.each([
  ['HALF', true, 0x884050],
  ['ADD', true, 0xff80a0],
  ['SUB', true, 0x000020],
  ['ADD', false, 0xf04040],
])(
  'blending %s, with transparency %s, gives %d',
  onStage(({ effect, quad, look }, mode, isOn, colour) => {
    effect.setTransparency(isOn);
    quad(SQUARE, 0xf04040, G[`PATTR_BLEND_${mode}`]);
    expect(look().at(5, 5)).toBe(colour);
  }),
);

test(
  'texels are mapped to corners, and the colour key is the first entry of the palette alone',
  onStage(({ primitives, look }) => {
    const texture = textureOf(
      [
        [0, 1],
        [2, 3],
      ],
      [RED, GREEN, BLUE, RED],
    );
    const corners = (flags) => {
      primitives(G.PRIMITVE_QUADS | G.PDATA_TEXURE_COORD | flags, SQUARE, {
        texture,
        texels: [0, 0, 2, 0, 2, 2, 0, 2],
      });
      const { at } = look();
      return [at(4, 4), at(5, 4), at(4, 5), at(5, 5)];
    };
    expect([corners(0), corners(G.PATTR_COLORKEY)]).toEqual([
      [RED, GREEN, BLUE, RED],
      [BACKGROUND, GREEN, BLUE, RED],
    ]);
  }),
);

test(
  'an edge along the first column of texels takes nothing from the last',
  onStage(({ primitives, look }) => {
    const texture = textureOf([[0, 0, 0, 1]], [RED, GREEN]);
    primitives(G.PRIMITVE_TRIANGLES | G.PDATA_TEXURE_COORD, [0, 0, 0, 37, 0, 0, 37, 37, 0], {
      texture,
      texels: [0, 0, 3, 0, 0, 0],
    });
    const { at } = look();
    expect(Array.from({ length: 37 }, (_, i) => at(i, i))).toEqual(Array(37).fill(RED));
  }),
);

// The light shines straight ahead, so the cosine is the normal's -z.
test.each([
  [[0, 0, -4096], 2048, 1024, 150],
  [[3547, 0, -2048], 2048, 1024, 100],
  [[0, 0, 4096], 2048, 1024, 50],
  [[0, 0, -4096], 4096, 4096, 200],
])(
  'the normal %j, in parallel light %d and ambient light %d, turns 200 into %d',
  onStage(({ effect, quad, look }, normal, parallel, ambient, level) => {
    effect.setLight(new Light(new Vector3D(0, 0, 7), parallel, ambient));
    quad(SQUARE, 200, LIT, normal);
    quad(rectangle(20, 0, 30, 10), 200, G.PDATA_NORMAL_PER_FACE, normal);
    const { at } = look();
    expect([at(5, 5), at(25, 5)]).toEqual([level, 200]);
  }),
);

test(
  'light is smooth between vertices, and toon shading cuts it at the threshold',
  onStage(({ effect, quad, look }) => {
    const row = () => {
      const normals = [0, 0, -4096, 4096, 0, 0, 4096, 0, 0, 0, 0, -4096];
      quad(rectangle(0, 0, 40, 10), BLUE, G.PATTR_LIGHTING | G.PDATA_NORMAL_PER_VERTEX, normals);
      const { at } = look();
      return [0, 29, 30, 39].map((x) => at(x, 5));
    };
    effect.setLight(new Light());
    expect(row()).toEqual([252, 67, 61, 3]);
    effect.setShadingType(Effect3D.TOON_SHADING);
    effect.setToonParams(64, 255, 100);
    expect(row()).toEqual([255, 255, 100, 100]);
    expect(() => effect.setToonParams(0, 256, 0)).toThrow(IllegalArgumentException);
    expect(() => effect.setShadingType(2)).toThrow(IllegalArgumentException);
  }),
);

test(
  'a sphere map is added where the normal points, and only under a light',
  onStage(({ effect, quad, look }) => {
    const shine = (normal) => (quad(SQUARE, 0x101010, LIT | G.PATTR_SPHERE_MAP, normal), look().at(5, 5));
    effect.setSphereTexture(
      textureOf(
        [
          [0, 1],
          [2, 3],
        ],
        [WHITE, 0x20, 0x2000, RED],
        false,
      ),
    );
    expect(shine([99, 99, -4090])).toBe(0x101010);
    effect.setLight(new Light(new Vector3D(), 0, 4096));
    const normals = [
      [-2896, -2896, 0],
      [4096, -9, 0],
      [-9, 4096, 0],
      [99, 99, -4090],
    ];
    expect(normals.map(shine)).toEqual([0x101010, 0x101030, 0x103010, 0xff1010]);
    expect(() => effect.setSphereTexture(chequer())).toThrow(IllegalArgumentException);
  }),
);

// A unit on the near plane, at 10, is 2 pixels. The sprite is 8 by 4, at a depth of 20.
test.each([
  [G.POINT_SPRITE_LOCAL_SIZE | G.POINT_SPRITE_PERSPECTIVE, 0, [16, 18, 24, 22], RED],
  [G.POINT_SPRITE_LOCAL_SIZE | G.POINT_SPRITE_NO_PERS, 0, [12, 16, 28, 24], RED],
  [G.POINT_SPRITE_PIXEL_SIZE | G.POINT_SPRITE_PERSPECTIVE, 0, [18, 19, 22, 21], RED],
  [G.POINT_SPRITE_PIXEL_SIZE | G.POINT_SPRITE_NO_PERS, 1024, [18, 16, 22, 24], BLUE],
])(
  'a point sprite with the flags %d, turned by %d, covers %j',
  onStage(({ layout, primitives, look }, flags, angle, box, corner) => {
    layout.setCenter(20, 20);
    layout.setPerspective(10, 100, 1024);
    primitives(SPRITE, [0, 0, 20], { texture: chequer(), texels: [8, 4, angle, 0, 0, 2, 2, flags] });
    const picture = look();
    expect([picture.box, picture.at(box[0], box[1])]).toEqual([box, corner]);
  }),
);

test(
  'a command list sets its own centre, projection, matrix, light, texture and clip',
  onStage(({ g3, layout, effect, look }) => {
    const shifted = new AffineTrans(4096, 0, 0, 0, 0, 4096, 0, 20, 0, 0, 4096, 0);
    layout.setAffineTrans([new AffineTrans(), shifted]);
    // prettier-ignore
    g3.drawCommandList([null, textureOf([[0]], [0xc8])], 1, 2, layout, effect, [
    G.COMMAND_LIST_VERSION_1_0,
    G.COMMAND_NOP | 2, -1, -1,
    G.COMMAND_CENTER, 4, 0,
    G.COMMAND_PARALLEL_SCALE, 8192, 2048,
    G.COMMAND_AFFINE_INDEX | 1,
    G.COMMAND_TEXTURE_INDEX | 1,
    G.COMMAND_ATTRIBUTE | G.ENV_ATTR_LIGHTING,
    G.COMMAND_AMBIENT_LIGHT, 1024,
    G.COMMAND_DIRECTION_LIGHT, 0, 0, 1, 1024,
    G.COMMAND_CLIP, 7, 0, 40, 16,
    G.PRIMITVE_QUADS | G.PDATA_TEXURE_COORD | LIT | G.PATTR_BLEND_ADD | (1 << 16), ...SQUARE, 0, 0, -4096, ...Array(8).fill(0),
    G.COMMAND_FLUSH,
    G.COMMAND_END,
    -1,
  ]);
    const { box, at } = look();
    expect([box, at(10, 14), layout.getCenterX()]).toEqual([[7, 12, 25, 16], 100, 0]);
  }),
);

test(
  'wrong commands and short arrays are refused',
  onStage(({ g3, layout, effect, primitives, quad }) => {
    const start = G.COMMAND_LIST_VERSION_1_0;
    const points = G.PRIMITVE_POINTS | G.PDATA_COLOR_PER_FACE;
    for (const list of [
      [],
      [0],
      [start, 0x88 << 24],
      [start, G.COMMAND_CLIP, 1],
      [start, points | (2 << 16), 0, 0, 0],
    ])
      expect(() => g3.drawCommandList(null, 0, 0, layout, effect, list)).toThrow(IllegalArgumentException);
    for (const [command, count] of [
      [points, 0],
      [points, 256],
      [points, 2],
      [-1, 1],
      [6 << 24, 1],
    ])
      expect(() => primitives(command, [0, 0, 0], { count, colours: [0] })).toThrow(IllegalArgumentException);
    expect(() => quad(SQUARE, RED, 0, null)).toThrow(NullPointerException);
  }),
);

test(
  'drawing needs a bound target, and keeps to the clip that it was bound with',
  onStage(({ g, g3, quad, look }) => {
    expect(() => g3.bind(g)).toThrow(IllegalStateException);
    quad(rectangle(20, 20, 30, 30), GREEN);
    g3.release(g);
    expect(() => g3.release(g)).toThrow(IllegalArgumentException);
    expect(() => quad(SQUARE, RED)).toThrow(IllegalStateException);
    expect(() => g3.flush()).toThrow(IllegalStateException);
    g.setClip(2, 3, 30, 30);
    g3.bind(g);
    g.setClip(0, 0, 40, 40);
    quad(SQUARE, RED);
    expect(look().box).toEqual([2, 3, 10, 10]);
    g3.dispose();
    quad(SQUARE, RED);
    expect(look().box).toBeNull();
  }),
);

test(
  'a queue that is never flushed is refused at its limit',
  onStage(({ primitives }) => {
    const add = () =>
      primitives(G.PRIMITVE_QUADS | G.PDATA_COLOR_PER_COMMAND, new Int32Array(12 * 128), {
        count: 128,
        colours: [0],
      });
    for (let call = 0; call < 128; call++) add();
    expect(add).toThrow(RuntimeException);
  }),
);

test(
  'more pixels take more phone time',
  onStage(({ g3, quad }) => {
    const cycles = (side) => {
      const before = meter.fuel;
      quad(rectangle(0, 0, side, side), RED);
      g3.flush();
      return before - meter.fuel;
    };
    expect(cycles(10)).toBeGreaterThan(0);
    expect(cycles(40) - cycles(10)).toBeGreaterThanOrEqual(1500);
  }),
);

test(
  'texture coordinates wrap round at the next power of two',
  onStage(({ primitives, look }) => {
    const texture = textureOf([[0, 1, 2]], [RED, GREEN, BLUE]);
    primitives(G.PRIMITVE_QUADS | G.PDATA_TEXURE_COORD, rectangle(0, 0, 8, 1), {
      texture,
      texels: [0, 0, 8, 0, 8, 1, 0, 1],
    });
    const { at } = look();
    expect([0, 1, 2, 4, 5, 6].map((x) => at(x, 0))).toEqual([RED, GREEN, BLUE, RED, GREEN, BLUE]);
  }),
);
