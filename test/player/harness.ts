import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, extname, join, resolve } from 'node:path';
import { afterEach } from '@jest/globals';

const CLI = resolve('dist/softkey.cjs');
export const PROBE = resolve('test/player/probe.ts');

export const chromiumPath =
  process.env.CHROME_PATH ??
  ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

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

/** Starts `softkey run` in `folder`, which also holds its data, and waits for its address. */
export async function runPlayer(words, folder = tempFolder()) {
  const options = ['--no-open', '--port', '0', '--data', join(folder, 'data')];
  const child = spawn(process.execPath, [CLI, 'run', ...options, ...words], { cwd: folder });
  const exited = once(child, 'exit').then(([status]) => status);
  const stop = () => (child.kill('SIGINT'), exited);
  cleanUps.push(stop);
  const output = { out: '', err: '' };
  child.stdout.on('data', (text) => (output.out += text));
  const url = await new Promise((found, fail) => {
    child.stderr.on('data', (text) => {
      const address = /http:\S+/.exec((output.err += text));
      if (address) found(address[0]);
    });
    exited.then(() => fail(new Error(output.err)));
  });
  return { url, folder, output, stop };
}

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** A plain web server for a folder, which notes what it sends and lets nothing be cached. */
export async function hostFolder(folder) {
  const sent = [];
  const server = createServer(({ url }, response) => {
    const path = join(folder, url.replace(/\/$/, '/index.html'));
    if (!existsSync(path)) return response.writeHead(404).end();
    sent.push(url);
    const headers = {
      'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream',
      'Cache-Control': 'no-store',
    };
    response.writeHead(200, headers).end(readFileSync(path));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => (server.close(), server.closeAllConnections());
  cleanUps.push(stop);
  return { url: `http://127.0.0.1:${server.address().port}/`, sent, stop };
}
