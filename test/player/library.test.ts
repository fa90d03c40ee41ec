import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { zipSync } from 'fflate';
import { Player, eventually, inChromium, newVisitor } from './browser';
import { COUNTER, hostFolder, softkey, tempFolder } from './harness';

const PONG = 'dist/midlets/pong.jar';
const SCENES = 'tools/dev/bench/scenes.jar';

const titles = ({ page }) => page.getByRole('list', { name: 'Library' }).locator('strong').allTextContents();

async function openSite(words, folder) {
  expect(softkey(['pack', ...words, '--web', '--out', 'site'], folder)).toMatchObject({ status: 0 });
  const { url } = await hostFolder(join(folder, 'site'));
  const player = new Player(await (await newVisitor({ serviceWorkers: 'block' })).newPage());
  await player.page.goto(url);
  return player;
}

inChromium('the library', () => {
  test('of an empty site takes JARs, JADs, zips, folders and saves, and has each game once', async () => {
    const folder = tempFolder();
    const file = (name, content) => (writeFileSync(join(folder, name), content), join(folder, name));
    const player = await openSite([], folder);
    const { page } = player;
    await player.sees('Drop JARs');
    expect(await player.seriousFaults()).toEqual([]);

    await player.drop(file('Other.jad', 'MIDlet-1: Other, , other.Main\nMIDlet-Jar-URL: Other.jar'), COUNTER);
    await player.sees('Other.jad does not describe Counter.jar');
    await player.shows('count 0');
    await player.click('Dismiss');
    await player.drop(file('Counter.jad', 'MIDlet-Jar-URL: Counter.jar\nMIDlet-Version: 2.0'));
    await player.sees('Softkey · 2.0');
    await player.drop(COUNTER);
    await player.drop(file('pong.jad', 'MIDlet-Jar-URL: pong.jar'));
    await player.sees('Add pong.jar too');
    const inner = zipSync({ 'pong.jar': readFileSync(PONG), 'notes.txt': Uint8Array.of(1) });
    await player.drop(
      file('all.zip', zipSync({ 'a/pong.zip': inner, 'Counter.jar': readFileSync(COUNTER) })),
    );
    await player.sees('Added 2 games');
    expect(await page.getByRole('alert').count()).toBe(0);

    mkdirSync(join(folder, 'more/deep'), { recursive: true });
    copyFileSync(SCENES, join(folder, 'more/deep/scenes.jar'));
    copyFileSync(PONG, join(folder, 'more/again.jar'));
    await player.drawn();
    await player.press('1');
    await player.shows('count 1');
    const drag = await page.context().newCDPSession(page);
    const data = { items: [], files: [join(folder, 'more')], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await drag.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
    await eventually(async () => expect(await titles(player)).toEqual(['Counter', 'Bench', 'Pong']));
    await page.getByRole('searchbox').fill('zelda');
    await player.sees('No game matches “zelda”');

    await player.tab('Saves');
    const saves = file('Counter.saves.json', readFileSync(await player.download('Export')));
    await player.press('1');
    await player.shows('count 2');
    await player.tab('Games');
    await player.click('Play Pong');
    await page.waitForFunction(() => document.title.startsWith('Pong'));
    await player.tab('Saves');
    await player.tab('Games');
    expect(await titles(player)).toEqual(['Pong', 'Counter', 'Bench']);
    await player.drop(saves);
    await player.shows('count 1');
  });

  test('of a packed folder has its games, with covers, and says why each has its handset', async () => {
    const folder = tempFolder();
    mkdirSync(join(folder, 'games'));
    copyFileSync(COUNTER, join(folder, 'games/Counter_176x208.jar'));
    copyFileSync(PONG, join(folder, 'games/pong.jar'));
    writeFileSync(join(folder, 'games/broken.jar'), 'no zip');
    const player = await openSite(['games'], folder);
    await eventually(async () => expect(await titles(player)).toEqual(['Counter', 'Pong']));
    const cover = player.button('Play Counter').locator('img');
    await eventually(async () =>
      expect(await cover.evaluate((image) => [image.naturalWidth, image.naturalHeight])).toEqual([176, 208]),
    );
    await player.click('Play Counter');
    await player.shows('count 0');
    await player.tab('Settings');
    expect(await player.page.getByLabel('Why this handset').textContent()).toContain('176x208');
  });
});
