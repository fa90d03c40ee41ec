import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { relative } from 'node:path';
import { expect, test } from '@jest/globals';
import { unzipSync } from 'fflate';
import { launch } from 'softkey/test';
import { scratch } from '#test/support/cli';
import { command } from '#test/support/in-process';
import { installedPath } from '#tools/node/install/installed';
import { openBundle } from '#tools/node/install/open';

const FILES = unzipSync(readFileSync('test/saves/written-by-0.1/files.zip'));
const RECORDS = Array.from({ length: 39 }, (_, at) => at + 1);

test('its bundle runs, and finds its record store, its file on the card and its push registration', async () => {
  const { path } = scratch(FILES);
  const phone = await launch(path('bundle/Keeper.jad'), { device: 'nokia-6300', data: path('data') });
  expect(phone.output).toBe('39 41 [39,-39] héllo sms://:5000\n');
  await phone.close();
});

test('its export imports whole, and is what the same stores export to now', async () => {
  const { path, read } = scratch(FILES);
  const saves = (...words) => command('saves', words[0], path('bundle/Keeper.jad'), ...words.slice(1));
  expect((await saves('import', path('keeper.saves'), '--data', path('new'))).status).toBe(0);
  const [store] = JSON.parse((await saves('list', '--json', '--data', path('new'))).stdout);
  expect(store).toMatchObject({ vendor: 'Café', store: 'High Scores', records: RECORDS.length, bytes: 78 });
  await saves('export', path('again.saves'), '--data', path('data'));
  expect(read('again.saves')).toBe(read('keeper.saves'));
});

test('its installed suite runs when the server has lost it', async () => {
  const { path, write } = scratch();
  const server = createServer((_, response) => response.writeHead(404).end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/Keeper.jad`;
  write(relative(path(), installedPath(path(), url)), FILES['keeper.suite']);
  const suite = await openBundle(url, { dataDir: path(), notify() {} }).finally(() =>
    server.close().closeAllConnections(),
  );
  expect([suite.name, suite.vendor, suite.version]).toEqual(['Keeper', 'Café', '1.2.0']);
});

test('its recording plays', () => {
  expect(scratch(FILES).softkey('test').stdout).toContain('1 passed, 0 failed');
});

test('its bundle and its site are known as our own when they are packed again', async () => {
  const { path, write, read } = scratch(FILES);
  write('keeper/midlet.json', read('keeper/midlet.json').replace('1.2.0', '1.3.0'));
  expect(await command('pack', path('keeper'), '--out', path('bundle'))).toMatchObject({ status: 0 });
  expect(read('bundle/Keeper.jad')).toContain('1.3.0');
  expect(await command('pack', path('keeper'), '--web', '--out', path('site'))).toMatchObject({ status: 0 });
  expect(read('site/index.html')).toContain('1.3.0');
});
