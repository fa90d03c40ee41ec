import { expect, test } from '@jest/globals';
import { scratch } from '#test/support/cli';
import { launchSource, midletSource, runBody } from '#test/support/midlet';

test.each([
  ['await 1;', 'a.ts:4:1: a midlet can await only inside an async function'],
  [`import 'node:fs';`, "a.ts:4:8: a midlet runs on the phone, which has none of Node's modules"],
  [`import './ball.png';`, 'Put other files under res/'],
  [`import 'softkey/nope';`, 'there is no module softkey/nope'],
])('what a midlet cannot do is bad input: %s', (line, message) => {
  const folder = scratch({ 'a.ts': midletSource('', line), 'ball.png': '' });
  expect(folder.softkey('run', 'a.ts', '--headless')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('console.log shows what JSON cannot, and await follows any thenable', async () => {
  const { lines } = await runBody(
    `console.log(new Map([[1, 2]]), new Set([3]), { a: 4n }, await { then: (give) => give(5) });`,
  );
  expect(lines).toEqual(['[[1,2]] [3] {"a":"4n"} 5']);
});

test('a plain array counts against the heap', async () => {
  const { errors } = await runBody('new Array(1e6).fill(0);');
  expect(errors[0].message).toContain('OutOfMemoryError');
});

test('a record listener that awaits does not hold back the change', async () => {
  const { lines } = await runBody(`
    const store = RecordStore.openRecordStore('s', true);
    store.addRecordListener({ async recordAdded() { await Thread.sleep(10); console.log('heard'); } });
    console.log(store.addRecord(null, 0, 0));`);
  expect(lines).toEqual(['1', 'heard']);
});

test('a name and a version with no quotes are read as typed', () => {
  const folder = scratch({ 'main.ts': midletSource(''), 'midlet.json': '{ "name": 1942, "version": 1.10 }' });
  expect(JSON.parse(folder.softkey('inspect', '.', '--json').stdout)).toMatchObject({
    name: '1942',
    version: '1.10',
  });
});

test("a failure comes at the time of the throw, with the midlet's frames alone", async () => {
  const phone = await launchSource(
    midletSource(`Display.getDisplay(this).setCurrent(new Form('')); setTimeout(() => null.x, 2500);`),
  );
  await expect(phone.wait('1m')).rejects.toThrow(/At 2\.50\ds of phone time/);
  await expect(launchSource(midletSource('', `throw new Error('early');`))).rejects.toThrow(
    /early\n +at main\.ts:4:\d+\nAt /,
  );
});
