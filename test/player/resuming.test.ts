import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { decode, encode } from 'cborg/extended';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { FolderStorage } from '#tools/player/server/folder-storage';
import { Player, eventually, inChromium, newVisitor } from './browser';
import { COUNTER, PROBE, hostFolder, runPlayer, softkey, tempFolder } from './harness';

const CARD_WRITER = `
  import { Canvas, Connector, Display, MIDlet } from 'softkey/midp';
  import type { FileConnection } from 'softkey/file';
  class Board extends Canvas {
    made = 'made';
    paint(g) { g.drawString(this.made, 4, 4, 0); }
    async keyPressed(code) {
      (await Connector.open<FileConnection>('file:///E:/' + code)).create();
      this.made += ' ' + code;
      this.repaint();
    }
  }
  export default class Card extends MIDlet {
    startApp() { Display.getDisplay(this).setCurrent(new Board()); }
  }`;

/** Waits until the paused game's moment is in the data folder. */
async function kept(player, folder) {
  const time = await player.time();
  await eventually(async () => {
    const points = await new FolderStorage(join(folder, 'data')).read('player', ['resume']);
    expect(points.map(([, data]) => decode(data).value.time)).toContain(time);
  });
}

inChromium('resuming', () => {
  test('a Java game outlasts its tab and its server, until its saves change', async () => {
    const folder = tempFolder();
    const first = await runPlayer([COUNTER], folder);
    let player = await Player.open(first.url);
    for (const key of ['1', '2', '2']) await player.press(key);
    await player.shows(/count 1\s+score 20/);
    await player.pause();
    await kept(player, folder);
    await player.page.close();
    await first.stop();

    const { url } = await runPlayer([COUNTER], folder);
    player = await Player.open(url);
    await player.sees('Resumed at');
    await player.shows(/count 1\s+score 20/);
    await player.pause();
    await kept(player, folder);
    await player.page.close();

    softkey(['run', COUNTER, '--headless', '--data', join(folder, 'data'), '--steps', '{press: 1}']);
    player = await Player.open(url);
    await player.sees('Its saves have changed');
    await player.shows(/count 2\s+score 0/);
    await player.click(/^Go back to/);
    await player.shows(/count 1\s+score 20/);
  });

  test('a script resumes after a reload of a static site', async () => {
    const folder = tempFolder();
    expect(softkey(['pack', PROBE, '--web', '--out', folder]).status).toBe(0);
    const player = await Player.open((await hostFolder(folder)).url);
    await player.press('1');
    await player.logs('saved 1');
    await eventually(async () => expect(await player.time()).toBeGreaterThan(4000));
    await player.page.reload();
    await player.sees('Resumed at');
    expect(await player.time()).toBeGreaterThan(2000);
  });

  test('a Java game rewinds in its one worker, presses add up, and a held key runs it backwards', async () => {
    const player = await Player.open(
      (await runPlayer([COUNTER, '--steps', '[{wait: 20s}, {press: 2}, {wait: 12s}]'])).url,
    );
    await player.pause();
    const [time, workers] = [await player.time(), player.page.workers()];
    await player.page.evaluate(() => {
      for (let presses = 0; presses < 3; presses++)
        document.querySelector('[aria-label^="Rewind 5"]').click();
    });
    await eventually(async () => expect(await player.time()).toBe(time - 15_000));
    await player.drawn();
    await player.page.keyboard.down('KeyZ');
    await eventually(async () => expect(await player.time()).toBeLessThan(time - 21_000));
    await player.page.keyboard.up('KeyZ');
    await player.shows(/score 0/);
    expect(player.page.workers()).toContain(workers[0]);
  });

  test('a state from another run is restored in the same worker, and a rewind pressed meanwhile follows', async () => {
    const steps = '[{press: 2}, {wait: 10s}, {wait: 15s}]';
    const { url, folder } = await runPlayer([COUNTER, '--steps', steps]);
    const player = await Player.open(url);
    await player.pause();
    await kept(player, folder);
    await player.press('F6');
    await player.sees('State saved');
    const time = await player.time();
    await player.click('Restart');
    await player.shows(/score 0/);
    await player.pause();
    const workers = player.page.workers();

    // A replay from the launch would now press another key, so the score can only come from an earlier keyframe.
    const storage = new FolderStorage(join(folder, 'data'));
    const [[key, data]] = await storage.read('player', ['state-data']);
    const stored = decode(data);
    stored.value.history.kinds = stored.value.history.kinds.replaceAll('"2"', '"3"');
    await storage.commit('player', [{ key, data: encode(stored) }]);
    await player.press('F9');
    await player.press('z');
    await eventually(async () => expect(await player.time()).toBe(time - 5000));
    await player.shows(/score 10/);
    expect(player.page.workers()).toContain(workers.at(-1));
  });

  test("a state from a file adds its game, resumes, and leaves the user's memory card alone", async () => {
    const folder = tempFolder();
    const [midlet, file] = [join(folder, 'card.ts'), join(folder, 'card.softkey-state')];
    writeFileSync(midlet, CARD_WRITER);
    const run = (...words) => expect(softkey(['run', midlet, '--headless', ...words]).status).toBe(0);
    run('--steps', '{press: 1}', '--save-state', file);
    run('--steps', '{press: 2}', '--data', join(folder, 'data'));
    const card = () => new FolderStorage(join(folder, 'data')).read('saves', ['card']);
    const before = await card();
    expect(before).not.toEqual([]);

    const player = await Player.open((await runPlayer([COUNTER], folder)).url);
    await player.drop(file);
    await player.shows('made 49');
    await player.press('3');
    await player.shows('made 49 51');
    await player.pause();
    await kept(player, folder);
    expect(await card()).toEqual(before);
    await player.page.reload();
    await player.click(/^Go back to/);
    await player.shows('made 49 51');
    expect(await card()).toEqual(before);
  });

  test('a named state shows in every tab, goes out to the command line, and comes into a newer version', async () => {
    const { url, folder } = await runPlayer([COUNTER, '--steps', '[{press: [1, 2]}]']);
    const visitor = await newVisitor();
    const [player, other] = [await Player.open(url, visitor), await Player.open(url, visitor)];
    await other.tab('Saves');
    await player.tab('Saves');
    await player.press('F6');
    player.page.once('dialog', (dialog) => dialog.accept('<b>Boss</b>'));
    await player.click(/^Name the state/);
    await other.sees('<b>Boss</b>');
    const file = join(folder, 'boss.softkey-state');
    writeFileSync(file, readFileSync(await player.download(/^Export the state/)));
    for (const page of visitor.pages()) await page.close();
    const report = join(folder, 'report.json');
    expect(softkey(['run', COUNTER, '--headless', '--state', file, '--report', report]).stderr).toContain(
      'by replaying',
    );
    expect(JSON.parse(readFileSync(report, 'utf8')).screen.text).toEqual(['count 1', 'score 10', 'lives 3']);

    const files = unzipSync(readFileSync(COUNTER));
    const manifest = strFromU8(files['META-INF/MANIFEST.MF']).replace(
      /MIDlet-Version: .*/,
      'MIDlet-Version: 9.0',
    );
    writeFileSync(
      join(folder, 'Newer.jar'),
      zipSync({ ...files, 'META-INF/MANIFEST.MF': strToU8(manifest), extra: strToU8('x') }),
    );
    const elsewhere = await runPlayer([join(folder, 'Newer.jar')]);
    const newer = await Player.open(elsewhere.url, visitor);
    await newer.drop(file);
    await newer.sees('This state holds an older version');
    await newer.shows(/count 1\s+score 10/);
    // It is replayed only once, since it now has a keyframe of its very moment.
    await eventually(async () => {
      const storage = new FolderStorage(join(elsewhere.folder, 'data'));
      const read = async (name) => decode((await storage.read('player', [name]))[0][1]).value;
      const [{ time }, { history }] = [await read('states'), await read('state-data')];
      expect((await read('state-keyframes')).at(-1)).toMatchObject({ time, entries: history.order.length });
    });
    await newer.click('Play the new one on its saves');
    await newer.shows(/count 1\s+score 0/);
    await newer.tab('Saves');
    await newer.sees('Older version');
  });
});
