import { describe, expect, test } from '@jest/globals';
import { zipSync } from 'fflate';
import { getResourceAsStream } from '#api/java/io/resources';
import { Image } from '#api/javax/microedition/lcdui/Image';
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

/** Rewrites a zip as tools do that always use Zip64: every size and offset is in an extra field or a record. */
function asZip64(zip) {
  const old = Buffer.from(zip);
  const wide = (...numbers) => Buffer.from(BigUint64Array.from(numbers, BigInt).buffer);
  const [start, end] = [old.readUInt32LE(old.length - 6), old.length - 22];
  const entries = [];
  for (let at = start; at < end; at += 46 + old.readUInt16LE(at + 28)) {
    const entry = Buffer.from(old.subarray(at, at + 46 + old.readUInt16LE(at + 28)));
    const numbers = wide(...[24, 20, 42].map((field) => entry.readUInt32LE(field)));
    for (const field of [24, 20, 42]) entry.writeUInt32LE(0xffffffff, field);
    entry.writeUInt16LE(28, 30);
    entries.push(Buffer.concat([entry, Buffer.of(1, 0, 24, 0), numbers]));
  }
  const directory = Buffer.concat(entries);
  const counts = wide(entries.length, entries.length, directory.length, start);
  const record = Buffer.concat([bytes('PK\x06\x06'), wide(44), Buffer.alloc(12), counts]);
  const locator = Buffer.concat([
    bytes('PK\x06\x07\0\0\0\0'),
    wide(start + directory.length),
    Buffer.of(1, 0, 0, 0),
  ]);
  const last = Buffer.concat([bytes('PK\x05\x06\0\0\0\0'), Buffer.alloc(12, 255), Buffer.alloc(2)]);
  return Buffer.concat([old.subarray(0, start), directory, record, locator, last]);
}

test('a Zip64 JAR is the same suite', async () => {
  const hashOf = async (jar) => (await openSuite({ jar, fileName: '' })).hash;
  expect(await hashOf(asZip64(jarOf()))).toBe(await hashOf(jarOf()));
});

test('a damaged entry is named once, and fails only where it is read', async () => {
  const jar = replaced(jarOf({ x: [bytes('right'), { level: 0 }] }), 'right', 'wrong');
  const lines = [];
  const suite = await openSuite({ jar, fileName: 'demo.jar', notify: (line) => lines.push(line) });
  const cause = 'x is damaged: its checksum is wrong';
  expect(lines).toEqual([expect.stringContaining(`demo.jar: ${cause}`)]);
  const { phone, run } = rig();
  Object.assign(phone.suite, suite);
  expect(() => run(() => getResourceAsStream('/x').read())).toThrow(cause);
  expect(() => run(() => Image.createImage('/X'))).toThrow(cause);
  await expect(writeJar(suite)).rejects.toThrow('cannot be packed again');
});

test('a JAD and a manifest in a code page keep their Latin-1 names, and get one line', async () => {
  const jar = zipSync({ 'META-INF/MANIFEST.MF': bytes(`${manifest()}Note: \xe9`, 'latin1') });
  const lines = [];
  const jad = bytes('MIDlet-Name: \xc8\xe3\xf0\xe0', 'latin1');
  const suite = await openSuite({ jar, jad, fileName: 'demo.jad', notify: (line) => lines.push(line) });
  expect(suite.name).toBe('Èãðà');
  expect(lines).toEqual([expect.stringContaining('demo.jad: the JAD and the manifest are not UTF-8')]);
  await openSuite({
    jar: jarOf(),
    jad: bytes('MIDlet-Name: Игра'),
    fileName: '',
    notify: (line) => lines.push(line),
  });
  expect(lines).toHaveLength(1);
});
