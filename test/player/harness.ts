import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { afterEach } from '@jest/globals';
import { startPlayer } from '#tools/dev/bench/player/served';

const CLI = resolve('dist/softkey.cjs');
export const PROBE = resolve('test/player/probe.ts');
export const COUNTER = resolve('test/player/counter/Counter.jar');

/** What each test leaves to be closed, last first. */
export const cleanUps = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'softkey-player-'));
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function softkey(words, cwd) {
  return spawnSync(process.execPath, [CLI, ...words], { cwd, encoding: 'utf8' });
}

export async function runPlayer(words, folder = tempFolder()) {
  const served = await startPlayer(words, folder);
  cleanUps.push(served.stop);
  return { ...served, folder };
}

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** A plain web server for a folder, which notes what it sends and lets nothing be cached. */
export async function hostFolder(folder) {
  const sent = [];
  /** With a pattern, the files that match it stop halfway. */
  const faults = { stalls: null };
  const server = createServer(({ url }, response) => {
    const path = join(folder, url.replace(/\/$/, '/index.html'));
    if (!existsSync(path)) return response.writeHead(404).end();
    sent.push(url);
    const headers = {
      'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream',
      'Cache-Control': 'no-store',
    };
    const content = readFileSync(path);
    response.writeHead(200, headers);
    if (faults.stalls?.test(path)) response.write(content.subarray(0, content.length >> 1));
    else response.end(content);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => (server.close(), server.closeAllConnections());
  cleanUps.push(stop);
  return { url: `http://127.0.0.1:${server.address().port}/`, sent, faults, stop };
}
