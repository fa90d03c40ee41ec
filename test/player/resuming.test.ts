import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { decode } from 'cborg/extended';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { FolderStorage } from '#tools/player/server/folder-storage';
import { Player, eventually, inChromium, newVisitor } from './browser';
import { COUNTER, PROBE, hostFolder, runPlayer, softkey, tempFolder } from './harness';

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
    const newer = await Player.open((await runPlayer([join(folder, 'Newer.jar')])).url, visitor);
    await newer.drop(file);
    await newer.sees('This state holds an older version');
    await newer.shows(/count 1\s+score 10/);
    await newer.click('Play the new one on its saves');
    await newer.shows(/count 1\s+score 0/);
    await newer.tab('Saves');
    await newer.sees('Older version');
  });
});
