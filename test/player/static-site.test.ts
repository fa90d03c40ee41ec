import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { Player, inChromium, listen, newVisitor } from './browser';
import { PROBE, hostFolder, softkey, tempFolder } from './harness';

function packWeb(midlet, out, device = 'se-w300i') {
  expect(softkey(['pack', midlet, '--web', '--device', device, '--out', out])).toMatchObject({
    status: 0,
  });
}

const installed = ({ page }) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** Makes a site look like a later release, whose worker has another name. */
function renameWorker(site) {
  const old = readdirSync(join(site, 'files')).find((name) => name.startsWith('worker-'));
  renameSync(join(site, 'files', old), join(site, 'files', 'worker-NEXT.js'));
  for (const path of [join(site, 'index.html'), join(site, 'service-worker.js')]) {
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll(old, 'worker-NEXT.js'));
  }
  return old;
}

inChromium('a packed site', () => {
  test('works offline and on a stalled connection, under a sub-path, apart from its neighbour', async () => {
    const root = tempFolder();
    packWeb(PROBE, join(root, 'games', 'a'));
    packWeb(PROBE, join(root, 'games', 'b'));
    const host = await hostFolder(root);
    const visitor = await newVisitor();
    const player = await Player.open(`${host.url}games/a/`, visitor);
    expect(await player.page.locator('canvas').getAttribute('width')).toBe('128');
    await player.press('1');
    await player.logs('saved 1');
    await installed(player);

    const neighbour = await Player.open(`${host.url}games/b/index.html`, visitor);
    await neighbour.logs('count 0');
    await installed(neighbour);
    expect(host.sent.filter((path) => path.includes('cjk'))).toEqual([]);
    const devTools = await visitor.newCDPSession(player.page);
    const { installabilityErrors } = await devTools.send('Page.getInstallabilityErrors');
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

    host.faults.stalls = /index\.html$/;
    await player.page.reload();
    await player.shows('count 1');
    host.stop();
    await player.page.reload();
    await player.drawn();
    await player.click('Restart');
    await player.logs('count 1');
    expect(await player.page.evaluate(async () => (await fetch('licences.txt')).text())).toContain(
      'Bitstream',
    );
  });

  test('has its codecs and large fonts offline, and draws what a headless run does', async () => {
    const [game, site] = [tempFolder(), tempFolder()];
    const files = {
      'main.ts': 'test/player/codecs.ts',
      'res/photo.jpg': 'test/gfx/images/large-baseline.jpg',
      'res/ships.png': 'midlets/deep-space/res/ships.png',
      'res/tone.mp3': 'test/audio/files/tone.mp3',
      'res/tone.amr': 'test/audio/files/tone.amr',
    };
    for (const [name, source] of Object.entries(files)) cpSync(source, join(game, name));
    writeFileSync(join(game, 'midlet.json'), '{"name": "Codecs", "entry": "main.ts"}');
    packWeb(game, site, 'nokia-6300');
    const host = await hostFolder(site);
    const visitor = await newVisitor();
    await visitor.addInitScript(listen);
    const player = await Player.open(host.url, visitor);
    await installed(player);
    host.stop();
    await player.page.reload();
    await player.shows('中文 你好');

    const expected = join(game, 'headless.png');
    expect(
      softkey(['run', game, '--headless', '--device', 'nokia-6300', '--screenshot', expected]).status,
    ).toBe(0);
    const pixelsOf = (path) => PNG.sync.read(readFileSync(path)).data;
    expect(pixelsOf(await player.download('Screenshot')).equals(pixelsOf(expected))).toBe(true);
    for (const key of ['1', '2']) {
      await player.press(key);
      await player.page.waitForFunction(() => window.peak > 0.02);
      await player.press('0');
      await player.page.waitForFunction(() => window.peak === 0);
    }
  });

  test('downloads only what a redeploy changed, keeps its saves, and opens a state on the old worker', async () => {
    const site = tempFolder();
    packWeb(PROBE, site);
    const host = await hostFolder(site);
    const player = await Player.open(host.url);
    await player.press('1');
    await player.logs('saved 1');
    await installed(player);
    await player.pause();
    const saved = await player.screen();
    await player.click('Save state');
    await player.sees('State saved');

    const source = join(tempFolder(), 'probe.ts');
    writeFileSync(
      source,
      readFileSync(PROBE, 'utf8').replace('Probe ready', 'Second edition').replace('tick ', 'tock '),
    );
    packWeb(source, site);
    const oldWorker = renameWorker(site);
    host.sent.length = 0;
    await player.page.reload();
    await player.logs('Second edition, count 1');
    const downloaded = new Set(host.sent.filter((path) => path.startsWith('/files/')));
    expect([...downloaded].sort()).toEqual([
      expect.stringMatching(/^\/files\/game-/),
      '/files/worker-NEXT.js',
    ]);

    await player.pause();
    await player.click(/^Restore the state.*into the game/);
    await player.sees('Restored to');
    expect(await player.screen()).toBe(saved);
    expect(player.page.workers().map((worker) => worker.url())).toContain(`${host.url}files/${oldWorker}`);
  });

  test('says so when the store is blocked, full or changed by another tab, and loses nothing', async () => {
    const site = tempFolder();
    packWeb(PROBE, site);
    const { url } = await hostFolder(site);
    const blocked = await newVisitor({ serviceWorkers: 'block' });
    await blocked.addInitScript(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException('Access is denied', 'SecurityError');
      };
    });
    await (await Player.open(url, blocked)).sees(/Nothing will be saved.*blocks/);

    const player = new Player(await (await newVisitor({ serviceWorkers: 'block' })).newPage());
    const devTools = await player.page.context().newCDPSession(player.page);
    const origin = new URL(url).origin;
    await devTools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
    await player.page.goto(url);
    await player.sees('is full');
    await devTools.send('Storage.overrideQuotaForOrigin', { origin });
    await player.drawn();
    await player.press('1');
    await player.logs('saved 1');
    const otherTab = await Player.open(url, player.page.context());
    await otherTab.shows('count 1');
    await player.press('1');
    await player.press('1');
    await player.shows('count 3');
    await otherTab.press('1');
    await otherTab.sees('Another tab or program has changed these saves');
  });

  test('shows the first frame of Pong within 400 KB', async () => {
    const site = tempFolder();
    packWeb('pong', site);
    const host = await hostFolder(site);
    await Player.open(host.url, await newVisitor({ serviceWorkers: 'block' }));
    const sizes = [...new Set(host.sent)].map(
      (path) => gzipSync(readFileSync(join(site, path.slice(1) || 'index.html'))).length,
    );
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(400_000);
  });
});
