import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { writeJad } from '#suite/attributes';
import { openSuite } from '#suite/open';
import { bytes, certify, jarOf, openssl } from '#test/suite/bundles';
import { signJar } from '#tools/node/install/sign';

const folder = mkdtempSync(join(tmpdir(), 'softkey-'));
afterAll(() => rmSync(folder, { recursive: true }));
const read = (name) => readFileSync(join(folder, name), 'utf8');
const [rootKey] = certify(folder, 'root');
certify(folder, 'middle', 'root');
const [key, certificate] = certify(folder, 'author', 'middle');
writeFileSync(join(folder, 'chain.pem'), read('root.pem') + read('author.pem') + read('middle.pem'));

const jar = jarOf();
const signature = signJar(jar, key, join(folder, 'chain.pem'));
const DAY = 86_400_000;
const open = ({ content = jar, extra = [], roots = [read('root.pem')], now = Date.now() + DAY } = {}) =>
  openSuite({
    jar: content,
    jad: writeJad(new Map([...signature, ...extra])),
    fileName: 'demo.jad',
    trust: () => ({ roots, now }),
  });

test('openssl verifies the signature with the first certificate, and the root is left out', () => {
  const decoded = (name) => Buffer.from(signature.get(name), 'base64');
  writeFileSync(join(folder, 'demo.jar'), jar);
  writeFileSync(join(folder, 'signature'), decoded('MIDlet-Jar-RSA-SHA1'));
  writeFileSync(join(folder, 'first.der'), decoded('MIDlet-Certificate-1-1'));
  writeFileSync(
    join(folder, 'public.pem'),
    openssl(folder, ...'x509 -inform DER -in first.der -pubkey -noout'.split(' ')),
  );
  expect(openssl(folder, ...'dgst -sha1 -verify public.pem -signature signature demo.jar'.split(' '))).toBe(
    'Verified OK\n',
  );
  expect([...signature.keys()]).toEqual([
    'MIDlet-Certificate-1-1',
    'MIDlet-Certificate-1-2',
    'MIDlet-Jar-RSA-SHA1',
  ]);
});

test('a chain to a known root is trusted; an expired or unknown one runs untrusted, with the same signer', async () => {
  const { signer, trusted } = await open();
  expect([signer.length, trusted]).toEqual([64, true]);
  expect(await open({ now: Date.now() + 31 * DAY })).toMatchObject({ signer, trusted: false });
  expect(await open({ roots: [] })).toMatchObject({ signer, trusted: false });
});

test('a JAR that was changed after signing is refused', async () => {
  await expect(open({ content: jarOf({ extra: bytes('x') }), roots: [] })).rejects.toThrow('JAR was changed');
});

test('a certificate without a signature gives no signer', async () => {
  expect((await open({ extra: [['MIDlet-Jar-RSA-SHA1', '']] })).signer).toBeNull();
});

test("a JAD cannot give a signed JAR another suite's name", async () => {
  const extra = [['MIDlet-Name', 'Other']];
  await expect(open({ extra })).rejects.toThrow('disagree on MIDlet-Name');
  expect((await open({ extra, roots: [] })).attributes.get('MIDlet-Name')).toBe('Demo');
});

test('a wrong key or certificate is named', () => {
  expect(() => signJar(jar, rootKey, certificate)).toThrow('no certificate here is for the key');
  expect(() => signJar(jar, certificate, certificate)).toThrow('author.pem: not a private key');
  expect(() => signJar(jar, key, key)).toThrow('author.key: not a certificate');
});

test.each([
  [true, 'keyUsage=critical,digitalSignature', 'extendedKeyUsage=critical,codeSigning'],
  [true, 'extendedKeyUsage=serverAuth'],
  [false, 'extendedKeyUsage=critical,serverAuth'],
  [false, 'keyUsage=keyCertSign,keyEncipherment'],
])('trusted is %s for a signer with %s', async (trusted, ...extensions) => {
  const extra = signJar(jar, ...certify(folder, 'special', 'root', extensions));
  const roots = [read('author.pem') + read('root.pem')];
  const trust = () => ({ roots, now: Date.now() + DAY });
  expect((await openSuite({ jar, jad: writeJad(extra), fileName: '', trust })).trusted).toBe(trusted);
});
