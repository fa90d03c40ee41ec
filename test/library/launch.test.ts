import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { launch, launchPhones } from 'softkey/test';
import { scratch } from '#test/support/cli';
import { game } from '#test/support/samples';

const folder = scratch({ 'game.ts': game(), 'crash.ts': game('crash') });
const GAME = folder.path('game.ts');

test('the API and --steps give the same report', async () => {
  const steps = '[{wait: 1s}, {select: Play}, {press: 5}, {hold: {key: UP, for: 1s}}, {call: 2s}]';
  folder.softkey(
    'run',
    GAME,
    '--headless',
    '--device',
    'se-w300i',
    '--seed',
    '7',
    '--steps',
    steps,
    '--report',
    'report.json',
  );
  const phone = await launch(GAME, { device: 'se-w300i', seed: 7 });
  await phone.wait('1s');
  await phone.select('Play');
  await phone.press(5);
  await phone.hold('UP', '1s');
  await phone.call('2s');
  expect(phone.report).toStrictEqual(folder.json('report.json'));
});

test('launches that run at once do not disturb each other', async () => {
  async function play(seed) {
    const phone = await launch(GAME, { seed });
    await phone.select('Play');
    for (let turn = 0; turn < 10; turn++) await phone.press('5');
    return phone.screen.hash;
  }
  const together = await Promise.all([1, 2, 1].map(play));
  expect(together).toEqual([await play(1), await play(2), await play(1)]);
  expect(together[0]).not.toBe(together[1]);
});

test("a midlet's exception rejects the step, unless errors are allowed", async () => {
  await expect((await launch(folder.path('crash.ts'))).press([7, 3, 9])).rejects.toThrow(
    /the cheat is broken\n.*crash\.ts:19/,
  );
  const phone = await launch(folder.path('crash.ts'), { allowErrors: true });
  await phone.press([7, 3, 9]);
  expect(phone.errors).toHaveLength(1);
});

test('a step without await is named as the cause', async () => {
  const phone = await launch(GAME);
  const step = phone.press('DOWN');
  expect(() => phone.screen).toThrow('Put await before it');
  await step;
});

test('a data folder keeps the stores from one launch to the next', async () => {
  const data = folder.path('data');
  const first = await launch(GAME, { data });
  await first.select('Rename');
  await first.command('Save');
  const second = await launch(GAME, { data });
  expect(second.screen.text).toContain('Saved 1');
  await expect(first.wait('1s')).rejects.toThrow('a later launch took its data folder');
  await second.close();
});

test('several phones share one clock', async () => {
  const { ann, bob } = await launchPhones({
    ann: { midlet: GAME, device: 'se-w300i' },
    bob: { midlet: GAME, device: 'pocket-pc' },
  });
  await ann.select('Play');
  expect([ann.screen.kind, bob.screen.kind, bob.time]).toEqual(['canvas', 'list', ann.time]);
  await expect(ann.tap(5, 5)).rejects.toThrow('se-w300i has no touch screen');
});

test('an edited source is built again', async () => {
  folder.write('edited.ts', game());
  await launch(folder.path('edited.ts'));
  folder.write('edited.ts', game().replace("'Menu'", "'Edited'"));
  expect((await launch(folder.path('edited.ts'))).screen.title).toBe('Edited');
});

test("a script locks the worker's realm, and not the test's", async () => {
  await launch(GAME);
  expect([Object.isFrozen(Array.prototype), typeof globalThis.harden]).toEqual([false, 'undefined']);
  expect(Object.isFrozen(Object.getPrototypeOf(Object.getPrototypeOf(Buffer.prototype)))).toBe(false);
});

test('a mistyped option is refused, and a midlet may be a file URL', async () => {
  await expect(launch('pong', { devices: 'se-w300i' })).rejects.toThrow('Did you mean "device"?');
  const phone = await launch(pathToFileURL('templates/typescript'));
  expect(phone.screen.kind).toBe('canvas');
});
