import { describe, expect, test } from '@jest/globals';
import { zipSync } from 'fflate';
import { MIDlet } from '#api/javax/microedition/midlet/index';
import { openSuite } from '#suite/open';
import { describeJar, fileStem, writeJar } from '#suite/pack';
import { suiteOf } from '#suite/suite';
import { rig } from '#test/support/rig';
import { openOnNode } from '#tools/node/install/node-bundle';
import { bytes, jarOf, manifest } from './bundles';

const replaced = (jar, from, to) => bytes(Buffer.from(jar).toString('latin1').replaceAll(from, to), 'latin1');

/** Makes the directory state another inflated size for the last file. */
function withStatedSize(jar, size) {
  const copy = Buffer.from(jar);
  copy.writeUInt32LE(size, copy.lastIndexOf('PK\x01\x02') + 24);
  return copy;
}

describe.each([
  ['in plain JavaScript', openSuite],
  ["with Node's zlib", openOnNode],
])('opening a JAR %s', (_, opener) => {
  const open = (jar, jad) => opener({ jar, jad: jad && bytes(jad), fileName: 'demo.jar' });
  const [text, code] = [bytes(manifest()), bytes('code')];

  test.each([
    ['backslashes', zipSync({ 'META-INF\\MANIFEST.MF': text, 'a\\Demo.class': code })],
    ['a late, lower-case manifest', zipSync({ a: { 'Demo.class': code }, 'meta-inf/manifest.mf': text })],
    ['a folder around it', zipSync({ 'Demo/META-INF/MANIFEST.MF': text, 'Demo/a/Demo.class': code })],
    ['junk on both sides', Buffer.concat([Buffer.alloc(99, 7), jarOf(), Buffer.alloc(99, 7)])],
    [
      'a duplicate entry',
      replaced(jarOf({ 'a/Demo.class': bytes('old'), 'a/Demo.clasz': code }), 'clasz', 'class'),
    ],
  ])('one with %s is the clean suite', async (_, jar) => {
    expect((await open(jar)).hash).toBe((await open(jarOf())).hash);
  });

  test("a JAD's attributes win, and a stale size does not matter", async () => {
    const suite = await open(
      jarOf({}, `${manifest()}Level: 1\n`),
      'MIDlet-Name: B\nLevel: 2\nMIDlet-Jar-Size: 1',
    );
    const { run } = rig({ attributes: Object.fromEntries(suite.attributes) });
    expect([suite.name, run(() => new MIDlet().getAppProperty('Level'))]).toEqual(['B', '2']);
  });

  const zeros = jarOf({ zeros: new Uint8Array(1 << 20) });
  test.each([
    ['not a JAR', bytes('<html>Not found, and that is all there is to say</html>')],
    ['the JAR is cut short', jarOf().subarray(0, 100)],
    ["the JAR's inflated size is over the limit of 128 MB", withStatedSize(zeros, 2 ** 31)],
    ['zeros is damaged: it does not inflate to its stated 100 bytes', withStatedSize(zeros, 100)],
    [
      'a/Demo.class is damaged: its checksum is wrong',
      replaced(jarOf({ 'a/Demo.class': [bytes('right'), { level: 0 }] }), 'right', 'wrong'),
    ],
    ['not a MIDlet suite: it is an archive that holds in.jar', zipSync({ 'in.jar': jarOf() })],
    ['has bundle format 2', jarOf({}, `${manifest()}Softkey-Script: s.js\nSoftkey-Format: 2\n`)],
  ])('it is refused with "%s"', async (message, jar) => {
    await expect(open(jar)).rejects.toThrow(`demo.jar: ${message}`);
  });
});

test('a JAR with too many files is refused', async () => {
  const empty = [new Uint8Array(0), { level: 0 }];
  const jar = jarOf(Object.fromEntries(Array.from({ length: 30_000 }, (_, at) => [`f${at}`, empty])));
  await expect(openSuite({ jar, fileName: 'demo.jar' })).rejects.toThrow('over the limit of 30000 files');
});

test('a packed suite opens as it was, whatever the order of its files, with the manifest first', async () => {
  const attributes = (await openSuite({ jar: jarOf(), fileName: '' })).attributes;
  const files = ['é.txt', '1', '__proto__', 'b/c.png'].map((name) => [name, bytes(name)]);
  const suite = suiteOf(attributes, new Map(files));
  const jar = await writeJar(suite);
  expect(await writeJar(suiteOf(attributes, new Map(files.toReversed())))).toEqual(jar);
  const jad = describeJar(suite, 'My Demo.jar', jar.length, new Map());
  const opened = await openSuite({ jar, jad, fileName: '' });
  expect(structuredClone(opened).hash).toBe(suite.hash);
  expect([...opened.files.keys()][0]).toBe('META-INF/MANIFEST.MF');
  expect(opened.attributes.get('MIDlet-Jar-URL')).toBe('My%20Demo.jar');
  expect(opened.attributes.get('MIDlet-Jar-Size')).toBe(String(jar.length));
});

test('a value cannot add an attribute, and a name cannot leave the folder', async () => {
  await expect(writeJar(suiteOf(new Map([['A', 'b\nC: d']]), new Map()))).rejects.toThrow(
    'A holds a line break',
  );
  expect(['../x', 'NUL', '..', 'Café 2'].map(fileStem)).toEqual(['_x', '_NUL', 'midlet', 'Café 2']);
});
