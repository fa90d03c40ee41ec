// A call for each exception in the Javadoc's "Throws" clauses, and for the edges of what is allowed.
import { expect } from '@jest/globals';
import { Image } from '#api/javax/microedition/lcdui/index';
import * as m from '#api/optional/m3g/index';
import { Stage, array, bufferOf, onPhone, square } from './stage';

const NULL = 'NullPointerException';
const ARGUMENT = 'IllegalArgumentException';
const INDEX = 'IndexOutOfBoundsException';
const STATE = 'IllegalStateException';
const ARITHMETIC = 'ArithmeticException';
const NONE = 'nothing';

const bytes = (length) => new Int8Array(length);
const floats = (length) => new Float32Array(length);
const image = (width = 2, format = m.Image2D.RGB) => new m.Image2D(format, width, 2);
const strip = () => new m.TriangleStripArray(0, [3]);
const sequence = (size = 3) => new m.KeyframeSequence(2, size, m.KeyframeSequence.LINEAR);
const track = (property = m.AnimationTrack.SCALE, size = 3) => new m.AnimationTrack(sequence(size), property);
const triangle = () => bufferOf([0, 0, 0, 1, 0, 0, 0, 1, 0]);
const morph = (...targets) => new m.MorphingMesh(triangle(), targets, strip(), new m.Appearance());
const skin = (skeleton = new m.Group()) =>
  new m.SkinnedMesh(triangle(), strip(), new m.Appearance(), skeleton);
const sprite = () => new m.Sprite3D(true, image(), null);
const texture = () => new m.Texture2D(image());
const g3d = () => new Stage().g3d;
const flat = () => also(new m.Transform(), (transform) => transform.postScale(1, 0, 1));
const unbound = () => also(g3d(), (graphics) => graphics.releaseTarget());
const pick = (node) => within(node).pick(-1, 0, 0, 1, 0, 0, -1, null);
const rgba = () => also(new m.Background(), (background) => background.setImage(image(2, m.Image2D.RGBA)));

function also(value, change) {
  change(value);
  return value;
}

function within(child, group = new m.Group()) {
  group.addChild(child);
  return group;
}

function world(camera = new m.Camera()) {
  return also(within(camera, new m.World()), (made) => made.setActiveCamera(camera));
}

function animate(change) {
  const node = new m.Group();
  const animation = track();
  animation.setController(new m.AnimationController());
  change(animation.getKeyframeSequence());
  node.addAnimationTrack(animation);
  node.animate(0);
}

function boned(use, ...range) {
  const bone = new m.Group();
  const mesh = skin(within(bone));
  mesh.addTransform(bone, ...(range.length > 0 ? range : [1, 0, 3]));
  use(mesh, bone);
}

function aligned(reference) {
  const node = new m.Group();
  node.setAlignment(reference(node), m.Node.ORIGIN, null, m.Node.NONE);
  return node;
}

const CALLS = {
  AnimationController: [
    [ARGUMENT, () => new m.AnimationController().setActiveInterval(2, 1)],
    [ARGUMENT, () => new m.AnimationController().setWeight(-0.1)],
  ],
  AnimationTrack: [
    [NULL, () => new m.AnimationTrack(null, m.AnimationTrack.ALPHA)],
    [ARGUMENT, () => track(255, 1), () => track(277, 1), () => track(m.AnimationTrack.ALPHA, 3)],
    [ARGUMENT, () => track(m.AnimationTrack.CROP, 3), () => track(m.AnimationTrack.ORIENTATION, 3)],
    [NONE, () => track(m.AnimationTrack.CROP, 2), () => track(m.AnimationTrack.MORPH_WEIGHTS, 9)],
  ],
  Appearance: [
    [INDEX, () => new m.Appearance().setLayer(64), () => new m.Appearance().setLayer(-64)],
    [INDEX, () => new m.Appearance().setTexture(2, null), () => new m.Appearance().getTexture(-1)],
  ],
  Background: [
    [ARGUMENT, () => new m.Background().setImage(image(2, m.Image2D.LUMINANCE_ALPHA))],
    [ARGUMENT, () => new m.Background().setImageMode(32, 34), () => new m.Background().setCrop(0, 0, 1, -1)],
    [NONE, () => new m.Background().setImage(null), () => new m.Background().setCrop(-9, -9, 0, 0)],
  ],
  Camera: [
    [ARGUMENT, () => new m.Camera().setParallel(0, 1, 1, 2), () => new m.Camera().setParallel(1, 0, 1, 2)],
    [
      ARGUMENT,
      () => new m.Camera().setPerspective(180, 1, 1, 2),
      () => new m.Camera().setPerspective(9, 1, 0, 2),
    ],
    [ARGUMENT, () => new m.Camera().getProjection(floats(3))],
    [NULL, () => new m.Camera().setGeneric(null)],
    [
      ARITHMETIC,
      () => also(new m.Camera(), (c) => c.setParallel(1, 1, 2, 2)).getProjection(new m.Transform()),
    ],
    [NONE, () => also(new m.Camera(), (c) => c.setParallel(1, 1, 2, 2)).getProjection(null)],
  ],
  CompositingMode: [
    [
      ARGUMENT,
      () => new m.CompositingMode().setBlending(69),
      () => new m.CompositingMode().setAlphaThreshold(1.01),
    ],
  ],
  Fog: [[ARGUMENT, () => new m.Fog().setMode(82), () => new m.Fog().setDensity(-1)]],
  Graphics3D: [
    [NULL, () => unbound().bindTarget(null), () => g3d().render(null), () => g3d().render(null, null)],
    [NULL, () => g3d().render(triangle(), strip(), null, null), () => g3d().addLight(null, null)],
    [STATE, () => g3d().bindTarget(image()), () => unbound().clear(null), () => unbound().render(world())],
    [STATE, () => unbound().render(square(), null), () => g3d().render(new m.World())],
    [STATE, () => g3d().render(also(new m.World(), (made) => made.setActiveCamera(new m.Camera())))],
    [STATE, () => g3d().render(also(world(), (made) => made.setBackground(rgba())))],
    [STATE, () => also(g3d(), (graphics) => graphics.setCamera(null, null)).render(square(), null)],
    [STATE, () => g3d().render(new m.VertexBuffer(), strip(), new m.Appearance(), null)],
    [STATE, () => g3d().render(triangle(), new m.TriangleStripArray(1, [3]), new m.Appearance(), null)],
    [NONE, () => g3d().render(new m.VertexBuffer(), strip(), new m.Appearance(), null, 0)],
    [NONE, () => g3d().render(new m.Mesh(new m.VertexBuffer(), strip(), null), null)],
    [ARGUMENT, () => unbound().bindTarget(Image.createImage(2, 2)), () => unbound().bindTarget(image(2049))],
    [
      ARGUMENT,
      () => unbound().bindTarget(image(2, m.Image2D.ALPHA)),
      () => unbound().bindTarget(image(), true, 1),
    ],
    [ARGUMENT, () => unbound().bindTarget(new m.Image2D(m.Image2D.RGB, 1, 1, bytes(3)))],
    [ARGUMENT, () => g3d().setViewport(0, 0, 0, 1), () => g3d().setViewport(0, 0, 1, 2049)],
    [ARGUMENT, () => g3d().setDepthRange(-0.1, 1), () => g3d().setDepthRange(0, 1.1)],
    [ARGUMENT, () => g3d().clear(rgba()), () => g3d().render(new m.Light(), null)],
    [ARITHMETIC, () => g3d().setCamera(new m.Camera(), flat())],
    [ARITHMETIC, () => g3d().render(world(also(new m.Camera(), (camera) => camera.setScale(0, 1, 1))))],
    [INDEX, () => g3d().setLight(0, null, null), () => g3d().getLight(-1, null)],
    [NONE, () => unbound().releaseTarget(), () => g3d().addLight(new m.Light(), flat())],
  ],
  Group: [
    [NULL, () => new m.Group().addChild(null), () => new m.Group().pick(-1, 0, 0, null, null)],
    [ARGUMENT, () => also(new m.Group(), (group) => group.addChild(group)), () => within(new m.World())],
    [ARGUMENT, () => within(within(new m.Group()).getChild(0))],
    [ARGUMENT, () => also(within(new m.Group()), (group) => group.getChild(0).addChild(group))],
    [ARGUMENT, () => boned((mesh, bone) => mesh.getSkeleton().removeChild(bone))],
    [ARGUMENT, () => new m.Group().pick(-1, 1, 1, 1, 0, 0, 0, null)],
    [NONE, () => also(within(new m.Group()), (group) => group.addChild(group.getChild(0)))],
    [NONE, () => new m.Group().removeChild(null), () => new m.Group().removeChild(new m.Group())],
    [INDEX, () => new m.Group().getChild(0)],
    [STATE, () => new m.Group().pick(-1, 0, 0, new m.Camera(), null)],
    [STATE, () => pick(new m.Mesh(new m.VertexBuffer(), strip(), new m.Appearance()))],
  ],
  Image2D: [
    [NULL, () => new m.Image2D(m.Image2D.RGB, null), () => image().set(0, 0, 1, 1, null)],
    [ARGUMENT, () => image(2, 95), () => image(0), () => new m.Image2D(m.Image2D.RGB, 'image')],
    [ARGUMENT, () => new m.Image2D(m.Image2D.RGB, 2, 2, bytes(11))],
    [ARGUMENT, () => new m.Image2D(m.Image2D.RGB, 2, 2, bytes(3), bytes(3))],
    [ARGUMENT, () => new m.Image2D(m.Image2D.RGB, 2, 2, bytes(4), bytes(4))],
    [NONE, () => new m.Image2D(m.Image2D.RGB, 2, 2, bytes(4), bytes(769))],
    [ARGUMENT, () => image().set(-1, 0, 1, 1, bytes(3)), () => image().set(0, 0, 0, 1, bytes(3))],
    [ARGUMENT, () => image().set(0, 1, 1, 2, bytes(6)), () => image().set(0, 0, 1, 1, bytes(2))],
    [STATE, () => new m.Image2D(m.Image2D.ALPHA, 1, 1, bytes(1)).set(0, 0, 1, 1, bytes(1))],
    ['OutOfMemoryError', () => new m.Image2D(m.Image2D.RGB, 2000, 2000)],
  ],
  KeyframeSequence: [
    [
      ARGUMENT,
      () => new m.KeyframeSequence(0, 1, 176),
      () => sequence(0),
      () => new m.KeyframeSequence(1, 1, 181),
    ],
    [ARGUMENT, () => new m.KeyframeSequence(1, 3, m.KeyframeSequence.SQUAD), () => sequence().setDuration(0)],
    [ARGUMENT, () => sequence().setKeyframe(0, -1, floats(3)), () => sequence().setKeyframe(0, 0, floats(2))],
    [ARGUMENT, () => sequence().getKeyframe(0, floats(2)), () => sequence().setRepeatMode(194)],
    [NULL, () => sequence().setKeyframe(0, 0, null)],
    [INDEX, () => sequence().setKeyframe(2, 0, floats(3)), () => sequence().getKeyframe(-1, null)],
    [INDEX, () => sequence().setValidRange(2, 0), () => sequence().setValidRange(0, -1)],
    [STATE, () => animate(() => {})],
    [STATE, () => animate((keys) => (keys.setDuration(5), keys.setKeyframe(1, 6, floats(3))))],
    [STATE, () => animate((keys) => (keys.setDuration(5), keys.setKeyframe(0, 1, floats(3))))],
    [NONE, () => animate((keys) => (keys.setDuration(5), keys.setKeyframe(1, 5, floats(3))))],
    ['OutOfMemoryError', () => new m.KeyframeSequence(0x7fffffff, 0x7fffffff, 176)],
  ],
  Light: [
    [ARGUMENT, () => new m.Light().setMode(132), () => new m.Light().setSpotAngle(90.5)],
    [ARGUMENT, () => new m.Light().setSpotExponent(-1), () => new m.Light().setAttenuation(0, 0, 0)],
    [ARGUMENT, () => new m.Light().setAttenuation(2, -1, 0)],
  ],
  Loader: [
    [NULL, () => m.Loader.load(null), () => m.Loader.load(null, 0)],
    [INDEX, () => m.Loader.load(bytes(4), 4), () => m.Loader.load(bytes(4), -1)],
    ['IOException', () => m.Loader.load(bytes(4), 0), () => m.Loader.load('/missing.m3g')],
  ],
  Material: [
    [ARGUMENT, () => new m.Material().setColor(0, 0), () => new m.Material().setColor(1025, 0)],
    [ARGUMENT, () => new m.Material().getColor(3072), () => new m.Material().setShininess(129)],
  ],
  Mesh: [
    [NULL, () => new m.Mesh(null, strip(), null), () => new m.Mesh(triangle(), null, null)],
    [NULL, () => new m.Mesh(triangle(), [strip(), null], null)],
    [
      ARGUMENT,
      () => new m.Mesh(triangle(), [], null),
      () => new m.Mesh(triangle(), [strip(), strip()], [null]),
    ],
    [
      INDEX,
      () => square().setAppearance(1, null),
      () => square().getAppearance(1),
      () => square().getIndexBuffer(-1),
    ],
  ],
  MorphingMesh: [
    [NULL, () => new m.MorphingMesh(triangle(), null, strip(), null), () => morph(null)],
    [NULL, () => morph(triangle()).setWeights(null), () => morph(triangle()).getWeights(null)],
    [ARGUMENT, () => morph(), () => morph(triangle()).setWeights([]), () => morph(triangle()).getWeights([])],
    [INDEX, () => morph(triangle()).getMorphTarget(1)],
    [STATE, () => g3d().render(morph(square().getVertexBuffer()), null)],
    [STATE, () => pick(morph(triangle(), new m.VertexBuffer()))],
  ],
  Node: [
    [ARGUMENT, () => new m.Group().setAlphaFactor(1.1), () => new m.Group().align(new m.Group())],
    [ARGUMENT, () => new m.Group().setAlignment(null, 149, null, 144), () => aligned((node) => node)],
    [
      ARGUMENT,
      () => new m.Group().setAlignment(null, 145, null, 145),
      () => new m.Group().getAlignmentTarget(146),
    ],
    [ARGUMENT, () => new m.Group().getAlignmentReference(144)],
    [
      NULL,
      () => new m.Group().getTransformTo(null, flat()),
      () => new m.Group().getTransformTo(new m.Group(), null),
    ],
    [
      ARITHMETIC,
      () =>
        also(
          within(square()),
          (g) => (g.getChild(0).scale(0, 1, 1), g.getTransformTo(g.getChild(0), flat())),
        ),
    ],
    [STATE, () => within(aligned(() => new m.Group())).align(null), () => aligned(() => null).align(null)],
    [STATE, () => within(aligned((node) => within(new m.Group(), node).getChild(0))).align(null)],
    [NONE, () => within(aligned(() => null)).align(null)],
  ],
  Object3D: [
    [NULL, () => new m.Group().addAnimationTrack(null)],
    [ARGUMENT, () => new m.Fog().addAnimationTrack(track()), () => square().getReferences([null])],
    [
      ARGUMENT,
      () =>
        also(
          new m.Group(),
          (g) => (g.addAnimationTrack(track()), g.addAnimationTrack(g.getAnimationTrack(0))),
        ),
    ],
    [
      ARGUMENT,
      () => also(new m.Group(), (g) => [1, 3].forEach((size) => g.addAnimationTrack(track(270, size)))),
    ],
    [INDEX, () => new m.Group().getAnimationTrack(0)],
    [NONE, () => new m.Group().removeAnimationTrack(null)],
  ],
  PolygonMode: [
    [ARGUMENT, () => new m.PolygonMode().setCulling(163), () => new m.PolygonMode().setWinding(167)],
    [ARGUMENT, () => new m.PolygonMode().setShading(166)],
  ],
  RayIntersection: [
    [NULL, () => new m.RayIntersection().getRay(null)],
    [ARGUMENT, () => new m.RayIntersection().getRay(floats(5))],
    [INDEX, () => new m.RayIntersection().getTextureS(2), () => new m.RayIntersection().getTextureT(-1)],
  ],
  SkinnedMesh: [
    [
      NULL,
      () => skin(null),
      () => skin().addTransform(null, 1, 0, 1),
      () => skin().getBoneVertices(null, null, null),
    ],
    [NULL, () => boned((mesh, bone) => mesh.getBoneTransform(bone, null))],
    [ARGUMENT, () => skin(new m.World()), () => skin(within(new m.Group()).getChild(0))],
    [
      ARGUMENT,
      () => skin().addTransform(new m.Group(), 1, 0, 1),
      () => skin().getBoneTransform(new m.Group(), flat()),
    ],
    [ARGUMENT, () => boned(() => {}, 0, 0, 1), () => boned(() => {}, 1, 0, 0)],
    [ARGUMENT, () => boned((mesh, bone) => mesh.getBoneVertices(bone, new Int32Array(3), floats(2)))],
    [INDEX, () => boned(() => {}, 1, -1, 1), () => boned(() => {}, 1, 1, 65535)],
    [ARITHMETIC, () => boned((mesh, bone) => (bone.setScale(0, 0, 0), mesh.addTransform(bone, 1, 0, 1)))],
    [STATE, () => boned((mesh) => g3d().render(mesh, null), 1, 1, 3), () => boned(pick, 1, 0, 65535)],
  ],
  Sprite3D: [
    [NULL, () => new m.Sprite3D(true, null, null), () => sprite().setImage(null)],
    [ARGUMENT, () => sprite().setCrop(0, 0, 1025, 1), () => sprite().setCrop(0, 0, 1, -1025)],
  ],
  Texture2D: [
    [NULL, () => new m.Texture2D(null), () => texture().setImage(null)],
    [ARGUMENT, () => new m.Texture2D(image(3)), () => texture().setImage(image(2048))],
    [ARGUMENT, () => texture().setFiltering(211, 209), () => texture().setFiltering(208, 208)],
    [ARGUMENT, () => texture().setWrapping(240, 242), () => texture().setBlending(229)],
  ],
  Transform: [
    [
      NULL,
      () => flat().set(null),
      () => flat().get(null),
      () => flat().postMultiply(null),
      () => flat().transform(null),
    ],
    [ARGUMENT, () => flat().set(floats(15)), () => flat().get(floats(15)), () => flat().transform(floats(5))],
    [ARGUMENT, () => flat().postRotate(1, 0, 0, 0), () => flat().postRotateQuat(0, 0, 0, 0)],
    [ARGUMENT, () => flat().transform(array(4, [1, 2, 3, 4]), floats(4), true)],
    [ARGUMENT, () => flat().transform(array(2, [1, 2]), floats(3), true)],
    [ARITHMETIC, () => flat().invert()],
    [NONE, () => flat().postRotate(0, 0, 0, 0)],
  ],
  Transformable: [
    [
      NULL,
      () => square().getScale(null),
      () => square().getTransform(null),
      () => square().getCompositeTransform(null),
    ],
    [ARGUMENT, () => square().setOrientation(1, 0, 0, 0), () => square().preRotate(1, 0, 0, 0)],
    [ARGUMENT, () => square().getOrientation(floats(3)), () => square().getTranslation(floats(2))],
    [ARGUMENT, () => square().setTransform(also(flat(), (transform) => transform.set(floats(16))))],
    [NONE, () => texture().setTransform(also(flat(), (transform) => transform.set(floats(16))))],
  ],
  TriangleStripArray: [
    [NULL, () => new m.TriangleStripArray(0, null), () => strip().getIndices(null)],
    [ARGUMENT, () => new m.TriangleStripArray(0, []), () => new m.TriangleStripArray(0, [3, 2])],
    [ARGUMENT, () => new m.TriangleStripArray([0, 1, 2], [4]), () => strip().getIndices(new Int32Array(2))],
    [INDEX, () => new m.TriangleStripArray(-1, [3]), () => new m.TriangleStripArray(65533, [3])],
    [
      INDEX,
      () => new m.TriangleStripArray([0, 1, -1], [3]),
      () => new m.TriangleStripArray([0, 1, 65536], [3]),
    ],
    [NONE, () => new m.TriangleStripArray(65532, [3]), () => new m.TriangleStripArray([0, 1, 65535], [3])],
  ],
  VertexArray: [
    [ARGUMENT, () => new m.VertexArray(0, 2, 1), () => new m.VertexArray(65536, 2, 1)],
    [ARGUMENT, () => new m.VertexArray(1, 5, 1), () => new m.VertexArray(1, 2, 3)],
    [NULL, () => array(2, [1, 2]).set(0, 1, null), () => array(2, [1, 2]).get(0, 1, null)],
    [
      STATE,
      () => array(2, [1, 2]).set(0, 1, bytes(2)),
      () => array(2, [1, 2], Int8Array).get(0, 1, new Int16Array(2)),
    ],
    [
      ARGUMENT,
      () => array(2, [1, 2], Int8Array).set(0, -1, bytes(2)),
      () => array(2, [1, 2], Int8Array).get(0, 1, bytes(1)),
    ],
    [
      INDEX,
      () => array(2, [1, 2], Int8Array).set(-1, 1, bytes(2)),
      () => array(2, [1, 2], Int8Array).get(1, 1, bytes(2)),
    ],
  ],
  VertexBuffer: [
    [
      ARGUMENT,
      () => triangle().setPositions(array(2, [1, 2]), 1, null),
      () => triangle().setNormals(array(3, [1, 2, 3])),
    ],
    [
      ARGUMENT,
      () => triangle().setPositions(array(3, [1, 2, 3]), 1, [0, 0]),
      () => triangle().getPositions(floats(3)),
    ],
    [ARGUMENT, () => new m.VertexBuffer().setColors(array(3, [1, 2, 3]))],
    [ARGUMENT, () => new m.VertexBuffer().setTexCoords(0, array(4, [1, 2, 3, 4]), 1, null)],
    [ARGUMENT, () => square().getVertexBuffer().getTexCoords(0, floats(2))],
    [INDEX, () => triangle().setTexCoords(2, null, 1, null), () => triangle().getTexCoords(-1, null)],
    [
      NONE,
      () => triangle().setPositions(array(3, [1, 2, 3]), 1, null),
      () => triangle().setPositions(null, 1, []),
    ],
  ],
  World: [[NULL, () => new m.World().setActiveCamera(null)]],
};

function thrownBy(call) {
  try {
    call();
    return NONE;
  } catch (error) {
    return error.constructor.name;
  }
}

for (const [name, rows] of Object.entries(CALLS)) {
  onPhone(`${name} throws what its Javadoc says`, () => {
    for (const [expected, ...calls] of rows) {
      for (const call of calls) expect([String(call), thrownBy(call)]).toEqual([String(call), expected]);
    }
  });
}
