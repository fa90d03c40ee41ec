import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { Player, eventually, inChromium, newVisitor } from './browser';
import { COUNTER, PROBE, runPlayer, softkey, tempFolder } from './harness';

const probeSaying = (greeting) => readFileSync(PROBE, 'utf8').replace('Probe ready', greeting);

function project(name) {
  const folder = tempFolder();
  const write = (file, text) => {
    mkdirSync(dirname(join(folder, name, file)), { recursive: true });
    writeFileSync(join(folder, name, file), text);
  };
  write('midlet.json', '{"name": "Mine", "entry": "src/main.ts"}');
  return { folder, write };
}

inChromium('developing', () => {
  test('live reload follows a broken start, new and recreated folders, and a restart of the server', async () => {
    const { folder, write } = project('game');
    write('src/main.ts', 'const = 1;');
    const first = await runPlayer(['game'], folder);
    const player = new Player(await (await newVisitor()).newPage());
    await player.page.goto(first.url);
    const alert = player.page.getByRole('alert');
    await player.sees(/main\.ts:1/);
    write('src/main.ts', probeSaying('First'));
    await player.logs('First');

    write('lib/deep/part.ts', 'const = 2;');
    write('src/main.ts', `import '../lib/deep/part';\n${probeSaying('Second')}`);
    await player.sees(/part\.ts:1/);
    await player.tab('Games');
    await player.click('Play Pong');
    await player.shows('Lives 3');
    expect(await alert.count()).toBe(0);
    await player.click('Play Mine');
    await player.sees('The build failed');
    write('lib/deep/part.ts', 'export {};');
    await player.logs('Second');
    expect(await alert.count()).toBe(0);

    rmSync(join(folder, 'game'), { recursive: true });
    write('midlet.json', '{"name": "Mine", "entry": "src/main.ts"}');
    write('src/main.ts', probeSaying('Third'));
    await player.logs('Third');
    write('src/main.ts', probeSaying('Fourth'));
    await player.logs('Fourth');

    await first.stop();
    write('src/main.ts', probeSaying('Fifth'));
    await runPlayer(['game', '--port', new URL(first.url).port], folder);
    await player.logs('Fifth');
  });

  test('a build that is replaced while the page loads it gives way to the new one, without an error', async () => {
    const { folder, write } = project('game');
    write('src/main.ts', probeSaying('First'));
    const { url } = await runPlayer(['game'], folder);
    const player = new Player(await (await newVisitor({ serviceWorkers: 'block' })).newPage());
    const served = async () => (await player.page.request.get(url)).text();
    /** Holds the next request that matches until the server has built another greeting. */
    const rebuildDuring = (pattern, greeting) =>
      player.page.route(
        pattern,
        async (route) => {
          const before = await served();
          write('src/main.ts', probeSaying(greeting));
          await eventually(async () => expect(await served()).not.toBe(before));
          await route.continue();
        },
        { times: 1 },
      );
    await rebuildDuring(/\.js$/, 'Second');
    await player.page.goto(url);
    await player.logs('Second');
    expect(await player.page.getByRole('alert').allTextContents()).toEqual([]);
    await rebuildDuring(/game[^/]*\.bin$/, 'Fourth');
    write('src/main.ts', probeSaying('Third'));
    await player.logs('Fourth');
    expect(await player.page.getByRole('alert').allTextContents()).toEqual([]);
  });

  test('a recording passes with checks in a call and before the first screen, and is never lost or doubled', async () => {
    const { folder, write } = project("Ann's game");
    const source = probeSaying('Probe ready').replace(
      'startApp() {',
      'async startApp() {\nif (!this.board) await Thread.sleep(1000);',
    );
    write('src/main.ts', source);
    const { url } = await runPlayer(["Ann's game", '--heap', '3MB'], folder);
    const player = await Player.open(url);
    await player.tab('Develop');
    await player.click('Record a flow');
    await player.sees('Recording a flow');
    await player.pause();
    await player.tab('Saves');
    await player.page.getByRole('slider').fill('0');
    await eventually(async () => expect(await player.time()).toBe(0));
    await player.tab('Develop');
    await player.click('Check this screen');
    await player.sees('nothing to check');
    await player.click('Resume');
    await player.shows('tick');
    await player.click('Take a call');
    await player.shows('Incoming call');
    await player.click('Check this screen');
    await player.sees('Screens checked: 1');

    write('src/main.ts', `${source}\nexport const unused = 1;`);
    await player.sees('The recording goes on');
    const asked = player.page
      .waitForEvent('dialog')
      .then((dialog) => dialog.dismiss().then(() => dialog.message()));
    await player.click('Restart');
    expect(await asked).toContain('Discard the flow');
    await player.button('Stop and write').dblclick();
    await player.sees(`softkey test 'Ann'\\''s game/recorded.flow.yaml'`);
    expect(readdirSync(join(folder, "Ann's game")).filter((name) => name.startsWith('recorded'))).toEqual([
      'recorded.flow.yaml',
    ]);
    expect(softkey(['test'], folder)).toMatchObject({ status: 0 });
  });

  test('Develop and the terminal leave out no line, exception, request or byte, and show no stale figure', async () => {
    const { url, output } = await runPlayer([PROBE]);
    const player = await Player.open(url);
    await player.tab('Develop');
    await player.sees(/\d+ fps/);
    await player.sees(/[1-9][\d.]* \w+ of [\d.]+ [KM]B/);
    await player.press('e');
    await player.sees('× 119');
    await player.sees('socket://scores.example:7');
    await player.page.locator('summary', { hasText: 'the last' }).waitFor();
    await eventually(() => expect(output.out.match(/^line /gm)).toHaveLength(1000));
    await player.page.getByText('count', { exact: true }).click();
    await player.click('Show all 5 KB');
    await player.sees(/1380 +00 00 00 00 00 00 00 5a/);
    await player.press('r');
    await player.sees('no new frames');
  });

  test("the recorder's button stays in its place while a Java midlet's fields arrive", async () => {
    const player = await Player.open((await runPlayer([COUNTER])).url);
    await player.tab('Develop');
    const place = () => player.button('Record a flow').evaluate(({ offsetTop }) => offsetTop);
    const before = await place();
    await player.click('New search');
    await player.sees('Values left: ');
    expect(await place()).toBe(before);
  });

  test("a Java midlet's score is found by how it changes, set, and still set after a rewind", async () => {
    const player = await Player.open((await runPlayer([COUNTER, '--steps', '[{wait: 1s}]'])).url);
    await player.tab('Develop');
    await player.click(/^Counter\$Board/);
    const name = player.page.getByLabel('Value of Counter$Board.name');
    expect(await name.inputValue()).toBe('Ann');
    await name.fill('Bob');
    await name.press('Enter');
    await player.click('New search');
    await player.sees('Values left: 6');
    await player.press('2');
    await player.shows('score 10');
    await player.click('Went up');
    await player.sees('Values left: 1');
    const score = player.page.getByLabel('Value of Counter$Board.scores[0]');
    await score.fill('990');
    await score.press('Enter');
    await player.press('2');
    await player.shows('score 1000');
    expect(await name.inputValue()).toBe('Bob');
    await player.pause();
    const time = await player.time();
    await player.press('2');
    await player.pause();
    await player.shows('score 1010');
    await player.page.getByRole('slider').fill(String(time));
    await player.shows('score 1000');
  });
});
