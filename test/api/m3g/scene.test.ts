import { describe, expect } from '@jest/globals';
import fc from 'fast-check';
import * as m from '#api/optional/m3g/index';
import { array, bufferOf, compositeOf, elementsOf, expectClose, moved, onPhone, read, square } from './stage';

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const column = (elements, index) => [0, 4, 8].map((row) => elements[row + index]);
const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));

function tree(root, ...children) {
  for (const child of children) root.addChild(child);
  return root;
}

describe('transformations', () => {
  onPhone("postRotate gives the specification's matrix", () => {
    const transform = new m.Transform();
    transform.postRotate(-400, 2, 3, 6);
    const [x, y, z] = unit([2, 3, 6]);
    const [c, s] = [Math.cos, Math.sin].map((of) => of((-400 * Math.PI) / 180));
    const rows = [
      [x * x * (1 - c) + c, x * y * (1 - c) - z * s, x * z * (1 - c) + y * s, 0],
      [y * x * (1 - c) + z * s, y * y * (1 - c) + c, y * z * (1 - c) - x * s, 0],
      [x * z * (1 - c) - y * s, y * z * (1 - c) + x * s, z * z * (1 - c) + c, 0],
    ];
    expectClose(elementsOf(transform), [...rows.flat(), 0, 0, 0, 1], 12);
  });

  onPhone('a matrix times its inverse is the identity', () => {
    const matrices = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 16, maxLength: 16 });
    fc.assert(
      fc.property(matrices, (elements) => {
        const transform = new m.Transform();
        // A dominant diagonal makes sure that there is an inverse.
        transform.set(elements.map((value, i) => value + 40 * IDENTITY[i]));
        const inverse = new m.Transform(transform);
        inverse.invert();
        transform.postMultiply(inverse);
        expectClose(elementsOf(transform), IDENTITY, 12);
      }),
      { seed: 184, numRuns: 50 },
    );
  });

  onPhone('a Transform multiplies vectors, vertices and itself', () => {
    const transform = moved(1, 2, 3);
    transform.postScale(2, 2, 2);
    const vectors = [1, 1, 1, 1, 1, 1, 1, 0];
    transform.transform(vectors);
    expect(vectors).toEqual([3, 4, 5, 1, 2, 2, 2, 0]);
    expect(read(4, (out) => transform.transform(array(2, [-5, 6], Int8Array), out, true))).toEqual([
      -9, 14, 3, 1,
    ]);
    transform.postMultiply(transform);
    transform.transpose();
    expect(elementsOf(transform)).toEqual([4, 0, 0, 0, 0, 4, 0, 0, 0, 0, 4, 0, 3, 6, 9, 1]);
  });

  onPhone("a node's transformation is T R S M", () => {
    const node = new m.Group();
    node.setTransform(moved(1, 0, 0));
    node.setScale(2, 3, 4);
    node.setOrientation(90, 0, 0, 5);
    node.setTranslation(10, 20, 30);
    expectClose(compositeOf(node), [0, -3, 0, 10, 2, 0, 0, 22, 0, 0, 4, 30, 0, 0, 0, 1]);
    node.preRotate(90, 1, 0, 0);
    expectClose(
      read(4, (out) => node.getOrientation(out)),
      [120, ...unit([1, -1, 1])],
    );
    node.postRotate(-90, 0, 0, 1);
    expectClose(
      read(4, (out) => node.getOrientation(out)),
      [90, 1, 0, 0],
    );
  });

  onPhone(
    'getTransformTo goes through the nearest common ancestor, whose own transformation may be singular',
    () => {
      const [root, from, to] = [new m.Group(), new m.Group(), new m.Group()];
      tree(root, from, to).setScale(0, 0, 0);
      from.setTranslation(1, 2, 3);
      to.setScale(2, 2, 2);
      const transform = new m.Transform();
      expect(from.getTransformTo(to, transform)).toBe(true);
      expect(elementsOf(transform)).toEqual([0.5, 0, 0, 0.5, 0, 0.5, 0, 1, 0, 0, 0.5, 1.5, 0, 0, 0, 1]);
      expect(from.getTransformTo(new m.Group(), transform)).toBe(false);
    },
  );

  onPhone("a camera's projections are the specification's", () => {
    const camera = new m.Camera();
    const transform = new m.Transform();
    camera.setPerspective(90, 2, 1, 3);
    expect(camera.getProjection(transform)).toBe(m.Camera.PERSPECTIVE);
    expectClose(elementsOf(transform), [0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -3, 0, 0, -1, 0]);
    camera.setParallel(4, 2, 1, 3);
    camera.getProjection(transform);
    expectClose(elementsOf(transform), [0.25, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, -1, -2, 0, 0, 0, 1]);
    expect(read(4, (out) => camera.getProjection(out))).toEqual([4, 2, 1, 3]);
  });
});

describe('alignment', () => {
  onPhone('Z points at the target, and Y then comes as near to its own as it can', () => {
    const [node, target, world] = [new m.Group(), new m.Group(), new m.World()];
    tree(world, node, target);
    node.setTranslation(1, 1, 1);
    node.setOrientation(33, 1, 2, 3);
    target.setTranslation(4, 5, 1);
    node.setAlignment(null, m.Node.ORIGIN, world, m.Node.Y_AXIS);
    world.align(target);
    expectClose(column(compositeOf(node), 2), [0.6, 0.8, 0]);
    expectClose(column(compositeOf(node), 1), [-0.8, 0.6, 0]);
  });

  onPhone('a single axis takes the shortest rotation, also to its opposite', () => {
    const [node, target] = [new m.Group(), new m.Group()];
    tree(new m.Group(), node, target);
    node.setAlignment(null, m.Node.NONE, target, m.Node.X_AXIS);
    node.align(null);
    expectClose(
      read(4, (out) => node.getOrientation(out)),
      [90, 0, 0, -1],
    );
    target.setOrientation(-90, 0, 0, 1);
    node.align(null);
    expectClose(column(compositeOf(node), 1), [0, -1, 0]);
  });
});

describe('references', () => {
  onPhone('find follows references, but not parents or alignments', () => {
    const [mesh, other] = [square(), new m.Group()];
    const root = tree(new m.Group(), mesh, other);
    mesh.setAlignment(other, m.Node.ORIGIN, null, m.Node.NONE);
    const normals = mesh.getVertexBuffer().getNormals();
    [root, other, normals].forEach((object, i) => object.setUserID(i + 1));
    expect([1, 2, 3].map((id) => mesh.find(id))).toEqual([null, null, normals]);
    expect(root.find(2)).toBe(other);
    expect([root, mesh, mesh.getAppearance(0)].map((object) => object.getReferences(null))).toEqual([
      2, 3, 0,
    ]);
  });

  onPhone('duplicate copies descendants, and points references among them at the copies', () => {
    class Level extends m.World {}
    const [camera, mesh, outside] = [new m.Camera(), square(), new m.Group()];
    const world = tree(new Level(), camera, mesh);
    world.setActiveCamera(camera);
    mesh.setAlignment(camera, m.Node.ORIGIN, outside, m.Node.ORIGIN);
    mesh.setTransform(moved(1, 2, 3));
    const copy = world.duplicate();
    const [cameraCopy, meshCopy] = [0, 1].map((i) => copy.getChild(i));
    mesh.setTransform(null);
    expect(copy.constructor).toBe(m.World);
    expect(cameraCopy).not.toBe(camera);
    expect(copy.getActiveCamera()).toBe(cameraCopy);
    expect(meshCopy.getParent()).toBe(copy);
    expect(meshCopy.getAlignmentReference(m.Node.Z_AXIS)).toBe(cameraCopy);
    expect(meshCopy.getAlignmentReference(m.Node.Y_AXIS)).toBe(outside);
    expect(meshCopy.getVertexBuffer()).toBe(mesh.getVertexBuffer());
    expect(column(compositeOf(meshCopy), 3)).toEqual([1, 2, 3]);
    expect(mesh.duplicate().getParent()).toBeNull();
  });

  onPhone('strips become triangles that all turn the same way', () => {
    const strips = new m.TriangleStripArray([2, 0, 1, 4, 9, 8, 7], [4, 3]);
    const indices = new Int32Array(strips.getIndexCount());
    strips.getIndices(indices);
    expect([...indices]).toEqual([2, 0, 1, 1, 0, 4, 9, 8, 7]);
  });

  onPhone('meshes and textures count against the heap while they are held', ({ phone }) => {
    const held = [];
    phone.heap.roots.add((visit) => visit(held));
    const mesh = new m.Mesh(
      bufferOf(Array.from({ length: 30_000 }, () => 1)),
      new m.TriangleStripArray(0, [3]),
      null,
    );
    mesh.setAppearance(0, new m.Appearance());
    mesh
      .getAppearance(0)
      .setTexture(0, new m.Texture2D(new m.Image2D(m.Image2D.ALPHA, 256, 256, new Int8Array(65536))));
    held.push(mesh, mesh.duplicate());
    expect(phone.heap.measure() - 60_000 - 65_536).toBeGreaterThan(0);
    expect(phone.heap.measure() - 60_000 - 65_536).toBeLessThan(1000);
  });
});

describe('picking', () => {
  const ray = (group, origin, direction, scope = -1) => {
    const hit = new m.RayIntersection();
    return group.pick(scope, ...origin, ...direction, hit) ? hit : null;
  };
  const down = (group, x, y, scope) => ray(group, [x, y, 10], [0, 0, -2], scope);

  onPhone("the nearest mesh is hit, at a distance in lengths of the ray, with the point's attributes", () => {
    const [near, far] = [square(), square()];
    const texture = new m.Texture2D(new m.Image2D(m.Image2D.RGB, 1, 1));
    texture.setScale(4, 1, 1);
    near.getAppearance(0).setTexture(0, texture);
    near.setTranslation(0, 0, 2);
    near.setScale(2, 2, 2);
    const hit = down(tree(new m.Group(), far, near), 1, 0.5);
    expect(hit.getIntersected()).toBe(near);
    expectClose(
      [hit.getDistance(), hit.getTextureS(0), hit.getTextureT(0), hit.getNormalZ()],
      [4, 3, 0.375, 1],
    );
    expect(read(6, (out) => hit.getRay(out))).toEqual([1, 0.5, 10, 0, 0, -2]);
  });

  onPhone(
    'scope, the enable flags, culling and the start of the ray all count, and no ray slips between triangles',
    () => {
      const mesh = square();
      const inner = tree(new m.Group(), mesh);
      const group = tree(new m.Group(), inner);
      mesh.setScope(2);
      mesh.setRenderingEnable(false);
      expect([down(group, 0.3, 0.3, 2), down(group, 0, 0, 1), down(group, 1.01, 0)].map(Boolean)).toEqual([
        true,
        false,
        false,
      ]);
      expect(ray(group, [0, 0, -1], [0, 0, -1])).toBeNull();
      expect(ray(group, [0, 0, -1], [0, 0, 1])).toBeNull();
      const mode = new m.PolygonMode();
      mode.setWinding(m.PolygonMode.WINDING_CW);
      mesh.getAppearance(0).setPolygonMode(mode);
      expect(ray(group, [0, 0, -1], [0, 0, 1]).getDistance()).toBe(1);
      inner.setPickingEnable(false);
      expect(ray(group, [0, 0, -1], [0, 0, 1])).toBeNull();
    },
  );

  onPhone(
    'through a camera, the ray runs from the near plane to the far, and passes clear pixels of a sprite',
    () => {
      const [camera, mesh, appearance, mode] = [
        new m.Camera(),
        square(),
        new m.Appearance(),
        new m.CompositingMode(),
      ];
      mode.setAlphaThreshold(0.5);
      appearance.setCompositingMode(mode);
      const sprite = new m.Sprite3D(true, new m.Image2D(m.Image2D.ALPHA, 2, 1, [0, 255]), appearance);
      camera.setPerspective(90, 1, 1, 11);
      camera.setTranslation(0, 0, 4);
      sprite.setTranslation(0, 0, 2);
      const world = tree(new m.World(), camera, mesh, sprite);
      const hit = new m.RayIntersection();
      world.pick(-1, 0.55, 0.5, camera, hit);
      expect(hit.getIntersected()).toBe(sprite);
      expectClose([hit.getDistance(), hit.getTextureS(0), hit.getTextureT(0)], [0.1, 0.7, 0.5]);
      expectClose(
        read(6, (out) => hit.getRay(out)),
        [0.1, 0, 3, 1, 0, -10],
      );
      world.pick(-1, 0.45, 0.5, camera, hit);
      expect(hit.getIntersected()).toBe(mesh);
      expect(down(world, 0.2, 0).getIntersected()).toBe(mesh);
    },
  );

  const plane = (z) => bufferOf([-9, -9, z, 9, -9, z, 0, 9, z]);
  const heightOf = (mesh) => 10 - 2 * down(mesh.getParent() ?? tree(new m.Group(), mesh), 0, 0).getDistance();

  onPhone('a morphing mesh is B + sum [w (T - B)]', () => {
    const mesh = new m.MorphingMesh(
      plane(1),
      [plane(3), plane(-4)],
      new m.TriangleStripArray(0, [3]),
      new m.Appearance(),
    );
    mesh.setWeights([1.5, -0.25]);
    expect(heightOf(mesh)).toBeCloseTo(1 + 1.5 * 2 - 0.25 * -5, 5);
  });

  onPhone('a skin is sum [w M B v], with huge weights, a bone added twice, and in a duplicate', () => {
    const [first, second] = [new m.Group(), new m.Group()];
    first.setTranslation(0, 0, 7);
    const skeleton = tree(new m.Group(), tree(first, second));
    const mesh = new m.SkinnedMesh(plane(0), new m.TriangleStripArray(0, [3]), new m.Appearance(), skeleton);
    for (const bone of [second, first, second, second]) mesh.addTransform(bone, 0x7fffffff, 0, 3);
    const [indices, weights, atRest] = [new Int32Array(3), new Float32Array(3), new m.Transform()];
    expect([mesh.getBoneVertices(second, indices, weights), ...indices, ...weights]).toEqual([
      3, 0, 1, 2, 0.75, 0.75, 0.75,
    ]);
    mesh.getBoneTransform(second, atRest);
    expect(column(elementsOf(atRest), 3)).toEqual([0, 0, -7]);
    const copy = mesh.duplicate();
    first.translate(0, 0, 1);
    second.translate(0, 0, 2);
    copy.getSkeleton().translate(0, 0, -3);
    expectClose([heightOf(mesh), heightOf(copy)], [0.25 * 1 + 0.75 * 3, -3]);
  });

  onPhone('a vertex follows its four heaviest bones', () => {
    const bones = Array.from({ length: 5 }, () => new m.Group());
    const mesh = new m.SkinnedMesh(
      plane(0),
      new m.TriangleStripArray(0, [3]),
      null,
      tree(new m.Group(), ...bones),
    );
    [2, 1, 4, 5, 9].forEach((weight, i) => mesh.addTransform(bones[i], weight, 1, 1));
    const weightOf = (bone) => read(1, (out) => mesh.getBoneVertices(bone, [0], out))[0];
    expectClose(bones.map(weightOf), [0.1, 0, 0.2, 0.25, 0.45]);
  });
});
