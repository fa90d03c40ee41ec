import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { decode, encode } from 'cborg/extended';
import { FolderStorage } from '#tools/player/server/folder-storage';
import { Player, eventually, inChromium, newVisitor } from './browser';
import { PROBE, runPlayer, softkey, tempFolder } from './harness';

inChromium('saving', () => {
  test('saves, settings, a dropped game and a state outlast a restart on another port', async () => {
    const folder = tempFolder();
    expect(softkey(['pack', PROBE, '--out', folder]).status).toBe(0);
    const first = await runPlayer(['pong'], folder);
    let player = await Player.open(first.url);
    await player.drop(join(folder, 'probe.jad'));
    await player.sees('Add probe.jar too');
    await player.drop(join(folder, 'probe.jar'));
    await player.logs('count 0');
    await player.tab('Settings');
    await player.choose('Handset', 'W300i');
    await player.page.locator('canvas[width="128"]').waitFor();
    await player.drawn();
    await player.page.locator('canvas').click();
    await player.press('1');
    await player.logs('saved 1');
    await player.pause();
    const saved = await player.screen();
    await player.click('Save state');
    await player.sees('State saved');

    const second = await runPlayer(['pong'], folder);
    await first.stop();
    player = await Player.open(second.url);
    await player.click('Play probe');
    await player.shows('count 1');
    expect(await player.page.locator('canvas').getAttribute('width')).toBe('128');
    await player.press('1');
    await player.logs('saved 2');

    await player.pause();
    await player.click(/^Restore the state/);
    await player.sees('Restored to');
    expect(await player.screen()).toBe(saved);
    await player.sees('before going back');
    await player.click('Resume');
    await player.press('1');
    await player.logs('saved 2');
  });

  test('a rewind returns to the very frame, with the saves of that time, and play goes on', async () => {
    const steps = '[{wait: 20s}, {press: 1}, {wait: 20s}]';
    const player = await Player.open((await runPlayer([PROBE, '--steps', steps])).url);
    await player.press('9');
    await player.pause();
    const [screen, time] = [await player.screen(), await player.time()];
    await player.click('Resume');
    await player.press('1');
    await player.logs('saved 2');
    await player.pause();

    await player.page.getByRole('slider').fill(String(time));
    await eventually(async () => expect(await player.time()).toBe(time));
    expect(await player.screen()).toBe(screen);
    await player.drawn();
    await player.click('Rewind 5 seconds');
    await eventually(async () => expect(await player.time()).toBe(time - 5000));
    await player.drawn();
    await player.click('Resume');
    await player.press('1');
    await player.logs(/saved 2.*saved 2/s);
  });

  test('a state restores again and again within its run, and a state made after that is sound', async () => {
    const player = await Player.open((await runPlayer([PROBE, '--steps', '[{wait: 20s}]'])).url);
    const restore = async () => {
      await player.page.getByText('Restored to').waitFor({ state: 'detached' });
      await player.press('F9');
      await player.sees('Restored to');
    };
    await player.page.keyboard.down('9');
    await player.pause();
    const [saved, time] = [await player.screen(), await player.time()];
    await player.press('F6');
    await player.sees('State saved');
    for (const key of ['8', '1']) {
      await player.press(key);
      await player.click('Resume');
      await eventually(async () => expect(await player.time()).toBeGreaterThan(time + 1500));
      await player.pause();
      await restore();
      expect(await player.screen()).toBe(saved);
    }
    await player.press('8');
    await player.pause();
    const later = await player.screen();
    await player.press('F6');
    await player.sees('State saved');
    await player.page.reload();
    await player.drawn();
    await player.pause();
    await restore();
    expect(await player.screen()).toBe(later);
  });

  test('a replay that differs says so, and offers the saves that the state ended with', async () => {
    const { url, folder } = await runPlayer([PROBE, '--steps', '[{press: [1, 1, 1]}]']);
    const player = await Player.open(url);
    await player.click('Save state');
    await player.sees('State saved');
    await player.press('1');
    await player.logs('saved 4');

    const storage = new FolderStorage(join(folder, 'data'));
    const [[key, data]] = await storage.read('player', ['state-data']);
    const stored = decode(data);
    stored.value.setup.seed++;
    await storage.commit('player', [{ key, data: encode(stored) }]);
    await player.page.reload();
    await player.drawn();
    await player.press('F9');
    await player.sees('this is not the saved moment');
    await player.click('Start from its saves');
    await player.logs('count 3');
  });

  test("a damaged entry of the player's own is reported, and the others still load", async () => {
    const folder = tempFolder();
    await new FolderStorage(join(folder, 'data')).commit('player', [
      { key: ['settings', 'shape'], data: Uint8Array.of(0xa2, 0x66) },
      { key: ['settings', 'theme'], data: encode({ format: 1, value: { theme: 'dark' } }) },
    ]);
    const player = await Player.open((await runPlayer([PROBE], folder)).url);
    await player.sees('settings/shape is damaged');
    expect(await player.page.locator('html').getAttribute('data-theme')).toBe('dark');
  });

  test("a second tab cannot overwrite the first one's saves", async () => {
    const { url } = await runPlayer([PROBE]);
    const visitor = await newVisitor();
    const [one, other] = [await Player.open(url, visitor), await Player.open(url, visitor)];
    await one.press('1');
    await one.press('1');
    await one.logs('saved 2');
    await other.press('1');
    await other.sees('Another tab or program has changed these saves');
    await other.click('Restart with those saves');
    await other.logs('count 2');
  });

  test('saves go out to `softkey saves`, and come in from it', async () => {
    const { url, folder } = await runPlayer([PROBE]);
    const player = await Player.open(url);
    await player.press('1');
    await player.logs('saved 1');
    await player.page.getByText('count', { exact: true }).click();
    await player.sees(/0000 +01/);
    await player.tab('Saves');
    const [data, file] = [join(folder, 'other'), join(folder, 'exported')];
    expect(softkey(['saves', 'import', PROBE, await player.download('Export'), '--data', data]).status).toBe(
      0,
    );
    const { stdout } = softkey(['run', PROBE, '--headless', '--data', data, '--steps', '[{press: [1, 1]}]']);
    expect(stdout).toContain('saved 3');

    expect(softkey(['saves', 'export', PROBE, file, '--data', data]).status).toBe(0);
    const [chooser] = await Promise.all([player.page.waitForEvent('filechooser'), player.click('Import')]);
    await chooser.setFiles(file);
    await player.logs('count 3');
  });
});
