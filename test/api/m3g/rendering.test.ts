import { describe, expect } from '@jest/globals';
import { Image } from '#api/javax/microedition/lcdui/index';
import * as m from '#api/optional/m3g/index';
import { meter } from '#kernel';
import { SIDE, Stage, array, elementsOf, expectColour, moved, onPhone, square } from './stage';

const [RED, GREEN, BLUE, WHITE] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff];

/** Makes an object and calls a setter for each entry. */
function made(Type, settings, ...values) {
  const object = new Type(...values);
  for (const [name, value] of Object.entries(settings)) object[`set${name}`](...[value].flat());
  return object;
}

const look = (settings) => made(m.Appearance, settings);
const compositing = (settings) => look({ CompositingMode: made(m.CompositingMode, settings) });
const picture = (width, ...colours) =>
  new m.Image2D(
    m.Image2D.RGB,
    width,
    colours.length / width,
    colours.flatMap((rgb) => [rgb >> 16, rgb >> 8, rgb]),
  );
const runs = (...parts) => parts.flatMap(([count, rgb]) => Array.from({ length: count }, () => rgb));

function group(...children) {
  const parent = new m.Group();
  for (const child of children) parent.addChild(child);
  return parent;
}

describe('the target', () => {
  onPhone(
    'the origin and the clip are taken when it is bound, and the clip does not change the projection',
    () => {
      const stage = new Stage();
      const { g, g3d } = stage;
      g3d.releaseTarget();
      g.translate(2, 3);
      g.setClip(1, 1, 10, 6);
      g3d.bindTarget(g);
      g.translate(50, 50);
      expect([
        g3d.getViewportX(),
        g3d.getViewportY(),
        g3d.getViewportWidth(),
        g3d.getViewportHeight(),
      ]).toEqual([1, 1, 10, 6]);
      g3d.setViewport(0, 0, 12, 12);
      expect(stage.draw(square(), moved(1, 0, 0)).box()).toEqual([8, 4, 13, 10]);
    },
  );

  onPhone('depth belongs to its pixels, and outlasts a change of viewport', () => {
    const stage = new Stage().draw(square(RED), moved(-1, 0, 1));
    stage.g3d.setViewport(4, 0, 8, SIDE);
    expect(stage.draw(square(GREEN)).row()).toEqual(runs([8, RED], [4, GREEN], [4, 0]));
  });

  onPhone('the depth range, the depth offset and a target without depth decide what is in front', () => {
    const stage = new Stage();
    stage.g3d.setDepthRange(0.5, 1);
    stage.draw(square(RED), moved(0, 0, 9)).g3d.setDepthRange(0, 0.5);
    expect(stage.draw(square(GREEN), moved(0, 0, -9)).at()).toBe(GREEN);
    expect(stage.draw(square(BLUE, compositing({ DepthOffset: [0, 1] })), moved(0, 0, -9)).at()).toBe(GREEN);
    stage.g3d.releaseTarget();
    stage.g3d.bindTarget(stage.g, false, 0);
    expect(stage.draw(square(WHITE), moved(0, 0, -9.5)).at()).toBe(WHITE);
  });

  onPhone('3D blends with the 2D that is there', () => {
    const stage = new Stage();
    stage.g.setColor(0x204060);
    stage.g.fillRect(0, 0, SIDE, SIDE);
    const mesh = square(0x80ff0000, compositing({ Blending: m.CompositingMode.ALPHA }));
    const parent = group(mesh);
    parent.setAlphaFactor(0.5);
    mesh.setAlphaFactor(0.8);
    const alpha = (0.4 * 128) / 255;
    expectColour(stage.draw(parent).at(), [
      255 * alpha + 32 * (1 - alpha),
      64 * (1 - alpha),
      96 * (1 - alpha),
    ]);
  });

  onPhone('an RGBA image keeps the alpha that is rendered into it, and its later changes show', () => {
    const target = new m.Image2D(m.Image2D.RGBA, 2, 1);
    const sprite = new m.Sprite3D(false, target, compositing({ AlphaThreshold: 0.5 }));
    expect(new Stage().draw(sprite).row(7).slice(7, 9)).toEqual([WHITE, WHITE]);
    const { g3d } = new Stage();
    g3d.releaseTarget();
    g3d.bindTarget(target);
    g3d.clear(null);
    g3d.render(square(0xff000000 | GREEN), moved(1, 0, 0));
    expect(new Stage().draw(sprite).row(7).slice(7, 9)).toEqual([0, GREEN]);
    target.set(0, 0, 1, 1, [0, 0, 255, 255]);
    expect(new Stage().draw(sprite).row(7).slice(7, 9)).toEqual([BLUE, GREEN]);
  });

  onPhone("a background's crop is stretched over the viewport, with a border or repeated", () => {
    const stage = new Stage();
    const background = made(m.Background, {
      Color: WHITE,
      Image: picture(3, RED, GREEN, BLUE),
      Crop: [-2, 0, 8, 2],
    });
    stage.g3d.clear(background);
    expect(stage.row(0)).toEqual(runs([4, WHITE], [2, RED], [2, GREEN], [2, BLUE], [6, WHITE]));
    expect(stage.row(8)).toEqual(runs([SIDE, WHITE]));
    background.setImageMode(m.Background.REPEAT, m.Background.REPEAT);
    stage.g3d.clear(background);
    expect(stage.row(8).filter((_, x) => x % 2 === 0)).toEqual([
      GREEN,
      BLUE,
      RED,
      GREEN,
      BLUE,
      RED,
      GREEN,
      BLUE,
    ]);
  });

  onPhone('vertices, triangles and pixels are charged at the rates of the profile', ({ phone }) => {
    const costWith = (rates) => {
      const stage = new Stage();
      const mesh = square();
      phone.profile.cpu = {
        ...phone.profile.cpu,
        cyclesPerVertex: 0,
        cyclesPerTriangle: 0,
        cyclesPer3dPixel: 0,
        ...rates,
      };
      const before = meter.fuel;
      stage.draw(mesh);
      return before - meter.fuel;
    };
    const call = costWith({});
    expect(costWith({ cyclesPerTriangle: 7 }) - call).toBe(2 * 7);
    expect(costWith({ cyclesPer3dPixel: 3 }) - call).toBe(SIDE * SIDE * 3);
    expect(costWith({ cyclesPerVertex: 1 }) - call).toBeGreaterThanOrEqual(4);
  });
});

describe('the scene graph', () => {
  onPhone('lower layers come first, and within a layer what is opaque', () => {
    const blended = square(0xff000000 | RED, compositing({ Blending: m.CompositingMode.ALPHA_ADD }));
    const [opaque, lower] = [square(GREEN), square(BLUE, look({ Layer: -1 }))];
    expect(new Stage().draw(group(blended, opaque, lower)).at()).toBe(RED | GREEN);
  });

  onPhone('what does not use the depth buffer keeps its place in the order of the scene graph', () => {
    const [far, cover, near] = [
      square(RED),
      square(GREEN, compositing({ DepthTestEnable: false })),
      square(BLUE),
    ];
    far.setTranslation(0, 0, -1);
    cover.setTranslation(-1, 0, -2);
    near.setTranslation(1.5, 0, 1);
    expect(new Stage().draw(group(far, cover, near)).row()).toEqual(runs([8, GREEN], [4, RED], [4, BLUE]));
  });

  onPhone("scope and the enable flag hide a node, and the given node's own transformation is ignored", () => {
    const [hidden, outOfScope, shown] = [square(RED), square(GREEN), square(BLUE)];
    const root = group(shown, group(hidden), outOfScope);
    hidden.getParent().setRenderingEnable(false);
    outOfScope.setScope(2);
    root.setScope(0);
    root.setTranslation(99, 0, 0);
    const stage = new Stage();
    stage.camera.setScope(1);
    expect(stage.draw(root).at()).toBe(BLUE);
  });

  onPhone('a world clears, and leaves its camera and its enabled lights current', () => {
    const [camera, light, off, mesh] = [new m.Camera(), new m.Light(), new m.Light(), square(RED)];
    const world = made(m.World, {
      ActiveCamera: camera,
      Background: made(m.Background, { Color: BLUE }),
      Scale: [0, 0, 0],
    });
    world.addChild(group(camera, off, light, mesh));
    camera.setPerspective(90, 1, 1, 10);
    camera.setTranslation(0, 0, 2);
    light.setTranslation(5, 0, 0);
    off.setRenderingEnable(false);
    const stage = new Stage();
    stage.g3d.render(world);
    const transform = new m.Transform();
    expect(stage.row()).toEqual(runs([4, BLUE], [8, RED], [4, BLUE]));
    expect([stage.g3d.getCamera(transform), elementsOf(transform)[11]]).toEqual([camera, 2]);
    expect([stage.g3d.getLightCount(), stage.g3d.getLight(0, transform), elementsOf(transform)[3]]).toEqual([
      1,
      light,
      5,
    ]);
  });

  onPhone(
    'culling and winding choose the faces, and a flat triangle has the colour of its third vertex',
    () => {
      const { CULL_FRONT, WINDING_CW, SHADE_FLAT } = m.PolygonMode;
      const shows = (settings) =>
        new Stage().draw(square(RED, look({ PolygonMode: made(m.PolygonMode, settings) }))).at();
      expect([{}, { Culling: CULL_FRONT }, { Winding: WINDING_CW }].map(shows)).toEqual([RED, 0, 0]);
      const mesh = square(0, look({ PolygonMode: made(m.PolygonMode, { Shading: SHADE_FLAT }) }));
      mesh.getVertexBuffer().setColors(array(3, [9, 9, 9, 9, 9, 9, 255, 0, 0, 0, 255, 0], Int8Array));
      const stage = new Stage().draw(mesh);
      expect([stage.at(1, 1), stage.at(14, 14)]).toEqual([RED, GREEN]);
    },
  );

  onPhone('a morphing mesh blends colours as unsigned', () => {
    const [base, target] = [square(), new m.VertexBuffer()];
    const all = (level) => array(3, runs([12, level]), Int8Array);
    base.getVertexBuffer().setColors(all(100));
    target.setColors(all(200));
    const mesh = new m.MorphingMesh(
      base.getVertexBuffer(),
      [target],
      base.getIndexBuffer(0),
      new m.Appearance(),
    );
    mesh.setWeights([0.5]);
    expect(new Stage().draw(mesh).at()).toBe(150 * 0x10101);
  });
});

describe('lighting', () => {
  const DIFFUSE = [200, 100, 50];
  const matte = (settings = {}) => made(m.Material, { Color: [m.Material.DIFFUSE, 0xffc86432], ...settings });
  const times = (factor) => DIFFUSE.map((level) => level * factor);

  /** Every corner of the square is lit alike by a light on its axis. */
  function lit(material, light, place, polygonMode = null, transform = null) {
    const stage = new Stage();
    stage.g3d.addLight(made(m.Light, light), place);
    return stage
      .draw(square(0xff4080c0, look({ Material: material, PolygonMode: polygonMode })), transform)
      .at();
  }

  function turned(degrees) {
    const transform = new m.Transform();
    transform.postRotate(degrees, 0, 1, 0);
    return transform;
  }

  onPhone('a directional light falls off with the cosine, and the sum is clamped', () => {
    expectColour(lit(matte(), {}, turned(60)), times(0.5));
    expectColour(lit(matte(), { Intensity: 2 }, null), times(2));
    expect(lit(matte(), { Scope: 0 }, null)).toBe(0);
  });

  onPhone('ambient light and emission add up, and tracking takes the colour of the vertices', () => {
    const ambient = { Mode: m.Light.AMBIENT, Color: 0xff8000 };
    const glowing = matte();
    glowing.setColor(m.Material.EMISSIVE, 0x010203);
    expectColour(lit(glowing, ambient, null), [1 + 51, 2 + (51 * 128) / 255, 3]);
    expectColour(lit(matte({ VertexColorTrackingEnable: true }), ambient, null), [64, (128 * 128) / 255, 0]);
  });

  onPhone('an omnidirectional light is attenuated, and a spot narrowed', () => {
    const distance = Math.sqrt(6);
    const cosine = 2 / distance;
    const omni = { Mode: m.Light.OMNI, Attenuation: [0.5, 0.2, 0.1] };
    expectColour(lit(matte(), omni, moved(0, 0, 2)), times(cosine / (0.5 + 0.2 * distance + 0.1 * 6)));
    const spot = { Mode: m.Light.SPOT, SpotExponent: 2.5, SpotAngle: 36 };
    expectColour(lit(matte(), spot, moved(0, 0, 2)), times(cosine ** 3.5));
    expect(lit(matte(), { ...spot, SpotAngle: 35 }, moved(0, 0, 2))).toBe(0);
  });

  onPhone('a highlight follows the half vector, to the direction of the camera or to its place', () => {
    const shiny = made(m.Material, { Color: [m.Material.DIFFUSE, 0], Shininess: 8 });
    shiny.setColor(m.Material.SPECULAR, RED);
    expectColour(lit(shiny, {}, turned(60)), [255 * Math.cos(Math.PI / 6) ** 8, 0, 0]);
    const local = made(m.PolygonMode, { LocalCameraLightingEnable: true });
    const half = Math.acos(2 / Math.sqrt(6)) / 2;
    expectColour(lit(shiny, {}, null, local, moved(0, 0, -2)), [255 * Math.cos(half) ** 8, 0, 0]);
  });

  onPhone(
    'normals follow the inverse transpose, and back faces are lit only if lighting is two-sided',
    () => {
      const sheared = new m.Transform();
      sheared.set([1, 0, 0, 0, 0, 1, 0, 0, 0.75, 0, 1, 0, 0, 0, 0, 1]);
      expectColour(lit(matte(), {}, null, null, sheared), times(0.8));
      const both = (TwoSidedLightingEnable) =>
        made(m.PolygonMode, { Culling: m.PolygonMode.CULL_NONE, TwoSidedLightingEnable });
      expectColour(lit(matte(), {}, null, both(true), turned(180)), DIFFUSE);
      expect(lit(matte(), {}, null, both(false), turned(180))).toBe(0);
    },
  );

  onPhone("a skin's normals turn with its bones", () => {
    const [base, bone, stage] = [square(), new m.Group(), new Stage()];
    const mesh = new m.SkinnedMesh(
      base.getVertexBuffer(),
      base.getIndexBuffer(0),
      look({ Material: matte() }),
      bone,
    );
    mesh.addTransform(bone, 1, 0, 4);
    bone.setOrientation(60, 1, 0, 0);
    stage.g3d.addLight(new m.Light(), null);
    expectColour(stage.draw(mesh).at(), times(0.5));
  });

  onPhone('fog is linear or exponential in the distance', () => {
    const fogged = (settings) =>
      new Stage()
        .draw(square(RED, look({ Fog: made(m.Fog, { Color: BLUE, ...settings }) })), moved(0, 0, -4))
        .at();
    expectColour(fogged({ Linear: [3, 7] }), [255 * 0.75, 0, 255 * 0.25]);
    expectColour(fogged({ Mode: m.Fog.EXPONENTIAL, Density: 0.3 }), [
      255 * Math.exp(-1.2),
      0,
      255 * (1 - Math.exp(-1.2)),
    ]);
  });
});

describe('textures and sprites', () => {
  const textured = (...textures) => {
    const mesh = square(0xff808080);
    textures.forEach((texture, unit) => mesh.getAppearance(0).setTexture(unit, texture));
    return new Stage().draw(mesh);
  };
  const replacing = (image, settings = {}) =>
    made(m.Texture2D, { Blending: m.Texture2D.FUNC_REPLACE, ...settings }, image);

  onPhone('(0, 0) is the top left of a texture, whose transformation and wrapping apply', () => {
    const image = picture(2, RED, GREEN, BLUE, WHITE);
    const stage = textured(replacing(image));
    expect([stage.at(0, 0), stage.at(15, 0), stage.at(0, 15)]).toEqual([RED, GREEN, BLUE]);
    const twice = { Scale: [2, 1, 1], Translation: [-0.5, 0, 0] };
    expect(textured(replacing(image, twice)).row(0)).toEqual(
      runs([4, GREEN], [4, RED], [4, GREEN], [4, RED]),
    );
    const clamped = { ...twice, Wrapping: [m.Texture2D.WRAP_CLAMP, m.Texture2D.WRAP_REPEAT] };
    expect(textured(replacing(image, clamped)).row(0)).toEqual(runs([8, RED], [8, GREEN]));
  });

  onPhone('coordinates are divided by q at each pixel', () => {
    const projective = new m.Transform();
    projective.set([4, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1]);
    // 4s / (3s + 1) reaches a half at s = 0.2.
    expect(textured(replacing(picture(2, RED, GREEN), { Transform: projective })).row()).toEqual(
      runs([3, RED], [13, GREEN]),
    );
  });

  onPhone(
    'the second unit works on the result of the first, and an image has only the components of its format',
    () => {
      const colourful = Image.createRGBImage(Int32Array.of(0x40306090), 1, 1, true);
      const [luminance, alpha] = [m.Image2D.LUMINANCE, m.Image2D.ALPHA].map(
        (format) => new m.Image2D(format, colourful),
      );
      const adding = made(m.Texture2D, { Blending: m.Texture2D.FUNC_ADD }, luminance);
      expectColour(textured(new m.Texture2D(picture(1, RED)), adding).at(), [128 + 96, 96, 96]);
      expect(textured(replacing(alpha)).at()).toBe(0x808080);
      const sprite = new m.Sprite3D(true, alpha, compositing({ Blending: m.CompositingMode.ALPHA }));
      expect(new Stage().draw(sprite).at()).toBe(0x404040);
    },
  );

  onPhone('a scaled sprite is a unit square that faces the camera, even close to it', () => {
    const sprite = made(
      m.Sprite3D,
      { Scale: [2, 1, 1], Orientation: [70, 1, 1, 1] },
      true,
      picture(1, RED),
      look({}),
    );
    const stage = new Stage();
    stage.camera.setPerspective(90, 1, 0.001, 10);
    expect(stage.draw(group(sprite), moved(0, 1, -2)).box()).toEqual([4, 2, 12, 6]);
    expect(stage.draw(sprite, moved(0, 0, -0.0011)).box()).toEqual([0, 0, SIDE, SIDE]);
  });

  onPhone('a negative crop flips a sprite, and what lies outside the image is not drawn', () => {
    const wide = picture(5000, ...runs([4997, 0], [1, RED], [1, GREEN], [1, BLUE]));
    for (const image of [picture(3, RED, GREEN, BLUE), wide]) {
      const sprite = made(m.Sprite3D, { Crop: [image.getWidth() - 3, 0, -4, 1] }, false, image, look({}));
      const stage = new Stage().draw(square(WHITE), moved(0, 0, -1));
      expect(stage.draw(sprite).row(7).slice(5, 11)).toEqual([WHITE, WHITE, BLUE, GREEN, RED, WHITE]);
    }
  });
});
