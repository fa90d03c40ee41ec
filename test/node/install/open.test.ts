import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { writeJad } from '#suite/attributes';
import { writeJar } from '#suite/pack';
import { bytes, certify, jarOf, manifest } from '#test/suite/bundles';
import { scratch } from '#test/support/cli';
import { midletSource } from '#test/support/midlet';
import { installedPath } from '#tools/node/install/installed';
import { openBundle } from '#tools/node/install/open';
import { signJar } from '#tools/node/install/sign';
import { loadMidlet } from '#tools/node/open-midlet';

let folder, server, origin, site, requests, news;

beforeEach(async () => {
  [folder, site, requests, news] = [mkdtempSync(join(tmpdir(), 'softkey-')), {}, [], []];
  server = createServer(({ url, headers }, response) => {
    const etag = `"${Buffer.from(site[url] ?? '').toString('base64')}"`;
    const status = !(url in site) ? 404 : headers['if-none-match'] === etag ? 304 : 200;
    requests.push(`${url} ${status}`);
    response.writeHead(status, { etag }).end(status === 200 ? site[url] : undefined);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  origin = `http://127.0.0.1:${server.address().port}`;
});

afterEach(() => {
  server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

const install = (path) => openBundle(origin + path, { dataDir: folder, notify: (text) => news.push(text) });

function publish(version, keys) {
  const jar = jarOf({}, manifest(version));
  const signature = keys ? Buffer.from(writeJad(signJar(jar, ...keys))).toString() : '';
  site = { '/g/demo.jad': `${manifest(version)}MIDlet-Jar-URL: a b.jar\n${signature}`, '/g/a%20b.jar': jar };
}

test.each([
  ['Café 2.jar', 'Caf%C3%A9%202.jar'],
  ['GAME.JAR', '.\\game.jar'],
  ['game.jar', 'ORIGIN/get/game.jar?id=1'],
  ['demo.jar', 'ORIGIN/download.php'],
])('a local JAD finds %s from the URL %s, without the network', async (name, url) => {
  writeFileSync(join(folder, name), jarOf());
  writeFileSync(
    join(folder, 'DEMO.JAD'),
    `MIDlet-Jar-URL: ${url.replace('ORIGIN', origin)}\nMIDlet-Jar-Size: 5\n`,
  );
  expect((await openBundle(join(folder, 'DEMO.JAD'))).name).toBe('Demo');
  expect(requests).toEqual([]);
});

test('a local JAD with no JAR beside it says so', async () => {
  writeFileSync(join(folder, 'demo.jad'), `MIDlet-Jar-URL: ${origin}/demo.jar\n`);
  await expect(openBundle(join(folder, 'demo.jad'))).rejects.toThrow('put the JAR beside it');
  expect(requests).toEqual([]);
});

test('the JAR is downloaded again only when the version changes, and the copy serves offline', async () => {
  for (const version of ['1.0', '1.00.0', '1.1']) {
    publish(version);
    await install('/g/demo.jad');
  }
  expect(requests.filter((line) => line.includes('.jar'))).toHaveLength(2);
  expect(news).toEqual(['Installed Demo 1.0.', 'Updated to Demo 1.1.']);
  server.close().closeAllConnections();
  expect((await install('/g/demo.jad')).version).toBe('1.1');
});

test("a JAR's own URL is asked only for changes", async () => {
  site['/demo.jar'] = jarOf();
  expect((await install('/demo.jar')).hash).toBe((await install('/demo.jar')).hash);
  expect(requests).toEqual(['/demo.jar 200', '/demo.jar 304']);
});

test('an update that is broken, or signed by another key or by none, leaves the installed suite', async () => {
  const keys = certify(folder, 'author');
  publish('1.0', keys);
  await install('/g/demo.jad');
  for (const other of [undefined, certify(folder, 'stranger')]) {
    publish('2.0', other);
    expect((await install('/g/demo.jad')).version).toBe('1.0');
    expect(news.at(-1)).toContain('not signed by the same key');
  }
  publish('2.0', keys);
  site['/g/a%20b.jar'] = 'Gone';
  expect((await install('/g/demo.jad')).version).toBe('1.0');
  publish('2.0', keys);
  expect((await install('/g/demo.jad')).version).toBe('2.0');
});

test('a first download that fails says why, and a remote JAD cannot name a local file', async () => {
  await expect(install('/none.jad')).rejects.toThrow('none.jad: the server answered 404');
  site['/x.jad'] = `MIDlet-Jar-URL: file://${folder}/demo.jar`;
  await expect(install('/x.jad')).rejects.toThrow('is not an HTTP address');
});

test('a new JAD beside the old JAR is no update, and the right JAR is fetched when it comes', async () => {
  publish('1.0');
  await install('/g/demo.jad');
  publish('1.1');
  site['/g/a%20b.jar'] = jarOf();
  expect((await install('/g/demo.jad')).version).toBe('1.0');
  expect(news.at(-1)).toContain('the JAD announces version 1.1, but its JAR is not that version');
  publish('1.1');
  expect((await install('/g/demo.jad')).version).toBe('1.1');
});

test('a first install that got the old JAR is mended when the right one comes', async () => {
  publish('1.1');
  site['/g/a%20b.jar'] = jarOf({ old: bytes('x') });
  await install('/g/demo.jad');
  publish('1.1');
  expect((await install('/g/demo.jad')).files.has('old')).toBe(false);
});

test.each([
  ['a lower version, 1.9', manifest('1.9')],
  ['another suite, "Other" by "Acme"', manifest('2.0').replace('Name: Demo', 'Name: Other')],
  ['another suite, "Demo" by "Rival"', manifest('1.10').replace('Acme', 'Rival')],
])('%s does not replace the installed suite, by JAD or by JAR', async (objection, text) => {
  const serve = (attributes) =>
    (site = { '/a.jad': `${attributes}MIDlet-Jar-URL: a.jar`, '/a.jar': jarOf({}, attributes) });
  for (const path of ['/a.jad', '/a.jar']) {
    serve(manifest('1.10'));
    const { hash } = await install(path);
    serve(text);
    expect((await install(path)).hash).toBe(hash);
    expect(news.at(-1)).toContain(objection);
  }
});

test('an update that fails as it starts is not taken, and one that is taken leaves a way back', async () => {
  async function release(version, body) {
    const project = scratch({
      'main.ts': midletSource(body),
      'midlet.json': JSON.stringify({ name: 'Demo', version }),
    });
    site['/a.jar'] = await writeJar(await loadMidlet(project.path()));
    return (await install('/a.jar')).version;
  }
  await release('1.0', '');
  expect(await release('1.1', "throw new Error('oops');")).toBe('1.0');
  expect(news.at(-1)).toContain('Demo 1.1 fails as it starts: Error: oops');
  expect(await release('1.2', '')).toBe('1.2');
  const previous = installedPath(folder, `${origin}/a.jar`).replace('.suite', '-previous.jar');
  expect((await openBundle(previous)).version).toBe('1.0');
});
