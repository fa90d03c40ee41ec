import { once } from 'node:events';
import { copyFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import WebSocket from 'ws';
import { PROBE, runPlayer, softkey, tempFolder } from './harness';

async function statusOf(url, path, headers = {}) {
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
