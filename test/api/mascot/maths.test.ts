import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { IllegalArgumentException, NullPointerException } from '#api/java/lang/exceptions';
import { AffineTrans, Util3D, Vector3D } from '#api/optional/mascot/index';

const vector = (x, y, z) => new Vector3D(x, y, z);
const partsOf = ({ x, y, z }) => [x, y, z];
const elementsOf = (trans) => ((all) => (trans.get(all), all))(Array(12));
const COUNTING = Array.from({ length: 12 }, (_, index) => index + 1);

test('sin and cos take 4096 for a turn, and give 4096 for 1', () => {
  const angles = Array.from({ length: 3 * 4096 }, (_, index) => index - 4096);
  const expected = (of) => angles.map((angle) => Math.round(4096 * of((angle * Math.PI) / 2048)) | 0);
  expect(angles.map((angle) => Util3D.sin(angle)).join()).toBe(expected(Math.sin).join());
  expect(angles.map((angle) => Util3D.cos(angle)).join()).toBe(expected(Math.cos).join());
});

test('sqrt gives the nearest integer, and ignores the sign', () => {
  expect([0, 2, 3, 144, -144, 0x7fffffff].map((p) => Util3D.sqrt(p))).toEqual([0, 1, 2, 12, 12, 46341]);
});

test('a unit vector is 4096 long, and one of no length stays as it is', () => {
  const unit = (...parts) => ((v) => (v.unit(), partsOf(v)))(vector(...parts));
  expect([unit(0, -7, 0), unit(3e8, 4e8, 0), unit(0, 0, 0)]).toEqual([
    [0, -4096, 0],
    [2457, 3276, 0],
    [0, 0, 0],
  ]);
});

test('the products of vectors are not scaled', () => {
  const [a, b] = [vector(1, 2, 3), vector(4, 5, 6)];
  expect([a.innerProduct(b), partsOf(Vector3D.outerProduct(a, b))]).toEqual([32, [-3, 6, -3]]);
  b.outerProduct(a);
  expect(partsOf(b)).toEqual([3, -6, 3]);
  expect(() => new Vector3D(null)).toThrow(NullPointerException);
});

test('a matrix starts as zeros, and is set from numbers, rows, an array or another', () => {
  const rows = [0, 4, 8].map((at) => Int32Array.from(COUNTING.slice(at, at + 4)));
  const sources = [
    COUNTING,
    [rows],
    [Int32Array.from(COUNTING)],
    [[0, ...COUNTING], 1],
    [new AffineTrans(COUNTING)],
  ];
  expect(elementsOf(new AffineTrans())).toEqual(Array(12).fill(0));
  for (const source of sources) expect(elementsOf(new AffineTrans(...source))).toEqual(COUNTING);
  for (const source of [[COUNTING, 1], [COUNTING, -1], [rows.slice(1)], [[...rows.slice(1), [1, 2, 3]]]])
    expect(() => new AffineTrans(...source)).toThrow(IllegalArgumentException);
  for (const source of [null, [null, ...rows]])
    expect(() => new AffineTrans(source)).toThrow(NullPointerException);
  expect(() => new AffineTrans().get(Array(12), 1)).toThrow(IllegalArgumentException);
});

test.each([
  ['rotationX', [0, 100, 0], [0, 0, 100]],
  ['rotationY', [0, 0, 100], [100, 0, 0]],
  ['rotationZ', [100, 0, 0], [0, 100, 0]],
])('a quarter turn of %s takes %j to %j, and keeps the translation', (method, from, [x, y, z]) => {
  const trans = new AffineTrans(COUNTING);
  trans[method](1024);
  expect(partsOf(trans.transform(vector(...from)))).toEqual([x + 4, y + 8, z + 12]);
});

test('a third of a turn about the diagonal takes x to y', () => {
  const trans = new AffineTrans();
  trans.setRotation(vector(2365, 2365, 2365), 1365);
  expect(partsOf(trans.transform(vector(100, 0, 0)))).toEqual([0, 100, 0]);
});

test('a product applies its second factor first, also when it replaces one of them', () => {
  const matrix = fc.array(fc.integer({ min: -8192, max: 8192 }), { minLength: 12, maxLength: 12 });
  const property = fc.property(matrix, matrix, (first, second) => {
    const [a, b] = [new AffineTrans(first), new AffineTrans(second)];
    const point = vector(100, -200, 300);
    const expected = partsOf(a.transform(b.transform(point)));
    const product = new AffineTrans(a);
    product.mul(b);
    b.mul(a, b);
    expect(elementsOf(b)).toEqual(elementsOf(product));
    partsOf(product.transform(point)).forEach((part, i) =>
      expect(Math.abs(part - expected[i])).toBeLessThanOrEqual(5),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('lookAt puts the camera at the origin, with x right, y down and z ahead, whatever the slant of up', () => {
  const view = new AffineTrans();
  view.lookAt(vector(10, 20, 500), vector(0, 0, -4096), vector(0, 4096, 999));
  expect(elementsOf(view)).toEqual([4096, 0, 0, -10, 0, -4096, 0, 20, 0, 0, -4096, 500]);
});
