import { expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { IOException } from '#api/java/io/exceptions';
import * as m from '#api/optional/m3g/index';
import { adler32 } from '#api/optional/m3g/loader/sections';
import { RadioNetwork } from '#kernel/radio-network';
import { fixtureFiles, runJava } from '#test/jvm/run-java';
import { rig } from '#test/support/rig';
import {
  EVERY_TYPE,
  base,
  float,
  int32,
  list,
  m3gFile,
  node,
  object,
  section,
} from '#tools/dev/fuzz/m3g-files';
import { Stage, expectClose, onPhone, read } from './stage';

const fileOf = (...objects) => m3gFile([section(objects.flat())]);
const group = (...children) => object(9, node(), list(...children));
const load = (files, name = '/a.m3g') => rig({ files }).run(() => m.Loader.load(name));

function png(colorType) {
  const image = new PNG({ width: 1, height: 1 });
  return new Uint8Array(PNG.sync.write(image, { colorType }));
}

onPhone('a compressed file gives an object of every type, with its fields', () => {
  const file = [9, 9, ...m3gFile([section([]), section(EVERY_TYPE, true)], [], [1, 1]), 9];
  const [world, ...others] = m.Loader.load(Int8Array.from(file), 2);
  const at = (id) => world.find(id);
  expect([others, world.getUserObject(), world.getActiveCamera(), world.getBackground()]).toEqual([
    [],
    null,
    at(28),
    at(29),
  ]);
  const positions = new Int16Array(12);
  at(10).get(0, 4, positions);
  expect([...positions]).toEqual([-100, 100, 0, -100, -100, 0, 100, 100, 0, 100, -100, 0]);
  expect([
    at(9).getLayer(),
    at(4).getBlendColor(),
    at(8).getColor(m.Material.DIFFUSE),
    at(29).getColor(),
  ]).toEqual([-1, 0x010203, 0xfffaf0e6 | 0, 0xff010203 | 0]);
  expect([at(4).getWrappingS(), at(4).getWrappingT(), at(29).getImageModeY(), at(26).getCropWidth()]).toEqual(
    [241, 240, 32, -8],
  );
  expectClose(
    [at(5).getAlphaThreshold(), at(5).getDepthOffsetUnits(), at(6).getDensity()],
    [10 / 255, -2, 0.05],
  );
  expectClose(
    [at(27).getLinearAttenuation(), at(27).getIntensity(), at(27).getSpotExponent()],
    [0.1, 1.5, 2.5],
  );
  expect(read(1, (out) => expect(at(18).getKeyframe(1, out)).toBe(500))).toEqual([1]);
  expect(read(1, (out) => at(22).getWeights(out))).toEqual([0.5]);
  expect(at(25).getBoneVertices(at(23), null, null)).toBe(2);
  const stage = new Stage();
  stage.g3d.render(world);
  expect(stage.at(15, 0)).toBe(0x010203);
});

test('external references are followed from the place of their file, to its first root', () => {
  const texture = object(17, base(), [0, 0], int32(2), [0, 0, 0, 227, 241, 241, 208, 210]);
  const files = {
    'models/a.m3g': m3gFile([section(group(2))], ['parts/b.m3g', '/c.m3g']),
    'models/parts/b.m3g': fileOf(object(9, node(base(7)), list()), group()),
    'c.m3g': m3gFile([section(texture)], ['./models/../skin.png']),
    'skin.png': png(2),
  };
  const [loaded, parent] = load(files, '/models/a.m3g');
  expect([loaded.getImage().getFormat(), parent.getChild(0).getUserID()]).toEqual([m.Image2D.RGB, 7]);
});

test('a PNG image has the format of its colour type, with alpha if it has a tRNS chunk', () => {
  const grey = png(0);
  const keyed = Uint8Array.from([
    ...grey.subarray(0, 33),
    0,
    0,
    0,
    2,
    ...Buffer.from('tRNS'),
    0,
    0,
    0,
    0,
    0,
    0,
    ...grey.subarray(33),
  ]);
  const formats = [grey, keyed, png(4), png(2), png(6)].map((file) => load({ 'a.m3g': file })[0].getFormat());
  const { LUMINANCE, LUMINANCE_ALPHA, RGB, RGBA } = m.Image2D;
  expect(formats).toEqual([LUMINANCE, LUMINANCE_ALPHA, LUMINANCE_ALPHA, RGB, RGBA]);
});

const good = fileOf(group());
const parameter = [...int32(5, 2), 7, 8];
const bomb = [1, ...int32(17, 0x7fffffff), 0, 0, 0, 0];
const chain = Array.from({ length: 300 }, (_, i) => (i === 0 ? group() : group(i + 1)));
const hugeImage = object(10, base(), [99, 1], int32(700, 700));

test.each([
  ['ends early', good.subarray(0, -1)],
  ['checksum', good.with(-9, 7)],
  ['neither an M3G file nor a PNG', good.with(1, 0)],
  ['Version 2.0', m3gFile([section(group())], [], [2, 0])],
  ['no objects', m3gFile([])],
  ['type 23', fileOf(object(23))],
  ['type 0', fileOf(group(), object(0))],
  ['left over', fileOf(object(9, node(), list(), [0]))],
  ['Reference 3', fileOf(group(3), group())],
  ['Reference 2', fileOf(object(8, base(), [160, 165, 168, 0, 0, 0]), group(2))],
  ['already has a parent', fileOf(group(), group(2), group(2))],
  ['2 is no boolean', fileOf(object(8, base(), [160, 165, 168, 2, 0, 0]))],
  ['163 is no culling mode', fileOf(object(8, base(), [163, 165, 168, 0, 0, 0]))],
  ['NaN is no valid float', fileOf(object(7, base(), [0, 0, 0, 80], float(NaN)))],
  ['-0 is no valid float', fileOf(object(7, base(), [0, 0, 0, 80], float(-0)))],
  ['e-40 is no valid float', fileOf(object(7, base(), [0, 0, 0, 80], float(2e-40)))],
  ['given twice', fileOf(object(9, node([...int32(0, 0, 2), ...parameter, ...parameter]), list()))],
  ['ends early', fileOf(object(19, base(), [176, 192, 0], int32(1, 0, 0, 0x7fffffff, 0x7fffffff)))],
  ['bytes of data', m3gFile([[...bomb, ...int32(adler32(Uint8Array.from(bomb)))]])],
  ['levels of nodes', fileOf(...chain)],
  ['over the limit', fileOf(object(10, base(), [99, 1], int32(30_000, 30_000)))],
  ['fill the heap', fileOf(hugeImage, hugeImage, hugeImage)],
  ['refers to itself', m3gFile([], ['a.m3g'])],
  ['No resource /A.m3g', m3gFile([], ['A.m3g'])],
])('a bad file gives an IOException that says "%s"', (words, file) => {
  expect(() => load({ 'a.m3g': file })).toThrow(IOException);
  expect(() => load({ 'a.m3g': file })).toThrow(words);
});

test('a URL is downloaded with its references, and without a network it is an IOException', () => {
  const { kernel, run } = rig();
  const reply = (url, file) => kernel.shared(RadioNetwork).apply(0, { kind: 'reply', url, body: [...file] });
  reply('http://example.com/cars/a.m3g?size=1/2', m3gFile([], ['../b.m3g']));
  reply('http://example.com/b.m3g', good);
  expect(run(() => m.Loader.load('http://example.com/cars/a.m3g?size=1/2'))).toEqual([expect.any(m.Group)]);
  expect(() => run(() => m.Loader.load('http://example.com/c.m3g'))).toThrow(IOException);
});

test('an array may refer only to absolute names', () => {
  const from = (uri) =>
    rig({ files: { 'b.m3g': good } }).run(() => m.Loader.load(new Int8Array(m3gFile([], [uri])), 0));
  expect(from('/b.m3g')).toEqual([expect.any(m.Group)]);
  expect(() => from('b.m3g')).toThrow(IOException);
});

test('from Java, nulls, subclasses, arrays of objects and Hashtables work', async () => {
  const file = fileOf(group(), object(9, node([...int32(0, 0, 1), ...parameter]), list(2)));
  const { out, err } = runJava({ ...(await fixtureFiles('m3g')), 'group.m3g': file });
  expect((out + err).trim().split('\n')).toEqual([
    'pixel ff123456',
    'picked 7 1.5',
    'duplicate javax.microedition.m3g.Mesh',
    'user object true',
    'units 2',
    'mipmaps true',
    'version 1.1',
    'parameter 8',
    'references 1 true',
  ]);
});
