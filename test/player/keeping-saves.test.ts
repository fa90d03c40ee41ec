import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { unzipSync } from 'fflate';
import { listStores } from '#saves/archive';
import { allOwners } from '#saves/owner';
import { DiskStorage } from '#tools/node/disk-storage';
import { Player, eventually, inChromium, newVisitor } from './browser';
import { COUNTER, PROBE, runPlayer, tempFolder } from './harness';

/** The count in the data folder, which is what a reload would start from. */
function storedCount(folder) {
  const storage = new DiskStorage(join(folder, 'data', 'saves'), () => undefined);
  return listStores(storage, allOwners(storage)[0])[0].records[0].data[0];
}

const statesNamed = (player, text) => player.button(/^Restore the state/).filter({ hasText: text });

inChromium('keeping saves', () => {
  test('a state that Softkey 0.1 made opens on its own worker, and play goes on from it', async () => {
    const folder = tempFolder();
    for (const [name, data] of Object.entries(unzipSync(readFileSync('test/player/saved-by-0.1/data.zip')))) {
      mkdirSync(dirname(join(folder, 'data', name)), { recursive: true });
      writeFileSync(join(folder, 'data', name), data);
    }
    const { url } = await runPlayer([COUNTER], folder);
    const player = await Player.open(url);
    await player.shows(/count 3\s+score 0/);
    await player.press('F9');
    await player.sees('Restored to');
    await player.shows(/count 2\s+score 20/);
    expect(player.page.workers().map((worker) => worker.url())).toContain(`${url}files/engine-RI66YW67.js`);
    expect(storedCount(folder)).toBe(2);
    await player.press('2');
    await player.press('1');
    await player.shows(/count 3\s+score 30/);
    await player.tab('Develop');
    await player.sees(/KB of|bytes of/);
  });

  test('going back stores what it shows, and keeps one copy of all that it replaces', async () => {
    const steps = `[{repeat: {times: 7, steps: [{wait: 1s}, {press: 1}]}}]`;
    const { url, folder } = await runPlayer([COUNTER, '--steps', steps]);
    const player = await Player.open(url);
    await player.pause();
    const backups = statesNamed(player, 'before going back');
    for (let count = 6; count > 0; count--) {
      await player.page.getByRole('slider').fill(String(count * 1100 + 700));
      await player.shows(`count ${count}`);
      await player.drawn();
      expect(storedCount(folder)).toBe(count);
    }
    expect(await backups.count()).toBe(6);

    for (const [state, count] of [
      [backups.last(), 7],
      [backups.first(), 1],
      [backups.last(), 7],
    ]) {
      await state.click();
      await player.shows(`count ${count}`);
      await player.drawn();
      expect([storedCount(folder), await backups.count()]).toEqual([count, 7]);
    }
  });

  test('a write survives an import, a conflict, a second restart and a server that is down', async () => {
    const first = await runPlayer([PROBE]);
    const { url, folder } = first;
    const visitor = await newVisitor();
    const player = await Player.open(url, visitor);
    await player.tab('Saves');
    const exported = await player.download('Export');
    // The midlet now takes two seconds to add 10 as it exits.
    await player.press('0');
    const [chooser] = await Promise.all([player.page.waitForEvent('filechooser'), player.click('Import')]);
    await chooser.setFiles(exported);
    await player.sees('Imported');
    expect(storedCount(folder)).toBe(0);
    await statesNamed(player, 'before going back').click();
    await player.shows('count 10');
    expect(storedCount(folder)).toBe(10);

    await player.press('0');
    await player.click('More');
    await player.button('Restart').evaluate((button) => (button.click(), button.click()));
    await player.shows('count 20');

    const other = await Player.open(url, visitor);
    await other.press('1');
    await other.press('1');
    await other.shows('count 22');
    await other.page.close();
    await player.press('1');
    await player.click('Restart with those saves');
    await player.shows('count 22');
    await statesNamed(player, 'could not be saved').click();
    await player.shows('count 21');

    // This page has not exported yet, and can no longer fetch the code for it.
    await Promise.all([player.page.waitForResponse(/archive-/), player.page.reload()]);
    await player.page.waitForLoadState('networkidle');
    await player.shows('count 21');
    await first.stop();
    await player.press('0');
    await player.click('Restart');
    await player.button('Discard these saves').waitFor();
    expect(readFileSync(await player.download('Export these saves'), 'utf8')).toContain('softkeySaves');
    await runPlayer([PROBE, '--port', new URL(url).port], folder);
    await eventually(() => expect(storedCount(folder)).toBe(31));
    await player.shows('count 31');
  });
});
