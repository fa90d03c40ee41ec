import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { attachJdb } from '#test/debugger/programs';
import { Player, eventually, inChromium, newVisitor } from './browser';
import { runPlayer, tempFolder } from './harness';

async function debugInPlayer(name) {
  const folder = tempFolder();
  writeFileSync(join(folder, name), readFileSync(`test/fixtures/debugging/${name}`));
  const served = await runPlayer([name, '--device', 'nokia-6300', '--debug', '0'], folder);
  const player = new Player(await (await newVisitor()).newPage());
  await player.page.goto(served.url);
  return { ...served, player };
}

inChromium('debugging', () => {
  test('jdb stops a Java midlet that runs in the browser, and sees it exit', async () => {
    const { output } = await debugInPlayer('Sums.java');
    const waiting = /Waiting for a Java debugger on 127\.0\.0\.1:(\d+)/;
    await eventually(() => expect(output.err).toMatch(waiting));
    const jdb = await attachJdb(waiting.exec(output.err)[1]);
    await jdb.ask('stop at Sums:24', /Set breakpoint/);
    await jdb.ask('cont', /Breakpoint hit/);
    await jdb.ask('set bonus = 7', /= 7/);
    jdb.type('cont');
    await jdb.until(/The application exited/);
    await eventually(() => expect(output.out).toContain('sums 5000000007'));
  });

  test("Chrome's inspector is given a script with a map to the author's file", async () => {
    const { player, output } = await debugInPlayer('sums.ts');
    await eventually(() => expect(output.out).toContain('one at'));
    const page = await player.page.context().newCDPSession(player.page);
    const [workers, scripts] = [[], []];
    page.on('Target.attachedToTarget', ({ sessionId }) => workers.push(sessionId));
    page.on('Target.receivedMessageFromTarget', ({ message }) => scripts.push(JSON.parse(message).params));
    await page.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false });
    const message = JSON.stringify({ id: 1, method: 'Debugger.enable' });
    for (const sessionId of workers) await page.send('Target.sendMessageToTarget', { sessionId, message });
    await eventually(() => {
      const { sourceMapURL } = scripts.find((script) => script?.url === 'softkey-midlet.js');
      const { sources } = JSON.parse(Buffer.from(sourceMapURL.split(',')[1], 'base64').toString());
      expect(sources).toEqual([expect.stringMatching(/^file:.*\/sums\.ts$/)]);
    });
  });
});
