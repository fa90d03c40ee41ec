import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { PHONE, Player, eventually, inChromium, newVisitor, spotOn } from './browser';
import { PROBE, runPlayer, softkey, tempFolder } from './harness';

/** Records a flow through `play`, and has `softkey test` compare its screens with the browser's. */
async function recordAndReplay(player, folder, play) {
  await player.tab('Develop');
  await player.click('Record a flow');
  await player.sees('Recording a flow');
  await player.drawn();
  await play();
  await player.tab('Develop');
  await player.click('Stop and write');
  await player.sees('softkey test recorded.flow.yaml');
  const { status, stdout, stderr } = softkey(['test'], folder);
  expect({ status, output: stdout + stderr }).toMatchObject({ status: 0 });
  return readFileSync(join(folder, 'recorded.flow.yaml'), 'utf8');
}

/** The mean x of the green pixels in the lower part of the screen. */
function paddleOf({ page }) {
  return page.locator('canvas').evaluate((canvas) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext('2d').getImageData(0, height >> 1, width, height >> 1);
    const xs = [];
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 1] > 150 && data[at + 1] > 1.4 * Math.max(data[at], data[at + 2]))
        xs.push((at / 4) % width);
    }
    return xs.reduce((sum, x) => sum + x) / xs.length;
  });
}

inChromium('games', () => {
  test('Pong plays by keyboard and by touch', async () => {
    const { url } = await runPlayer(['pong', '--device', 'motorola-v360']);
    const desktop = await Player.open(url);
    await desktop.shows('Lives 3');
    const middle = await paddleOf(desktop);
    await desktop.press('Enter');
    await desktop.page.keyboard.down('ArrowLeft');
    await eventually(async () => expect(await paddleOf(desktop)).toBeLessThan(middle - 30));
    await desktop.page.close();

    const visitor = await newVisitor(PHONE);
    const phone = await Player.open(url, visitor);
    await phone.button('Fire').tap();
    const touches = await visitor.newCDPSession(phone.page);
    await touches.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: [await spotOn(phone.button('Right'), 0.9, 0.5)],
    });
    await eventually(async () => expect(await paddleOf(phone)).toBeGreaterThan(middle + 30));
  });

  test("a TypeScript midlet's recorded flow passes headless", async () => {
    const { url, folder } = await runPlayer([PROBE, '--device', 'pocket-pc', '--cpu', '0.5']);
    const player = await Player.open(url);
    const flow = await recordAndReplay(player, folder, async () => {
      await player.press('1');
      await player.shows('count 1');
      await player.click('Check this screen');
      await player.sees('Screens checked: 1');
      await player.page.locator('canvas').click();
      await player.press('ArrowUp');
      await player.logs('up -1');
    });
    expect(flow).toMatch(/down: "1".*screenshot: screen-1.*touch:.*down: UP.*screenshot: screen-2/s);
    expect(readdirSync(join(folder, 'screenshots/recorded/pocket-pc'))).toHaveLength(2);
  });

  test('a dropped JAR plays, restores a state, and its recorded flow passes headless', async () => {
    const jad = join(tempFolder(), 'Sprites.JAD');
    writeFileSync(jad, '\ufeffMIDlet-Jar-URL: scenes.jar\r\nBench-Scene: paced\r\nBench-Frames: 100000\r\n');
    const { url, folder } = await runPlayer([PROBE]);
    const player = await Player.open(url);
    await player.drop(jad, 'tools/dev/bench/scenes.jar', 'package.json');
    await player.sees('package.json: ');
    await player.page.waitForFunction(() => !document.title.startsWith('probe'));
    const playOn = async (ms) => {
      const from = await player.time();
      await eventually(async () => expect(await player.time()).toBeGreaterThan(from + ms));
    };
    const flow = await recordAndReplay(player, folder, async () => {
      await player.press('5');
      await playOn(500);
    });
    expect(flow).toContain('midlet: ./recorded.jad');

    await player.drawn();
    await player.pause();
    const saved = await player.screen();
    await player.click('Save state');
    await player.click('Resume');
    await playOn(300);
    await player.pause();
    expect(await player.screen()).not.toBe(saved);
    await player.click(/^Restore the state/);
    await player.sees('Restored to');
    expect(await player.screen()).toBe(saved);
  });

  test('one person plays a turn of Conkaz on two phones, with the remote control', async () => {
    const { url, folder } = await runPlayer(['conkaz', '--device', 'se-w300i', '--seed', '1']);
    const player = await Player.open(url);
    await player.click('Two phones');
    await player.shows('Play Game', 1);
    const on = (phone) => async (keys, text) => {
      await player.page.locator('.brow').nth(phone).dispatchEvent('pointerdown');
      for (const key of keys.split(' ').filter(Boolean)) await player.press(key);
      await player.shows(text, phone);
    };
    const [ann, bob] = [on(0), on(1)];

    const flow = await recordAndReplay(player, folder, async () => {
      await player.click('Fast-forward');
      for (const phone of [ann, bob]) {
        await phone('', 'Play Game');
        await phone('Enter', 'Conka 5');
        await phone('Enter', 'Activate conker');
      }
      await ann('ArrowDown ArrowDown Enter', 'Health: ');
      await bob('ArrowDown ArrowDown Enter', 'Random');
      await bob('Enter', 'press a button');
      await player.click('Remote 1');
      await bob('', 'second button');
      await player.click('Remote 2');
      // RC5 address 20 and command 1 are 10100 000001, whose top ten bits are 640.
      await bob('', 'Health: 640');

      await ann('w', 'Rename conker');
      await ann('w', 'Conka 5');
      await ann('w', 'Play Game');
      await ann('ArrowDown Enter', 'Conka 1');
      await ann('Enter', 'HTC');
      await ann('Enter', '');
      await bob('', 'Accept');
      await bob('q', /^(?!.*Accept).*Conka 1/s);
      await bob('Enter', '');
      const striker = await Promise.any(
        [ann, bob].map((phone, at) => player.shows('Fire to strike', at).then(() => phone)),
      );
      await striker('Enter', 'Last hit had');
      for (const phone of [ann, bob]) await phone('', 'Conkers now look like this');
    });
    expect(flow).toMatch(/phones:.*phone: phone-2.*remote:/s);
  });
});
