import { expect, test } from '@jest/globals';
import { PHONE, Player, eventually, inChromium, newVisitor } from './browser';
import { PROBE, runPlayer } from './harness';

/** Presses Tab until the control of this name has the focus. */
async function tabTo({ page }, name) {
  const focused = () => {
    const { ariaLabel, labels, textContent } = document.activeElement;
    return ariaLabel ?? labels?.[0]?.textContent ?? textContent;
  };
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press('Tab');
    if ((await page.evaluate(focused)) === name) return;
  }
  throw new Error(`Tab does not reach ${name}`);
}

function plugInGamepad() {
  window.pad = { index: 0, axes: [0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
  navigator.getGamepads = () => [window.pad];
  dispatchEvent(new Event('gamepadconnected'));
}

inChromium('the controls', () => {
  test('work by keyboard alone, give the keys back to the game, and restart nothing by accident', async () => {
    const { url, output } = await runPlayer([PROBE, '--device', 'nokia-6300']);
    const player = await Player.open(url);
    const { page } = player;
    let read = 0;
    const reaches = async (key, line) => {
      await player.press(key);
      await eventually(() => expect(output.out.slice(read)).toContain(line));
      read = output.out.lastIndexOf(line) + line.length;
    };
    const use = async (name) => {
      await tabTo(player, name);
      await player.press('Enter');
    };
    expect(await page.getByLabel('How to play').textContent()).toContain('FireEnter');
    await use('Play probe');
    await reaches('Enter', 'down -5');
    expect(await page.getByLabel('How to play').count()).toBe(0);

    await use('Settings');
    await use('Handset');
    await player.press('Escape');
    await reaches('ArrowRight', 'down -4');
    await page.getByLabel('Handset', { exact: true }).focus();
    await reaches('ArrowLeft', 'down -3');

    await use('More');
    await player.press('ArrowDown');
    await player.press('ArrowDown');
    await player.press('Enter');
    await player.sees('Speed × 0.5');
    await player.press('s');

    await use('Keys');
    await use('Add a key for Up');
    await player.press('Control+x');
    await player.sees('Not a modifier');
    await player.press('Escape');
    expect(await player.button(/^Remove .* from Up$/).allTextContents()).toEqual(['↑']);

    await page.evaluate(plugInGamepad);
    await page.evaluate(() => void ([window.pad.axes[1], window.pad.buttons[4].pressed] = [0.9, true]));
    await eventually(() => expect(output.out.slice(read)).toContain('down -6\ndown -2'));
    await page.evaluate(() => void ([window.pad.axes[1], window.pad.buttons[4].pressed] = [0, false]));

    await player.tab('Saves');
    await use('Save state');
    await player.press('4');
    await page.getByLabel('Type into').waitFor({ state: 'attached' });
    await page.keyboard.type('xa p');
    for (const key of ['Home', 'Delete', 'End']) await player.press(key);
    await reaches('z', 'text a pz\n');
    expect(output.out.match(/Probe ready/g)).toHaveLength(1);

    await player.choose('Handset', 'E71');
    // The text field of the run that is closing asks for F8 too.
    await page.locator('.brow', { hasText: 'E71' }).waitFor();
    await eventually(async () =>
      expect(await player.button('Pause').getAttribute('title')).toBe('Pause (F8)'),
    );
    await player.drawn();
    await player.press('F8');
    await player.sees('Paused');
    for (const [tab, colorScheme] of [
      ['Settings', 'light'],
      ['Games', 'dark'],
      ['Saves', 'light'],
      ['Develop', 'dark'],
    ]) {
      await player.tab(tab);
      await page.emulateMedia({ colorScheme });
      expect(await player.seriousFaults()).toEqual([]);
    }
  });

  test('fit a small phone, with a large picture, keys for thumbs and both phones in sight', async () => {
    const { url, output } = await runPlayer([PROBE, '--device', 'nokia-6300', '--property', 'a=b']);
    const viewport = { width: 360, height: 560 };
    const player = await Player.open(url, await newVisitor({ ...PHONE, viewport, deviceScaleFactor: 2 }));
    const { page } = player;
    const boxesOf = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const inSettings = async (change) => {
      await player.click('Games and settings');
      await player.tab('Settings');
      await change();
      await player.click('Games and settings');
    };
    expect((await boxesOf('canvas'))[0].width).toBeGreaterThan(220);
    await player.click('More');
    expect(await player.seriousFaults()).toEqual([]);

    await inSettings(async () => {
      await page.getByLabel('Screen size').fill('huge');
      await player.click('Apply and restart');
      await player.sees('expected a size such as 208x208');
      expect(await page.getByLabel('System properties').inputValue()).toBe('a=b');
      await page.getByLabel('Screen size').fill('208x208');
      await player.click('Apply and restart');
      await player.sees(/6300 · 208×208/);
      await player.choose('Picture', 'Smooth');
      await player.choose('Handset', 'E71');
    });
    await player.button('Letters').tap();
    expect(Math.min(...(await boxesOf('.key')).map(({ width }) => width))).toBeGreaterThan(28);
    await player.drawn();
    await player.button('g').tap();
    await eventually(() => expect(output.out).toContain('down 103'));

    await player.click('Two phones');
    await page.locator('canvas').nth(1).waitFor();
    for (const size of [viewport, { width: 640, height: 280 }]) {
      await page.setViewportSize(size);
      await eventually(async () => {
        const boxes = await boxesOf('canvas, .key');
        expect(
          boxes.filter(
            ({ left, top, right, bottom }) =>
              left < 0 || top < 0 || right > size.width || bottom > size.height,
          ),
        ).toEqual([]);
      });
    }
    await player.click('Games and settings');
    await page.touchscreen.tap(20, 140);
    await page.getByRole('tablist').waitFor({ state: 'hidden' });
  });
});
