import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { GifReader } from 'omggif';
import { PNG } from 'pngjs';
import { BasicSoundBank } from 'spessasynth_core';
import { PHONE, Player, eventually, inChromium, listen, newVisitor, spotOn } from './browser';
import { PROBE, runPlayer } from './harness';

inChromium('playing', () => {
  test('keys, typing, the key map and a lost focus reach the midlet as they should', async () => {
    const { url, output } = await runPlayer([PROBE, '--device', 'nokia-6300']);
    const player = await Player.open(url);
    await player.page.keyboard.down('ArrowLeft');
    await player.logs('down -3');
    await player.page.evaluate(() => dispatchEvent(new Event('blur')));
    await player.logs('up -3');

    await player.tab('Keys');
    await player.click('Add a key for Fire');
    await player.press('x');
    await player.press('x');
    await player.logs('down -5\nup -5');

    await player.press('4');
    await player.page.getByLabel('Type into').waitFor({ state: 'attached' });
    await player.page.keyboard.type('Pq 12x');
    await player.press('Backspace');
    await player.logs('text Pq 12\n');
    await eventually(() => expect(output.out).toMatch(/^Probe ready, count 0\ndown -3\n/));
  });

  test('a hidden tab stands still, and does not make the time up afterwards', async () => {
    const player = await Player.open((await runPlayer([PROBE])).url);
    const hide = (value) =>
      player.page.evaluate((hidden) => {
        Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);
    await hide(true);
    const stoppedAt = await player.stopped();
    await player.page.waitForTimeout(1000);
    const shownAt = Date.now();
    await hide(false);
    await eventually(async () => expect(await player.time()).toBeGreaterThan(stoppedAt));
    expect((await player.time()) - stoppedAt).toBeLessThanOrEqual(Date.now() - shownAt);
  });

  test('two fingers hold two keys, a diagonal holds two arrows, and the screen takes a touch', async () => {
    const { url, output } = await runPlayer([PROBE, '--device', 'pocket-pc']);
    const visitor = await newVisitor(PHONE);
    const player = await Player.open(url, visitor);
    const touches = await visitor.newCDPSession(player.page);
    const touchPoints = [
      { id: 0, ...(await spotOn(player.button('Up'), 0.8, 0.2)) },
      { id: 1, ...(await spotOn(player.button('9'), 0.5, 0.5)) },
    ];
    await touches.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await eventually(() => expect(output.out).toContain('down -1\ndown -4\ndown 57\n'));
    await touches.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await eventually(() => expect(output.out.match(/^up /gm)).toHaveLength(3));

    const { x, y } = await spotOn(player.page.locator('canvas'), 100.5 / 320, 0.5);
    await player.page.touchscreen.tap(x, y);
    await eventually(() => expect(output.out).toContain('touch 100 '));
  });

  test('a game plays on without sound if the mixer cannot be fetched', async () => {
    const { url, stop } = await runPlayer([PROBE, '--device', 'se-w300i']);
    const visitor = await newVisitor();
    await visitor.addInitScript(listen);
    const player = await Player.open(url, visitor);
    let isRefused = false;
    visitor.on('requestfailed', (request) => (isRefused ||= /mixer-/.test(request.url())));
    await player.drawn();
    await stop();
    await eventually(async () => {
      await player.press('5');
      expect(isRefused).toBe(true);
    });
    await player.press('6');
    await player.page.waitForFunction(() => window.vibrated === 250);
  });

  test('sound on a SoundFont, vibration, a call, a screenshot and a GIF', async () => {
    const { url } = await runPlayer([PROBE, '--device', 'se-w300i']);
    const visitor = await newVisitor();
    await visitor.addInitScript(listen);
    const player = await Player.open(url, visitor);
    await player.click('Record a GIF');
    await player.sees('Recording a GIF');
    await player.press('6');
    await player.page.waitForFunction(() => window.vibrated === 250);
    await player.tab('Settings');
    const font = Buffer.from(await BasicSoundBank.getSampleSoundBankFile());
    for (const [buffer, outcome] of [
      [font.subarray(0, 100), 'saw.sf2: it is damaged'],
      [font, 'MIDI instruments saw.sf2'],
    ]) {
      const [chooser] = await Promise.all([
        player.page.waitForEvent('filechooser'),
        player.click('Choose a SoundFont'),
      ]);
      await chooser.setFiles({ name: 'saw.sf2', mimeType: 'audio/x-soundfont', buffer });
      await player.sees(outcome);
    }
    await eventually(async () => {
      await player.press('5');
      await player.page.waitForTimeout(400);
      expect(await player.page.evaluate(() => window.loudest)).toBeGreaterThan(0.02);
    });
    await player.click('Take a call');
    await player.logs('resumed');

    const gif = new GifReader(readFileSync(await player.download('Record a GIF')));
    expect([gif.width, gif.height]).toEqual([128, 160]);
    expect(gif.numFrames()).toBeGreaterThan(2);
    expect(PNG.sync.read(readFileSync(await player.download('Screenshot')))).toMatchObject({
      width: 128,
      height: 160,
    });
  });

  test('an exception and an endless loop are named with their lines, and the page plays on', async () => {
    const player = await Player.open((await runPlayer([PROBE])).url);
    const alert = player.page.getByRole('alert');
    await player.press('2');
    expect(await alert.textContent()).toMatch(/<b>two<\/b> is out of order.*probe\.ts:\d+/s);
    await player.click('Play on');
    await player.click('Fast-forward');
    await player.page.evaluate(() => {
      const note = () => (window.firstCard ??= document.querySelector('[role=alert]')?.textContent);
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    });
    await player.press('3');
    await alert.waitFor();
    expect(await player.page.evaluate('firstCard')).toMatch(/The game crashed.*Endless.*probe\.ts:\d+/s);
    await alert.getByRole('button', { name: 'Restart' }).click();
    await alert.waitFor({ state: 'detached' });
    await player.drawn();
    await player.press('1');
    await player.logs('saved 1');
  });

  test('a worker that hangs is reported, and a rewind brings the game back', async () => {
    const player = await Player.open((await runPlayer([PROBE])).url);
    await player.press('7');
    await player.sees('The game is not responding');
    await player.button('Rewind').click();
    await player.page.getByRole('alert').waitFor({ state: 'detached' });
    await player.shows(/tick [1-9]/);
  });

  test('a tab that the browser ended says so after a reload, and does not run into the same end', async () => {
    const player = await Player.open((await runPlayer([PROBE])).url);
    await player.press('1');
    await player.logs('saved 1');
    // Playwright cannot reload a tab that has really crashed. Such a tab runs none of its listeners.
    await player.page.evaluate(() => (Storage.prototype.removeItem = () => undefined));
    await player.page.reload();
    await player.sees('The browser ended this tab while probe ran');
    expect(await player.page.locator('.screen-text').count()).toBe(0);
    await player.click('Start afresh');
    await player.shows('count 1');
    await player.page.reload();
    await player.shows('count 1');
  });
});
