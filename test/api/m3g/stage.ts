import { expect, test } from '@jest/globals';
import { Image } from '#api/javax/microedition/lcdui/index';
import * as m3g from '#api/optional/m3g/index';
import { rig } from '#test/support/rig';

const { Appearance, Camera, Graphics3D, Mesh, Transform, TriangleStripArray, VertexArray, VertexBuffer } =
  m3g;

export const SIDE = 16;

/** A test whose body runs on a phone. */
export function onPhone(name, body, options = {}) {
  test(name, () => {
    const bench = rig(options);
    bench.run(() => body(bench));
  });
}

export function array(size, values, Type = Int16Array) {
  const made = new VertexArray(values.length / size, size, Type.BYTES_PER_ELEMENT);
  made.set(0, values.length / size, Type.from(values));
  return made;
}

export function bufferOf(positions) {
  const vertices = new VertexBuffer();
  vertices.setPositions(array(3, positions), 1, null);
  return vertices;
}

/** A square from -1 to 1 that faces along Z, with texture coordinates from (0, 0) at its top left. */
export function square(colour = -1, appearance = new Appearance()) {
  const vertices = bufferOf([-1, 1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0]);
  vertices.setNormals(array(3, [0, 0, 32767, 0, 0, 32767, 0, 0, 32767, 0, 0, 32767]));
  for (const unit of [0, 1]) vertices.setTexCoords(unit, array(2, [0, 0, 0, 1, 1, 0, 1, 1]), 1, null);
  vertices.setDefaultColor(colour);
  return new Mesh(vertices, new TriangleStripArray(0, [4]), appearance);
}

export function moved(x, y, z) {
  const transform = new Transform();
  transform.postTranslate(x, y, z);
  return transform;
}

export function elementsOf(transform) {
  const elements = [];
  elements.length = 16;
  transform.get(elements);
  return elements;
}

export function compositeOf(node) {
  const transform = new Transform();
  node.getCompositeTransform(transform);
  return elementsOf(transform);
}

/** What a getter stores in an array of the given length. */
export function read(length, getter) {
  const out = new Float32Array(length);
  getter(out);
  return [...out];
}

export function expectClose(actual, expected, digits = 4) {
  expect(actual).toEqual(expected.map((value) => expect.closeTo(value, digits)));
}

/** A bound and cleared image, seen through a parallel camera that a `square` fills. */
export class Stage {
  image = Image.createImage(SIDE, SIDE);
  g = this.image.getGraphics();
  g3d = Graphics3D.getInstance();
  camera = new Camera();

  constructor() {
    this.camera.setParallel(2, 1, -10, 10);
    this.g3d.releaseTarget();
    this.g3d.resetLights();
    this.g3d.bindTarget(this.g);
    this.g3d.setCamera(this.camera, null);
    this.g3d.clear(null);
  }

  draw(node, transform = null) {
    this.g3d.render(node, transform);
    return this;
  }

  at(x = SIDE / 2, y = SIDE / 2) {
    const pixel = new Int32Array(1);
    this.image.getRGB(pixel, 0, 1, x, y, 1, 1);
    return pixel[0] & 0xffffff;
  }

  row(y = SIDE / 2) {
    return Array.from({ length: SIDE }, (_, x) => this.at(x, y));
  }

  /** The left, top, right and bottom edges of what is not black. */
  box() {
    const lit = Array.from({ length: SIDE }, (_, y) =>
      this.row(y).flatMap((rgb, x) => (rgb ? [[x, y]] : [])),
    ).flat();
    const [xs, ys] = [0, 1].map((axis) => lit.map((point) => point[axis]));
    return lit.length === 0
      ? null
      : [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
  }
}

/** Expects a pixel to be within one level of red, green and blue from 0 to 255, which need not be whole. */
export function expectColour(rgb, expected) {
  const errors = [16, 8, 0].map((shift, i) => Math.abs(((rgb >> shift) & 255) - Math.min(255, expected[i])));
  expect({ rgb: rgb.toString(16), expected, isClose: Math.max(...errors) <= 1 }).toMatchObject({
    isClose: true,
  });
}
