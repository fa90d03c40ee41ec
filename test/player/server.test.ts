import { once } from 'node:events';
import { chmodSync, copyFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import WebSocket from 'ws';
import { writeRecordedFlow } from '#tools/player/server/flow-files';
import { listen } from '#tools/player/server/loopback';
import { secretAt } from '#tools/node/secret';
import { PROBE, cleanUps, runPlayer, softkey, tempFolder } from './harness';

async function statusOf(url, path, headers = {}) {
  path = new URL(url).pathname + path.slice(1);
  const [response] = await once(get(url, { path, headers }), 'response');
  return response.resume().statusCode;
}

function opensSocket(url, origin) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}socket`, { origin });
  return once(socket, 'open').then(
    () => (socket.close(), true),
    () => false,
  );
}

test('the server answers its own page only, and with nothing but the player', async () => {
  const { url, folder, output, stop } = await runPlayer([PROBE]);
  const { origin, port, hostname } = new URL(url);
  expect(hostname).toBe('127.0.0.1');
  expect(await statusOf(url, '/')).toBe(200);
  expect(await statusOf(url, '/', { Host: `localhost:${port}` })).toBe(200);
  expect(await statusOf(url, '/', { Host: `other.example:${port}` })).toBe(403);
  expect(await statusOf(url, '/', { Origin: 'http://other.example' })).toBe(403);
  expect(await statusOf(url, '/', { 'Sec-Fetch-Site': 'cross-site', 'Sec-Fetch-Dest': 'script' })).toBe(403);
  expect(await opensSocket(url, origin)).toBe(true);
  expect(await opensSocket(url, 'http://other.example')).toBe(false);

  const { pathname } = new URL(url);
  const game = /files\/game-\w+\.bin/.exec(await (await fetch(url)).text())[0];
  expect(pathname).toMatch(/^\/\w{20,}\/$/);
  expect(await statusOf(url, `/${game}`)).toBe(200);
  for (const stranger of [
    `${origin}/`,
    `${origin}${pathname.replace(/\w/, 'x')}`,
    `${origin}${pathname.slice(0, 9)}/`,
  ]) {
    for (const path of ['/', `/${game}`, '/icon.svg']) expect(await statusOf(stranger, path)).toBe(403);
    expect(await opensSocket(stranger, origin)).toBe(false);
  }

  writeFileSync(join(folder, 'private.txt'), 'private');
  for (const path of [
    '/private.txt',
    '/files/../../../private.txt',
    '/files/..%2f..%2f..%2fprivate.txt',
    '/files/',
  ]) {
    expect(await statusOf(url, path)).toBe(404);
  }
  expect(await stop()).toBe(0);
  expect(output.out).toBe('');
});

test('the secret outlasts a restart, unless others could read it', () => {
  const folder = tempFolder();
  const path = join(folder, 'player', 'secret');
  const secretOf = (data) => secretAt(join(data, 'player', 'secret'));
  const secret = secretOf(folder);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(secretOf(folder)).toBe(secret);
  expect(secretOf(tempFolder())).not.toBe(secret);
  chmodSync(path, 0o644);
  expect(secretOf(folder)).not.toBe(secret);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test('the address that a browser is started on does not hold the secret, and works once', async () => {
  const { server, url, oneTimeUrl } = await listen(async () => 'page', 'the-secret', 0);
  cleanUps.push(() => (server.close(), server.closeAllConnections()));
  const ticket = oneTimeUrl();
  expect(ticket).not.toContain('the-secret');
  expect((await fetch(ticket)).url).toBe(url);
  expect((await fetch(ticket)).status).toBe(403);
});

test("a recorded flow's handset cannot name a folder outside its screenshots", () => {
  const folder = tempFolder();
  const flow = { name: 'a', settings: {}, profiles: [{ id: '../../out' }], shots: [], log: [] };
  expect(() => writeRecordedFlow(flow, { midlet: folder, devices: [] })).toThrow('not the id of a handset');
  expect(readdirSync(folder)).toEqual([]);
});

test('a port that is taken gives way to a later one', async () => {
  const { port } = new URL((await runPlayer([PROBE])).url);
  const second = await runPlayer([PROBE, '--port', port]);
  expect(Number(new URL(second.url).port)).toBeGreaterThan(Number(port));
});

test("a game's name stays text in the page", async () => {
  const folder = tempFolder();
  const name = '</script></title><img>';
  writeFileSync(join(folder, 'midlet.json'), JSON.stringify({ name, entry: 'probe.ts' }));
  copyFileSync(PROBE, join(folder, 'probe.ts'));
  const html = await (await fetch((await runPlayer([folder])).url)).text();
  expect(html).not.toContain('<img>');
  expect(JSON.parse(/id="site">(.*?)<\/script>/s.exec(html)[1]).games[0].name).toBe(name);
});

test('an entry that the suite lacks is refused before anything is served', () => {
  const { status, stderr } = softkey(['run', PROBE, '--no-open', '--entry', 'Other', '--data', tempFolder()]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('has no midlet "Other"')]);
});
