import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { eventually } from '#test/player/browser';
import { COUNTER, hostFolder, runPlayer, softkey } from '#test/player/harness';
import { firefox, webkit } from './drivers';

const [ENTER, F6, F9] = ['\ue007', '\ue036', '\ue039'];

function userOf(browser) {
  const run = (work, ...values) => browser.evaluate(`(${work})(...${JSON.stringify(values)})`);
  const sees = (text) =>
    eventually(async () => expect(await run(() => document.body.textContent)).toContain(text));
  const click = (name) =>
    eventually(() =>
      run((wanted) => {
        [...document.querySelectorAll('button')]
          .find((each) => (each.getAttribute('aria-label') ?? each.textContent) === wanted)
          .click();
      }, name),
    );
  const drop = (path) =>
    run((data) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], 'game.jar'),
      );
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, readFileSync(path).toString('base64'));
  return { ...browser, sees, click, drop };
}

test.each([
  ['Firefox', firefox],
  ['WebKit', webkit],
])('%s plays, saves and restores, and draws the very frames of a headless run', async (_, open) => {
  const user = userOf(await open());
  const { url, folder } = await runPlayer(['deep-space', '--device', 'nokia-6300']);
  const record = async (play) => {
    await user.click('Develop');
    await user.click('Record a flow');
    await user.sees('Recording a flow');
    await play();
    await user.click('Stop and write');
    await user.sees('softkey test recorded');
  };
  await user.goto(url);
  await user.sees('Press fire');
  await record(async () => {
    await user.sees('Press fire');
    await user.click('Check this screen');
    await user.press(ENTER);
    await user.sees('Choose a ship');
    await user.press(ENTER);
    await user.sees('Score');
  });
  await user.drop(COUNTER);
  await user.sees('count 0');
  await record(async () => {
    await user.sees('score 0');
    await user.press('2');
    await user.sees('score 10');
  });
  expect(softkey(['test'], folder)).toMatchObject({ status: 0, stdout: expect.stringContaining('2 passed') });

  expect(softkey(['pack', '--web', '--out', 'site'], folder).status).toBe(0);
  const site = await hostFolder(join(folder, 'site'));
  await user.goto(site.url);
  await user.sees('Drop JARs');
  await user.drop(COUNTER);
  await user.sees('count 0');
  await user.press('1');
  await user.sees('count 1');
  await user.press(F6);
  await user.sees('State saved');
  await user.press('1');
  await user.sees('count 2');
  await user.goto(site.url);
  await user.click('Play Counter');
  await user.sees('count 2');
  await user.press(F9);
  await user.sees('Restored to');
  await user.sees('count 1');
});
