import { expect } from '@jest/globals';
import * as m from '#api/optional/m3g/index';
import { expectClose, onPhone, read, square } from './stage';

const { LINEAR, SLERP, SPLINE, SQUAD, STEP, LOOP } = m.KeyframeSequence;
const P = m.AnimationTrack;
const NEVER = 0x7fffffff;

/** Each key is a time and then its value. */
function attach(target, property, keys, { interpolation = LINEAR, loops = false, duration = 1000 } = {}) {
  const sequence = new m.KeyframeSequence(keys.length, keys[0].length - 1, interpolation);
  keys.forEach(([time, ...value], i) => sequence.setKeyframe(i, time, value));
  sequence.setDuration(duration);
  if (loops) sequence.setRepeatMode(LOOP);
  const track = new m.AnimationTrack(sequence, property);
  const controller = new m.AnimationController();
  track.setController(controller);
  target.addAnimationTrack(track);
  return { sequence, controller };
}

/** The intensity of a light at each time. */
function curve(keys, options, times, change = (_parts) => {}) {
  const light = new m.Light();
  change(attach(light, P.INTENSITY, keys, options));
  return times.map((time) => (light.animate(time), light.getIntensity()));
}

/** The angle about Z at each time, for keys that are a time and an angle. */
function turns(keys, options, times) {
  const node = new m.Group();
  const half = (degrees) => (degrees * Math.PI) / 360;
  attach(
    node,
    P.ORIENTATION,
    keys.map(([time, angle]) => [time, 0, 0, 3 * Math.sin(half(angle)), 3 * Math.cos(half(angle))]),
    options,
  );
  return times.map((time) => {
    node.animate(time);
    const [angle, , , z] = read(4, (out) => node.getOrientation(out));
    return angle * z;
  });
}

const KEYS = [
  [100, 10],
  [200, 30],
  [500, 0],
  [900, 40],
];

function hermite(s, from, to, outgoing, incoming) {
  const basis = [
    2 * s ** 3 - 3 * s ** 2 + 1,
    -2 * s ** 3 + 3 * s ** 2,
    s ** 3 - 2 * s ** 2 + s,
    s ** 3 - s ** 2,
  ];
  return [from, to, outgoing, incoming].reduce((sum, value, i) => sum + value * basis[i], 0);
}

/** The spline through KEYS at 125, at 300, and in a loop at 950. */
const SPLINE_VALUES = [
  hermite(0.25, 10, 30, 0, ((2 * 100) / 400) * ((0 - 10) / 2)),
  hermite(1 / 3, 30, 0, ((2 * 300) / 400) * ((0 - 10) / 2), ((2 * 300) / 700) * ((40 - 30) / 2)),
  hermite(0.25, 40, 10, ((2 * 200) / 600) * ((10 - 0) / 2), ((2 * 200) / 300) * ((30 - 40) / 2)),
];

onPhone('a constant sequence holds its ends, and a loop joins them', () => {
  expectClose(curve(KEYS, {}, [-50, 100, 150, 350, 900, 5000]), [10, 10, 20, 15, 40, 40]);
  expectClose(curve(KEYS, { loops: true }, [950, 1050, 50, -50, 3150]), [32.5, 17.5, 17.5, 32.5, 20]);
  expect(curve(KEYS, { interpolation: STEP, loops: true }, [99, 100, 199, 200])).toEqual([40, 10, 10, 30]);
});

onPhone('of keyframes at one time, the first ends a segment and the last starts one', () => {
  const keys = [0, 100, 100, 100, 200].map((time, i) => [time, 10 * i]);
  expectClose(curve(keys, {}, [50, 100, 150]), [5, 30, 35]);
});

onPhone('the valid range may wrap round', () => {
  const keys = [KEYS[2], [0, 99], KEYS[0], KEYS[1]];
  expectClose(
    curve(keys, {}, [0, 350, 800], ({ sequence }) => sequence.setValidRange(2, 0)),
    [10, 15, 0],
  );
});

onPhone('SPLINE is a Catmull-Rom spline with tangents scaled for uneven times', () => {
  const values = [
    ...curve(KEYS, { interpolation: SPLINE }, [125, 300]),
    ...curve(KEYS, { interpolation: SPLINE, loops: true }, [950]),
  ];
  expectClose(values, SPLINE_VALUES);
});

onPhone('SLERP turns at a constant speed, and takes the long way if the quaternions say so', () => {
  const keys = [
    [0, 0],
    [100, 300],
  ];
  expectClose(turns(keys, { interpolation: SLERP }, [10, 50, 90]), [30, 150, 270], 3);
});

onPhone('about one axis, SQUAD is the spline of the angles', () => {
  const values = [
    ...turns(KEYS, { interpolation: SQUAD }, [125, 300]),
    ...turns(KEYS, { interpolation: SQUAD, loops: true }, [950]),
  ];
  expectClose(values, SPLINE_VALUES, 3);
});

onPhone('a controller maps world time, and changes speed without a jump', () => {
  const controller = new m.AnimationController();
  controller.setPosition(0, 3000);
  controller.setSpeed(0.5, 3000);
  expect(controller.getPosition(5000)).toBe(1000);
  controller.setSpeed(-2, 5000);
  expect([controller.getRefWorldTime(), controller.getPosition(5100)]).toEqual([5000, 800]);
});

onPhone('active tracks are summed by weight, and inactive ones leave the property alone', () => {
  const light = new m.Light();
  const [first, second] = [8, 100].map((value) => attach(light, P.INTENSITY, [[0, value]]).controller);
  first.setWeight(0.5);
  first.setActiveInterval(10, 30);
  second.setWeight(2);
  second.setActiveInterval(20, 30);
  const steps = [0, 10, 20, 30].map((time) => [light.animate(time), light.getIntensity()]);
  expect(steps.flat()).toEqual([10, 1, 10, 4, 10, 204, NEVER, 204]);
});

onPhone('the validity is the time until something changes', () => {
  const [mesh, material] = [square(), new m.Material()];
  mesh.getAppearance(0).setMaterial(material);
  expect(mesh.animate(0)).toBe(NEVER);
  attach(material, P.SHININESS, KEYS, { interpolation: STEP }).controller.setSpeed(2, 0);
  expect([0, 125, 450].map((time) => mesh.animate(time))).toEqual([50, 125, NEVER]);
  attach(mesh, P.ALPHA, KEYS);
  expect(mesh.animate(125)).toBe(0);
});

onPhone('each property is set, and clamped to what it can hold', () => {
  const image = new m.Image2D(m.Image2D.RGB, 1, 1);
  const camera = new m.Camera();
  camera.setPerspective(60, 1, 1, 9);
  const parameters = (target) => read(4, (out) => target.getProjection(out));
  const crop = (target) => [
    target.getCropX(),
    target.getCropY(),
    target.getCropWidth(),
    target.getCropHeight(),
  ];
  const [vertices, triangles] = [new m.VertexBuffer(), new m.TriangleStripArray(0, [3])];
  const morphing = new m.MorphingMesh(vertices, [vertices, vertices], triangles, null);
  morphing.setWeights([7, 7]);
  const colour = [2, 0.5, -1];
  const cases = [
    [new m.Group(), P.ALPHA, [2], (node) => node.getAlphaFactor(), 1],
    [new m.Group(), P.VISIBILITY, [0.49], (node) => node.isRenderingEnabled(), false],
    [new m.Group(), P.PICKABILITY, [0.5], (node) => node.isPickingEnabled(), true],
    [new m.Group(), P.SCALE, [3], (node) => read(3, (out) => node.getScale(out)), [3, 3, 3]],
    [
      new m.Texture2D(image),
      P.TRANSLATION,
      [1, 2, 3],
      (it) => read(3, (out) => it.getTranslation(out)),
      [1, 2, 3],
    ],
    [new m.Texture2D(image), P.COLOR, colour, (texture) => texture.getBlendColor(), 0xff8000],
    [new m.Background(), P.ALPHA, [0.2], (background) => background.getColor(), 0x33000000],
    [new m.Background(), P.CROP, [-1.6, 2.4, -5, 6], crop, [-2, 2, 0, 6]],
    [new m.Sprite3D(true, image, null), P.CROP, [1, 2, -5000, 6], crop, [1, 2, -1024, 6]],
    [new m.Sprite3D(true, image, null), P.CROP, [4, 5], crop, [4, 5, 1, 1]],
    [new m.VertexBuffer(), P.COLOR, colour, (buffer) => buffer.getDefaultColor(), 0xffff8000 | 0],
    [new m.Material(), P.ALPHA, [0], (material) => material.getColor(m.Material.DIFFUSE), 0xcccccc],
    [
      new m.Material(),
      P.AMBIENT_COLOR,
      colour,
      (material) => material.getColor(m.Material.AMBIENT),
      0xff8000,
    ],
    [
      new m.Material(),
      P.DIFFUSE_COLOR,
      colour,
      (material) => material.getColor(m.Material.DIFFUSE),
      0xffff8000 | 0,
    ],
    [
      new m.Material(),
      P.EMISSIVE_COLOR,
      colour,
      (material) => material.getColor(m.Material.EMISSIVE),
      0xff8000,
    ],
    [
      new m.Material(),
      P.SPECULAR_COLOR,
      colour,
      (material) => material.getColor(m.Material.SPECULAR),
      0xff8000,
    ],
    [new m.Material(), P.SHININESS, [200], (material) => material.getShininess(), 128],
    [new m.Light(), P.COLOR, colour, (light) => light.getColor(), 0xff8000],
    [new m.Light(), P.SPOT_ANGLE, [100], (light) => light.getSpotAngle(), 90],
    [new m.Light(), P.SPOT_EXPONENT, [-1], (light) => light.getSpotExponent(), 0],
    [new m.Fog(), P.DENSITY, [-1], (fog) => fog.getDensity(), 0],
    [new m.Fog(), P.NEAR_DISTANCE, [-3], (fog) => fog.getNearDistance(), -3],
    [new m.Fog(), P.FAR_DISTANCE, [5], (fog) => fog.getFarDistance(), 5],
    [camera.duplicate(), P.FIELD_OF_VIEW, [500], (it) => Math.floor(parameters(it)[0]), 179],
    [camera.duplicate(), P.NEAR_DISTANCE, [-1], (it) => Math.ceil(parameters(it)[2]), 1],
    [camera.duplicate(), P.FAR_DISTANCE, [20], parameters, [60, 1, 1, 20]],
    [morphing, P.MORPH_WEIGHTS, [0.5], (mesh) => read(2, (out) => mesh.getWeights(out)), [0.5, 0]],
  ];
  for (const [target, property, value, get, expected] of cases) {
    attach(target, property, [[0, ...value]]);
    target.animate(0);
    expect([property, get(target)]).toEqual([property, expected]);
  }
});
