// What happens when a run ends: `destroyApp` is called, and what it throws is reported.
import { expect, test } from '@jest/globals';
import { scratch } from '#test/support/cli';
import { launchSource } from '#test/support/midlet';

const source = (
  onExit,
) => `import { Display, Form, MIDlet, MIDletStateChangeException, RecordStore } from 'softkey/midp';
export default class Main extends MIDlet {
  store = RecordStore.openRecordStore('exits', true);
  startApp() {
    console.log(this.store.getNumRecords());
    Display.getDisplay(this).setCurrent(new Form('Game'));
  }
  destroyApp() { ${onExit} }
}`;
const SAVES = source('this.store.addRecord(null, 0, 0);');
const THROWS = source("throw new Error('cannot save');");

test('a headless run with --data lets the game save on exit, and reports the run as it stood', () => {
  const folder = scratch({ 'main.ts': SAVES });
  const run = () =>
    folder.softkey('run', 'main.ts', '--headless', '--data', 'd', '--report', 'r.json').stdout;
  expect([run(), run()]).toEqual(['0\n', '1\n']);
  expect(folder.json('r.json')).toMatchObject({ state: 'active', time: 10_000, screen: { title: 'Game' } });
});

test('so does a test that closes its phone, or launches again on the same data', async () => {
  const data = scratch().path();
  await (await launchSource(SAVES, { data })).close();
  expect((await launchSource(SAVES, { data })).output).toBe('1\n');
  const last = await launchSource(SAVES, { data });
  expect(last.output).toBe('2\n');
  await last.close();
});

test('an exception in destroyApp fails a restart, but a refusal to end does not', async () => {
  await expect((await launchSource(THROWS)).restart()).rejects.toThrow('cannot save');
  const stubborn = await launchSource(source('throw new MIDletStateChangeException();'));
  await stubborn.restart();
  expect(stubborn.errors).toEqual([]);
});

test('a quit that is the last step still reaches destroyApp', () => {
  const folder = scratch({ 'main.ts': THROWS, 'a.flow.yaml': 'midlet: main.ts\nsteps: [see: Game, quit]' });
  expect(folder.softkey('test')).toMatchObject({ status: 1, stdout: expect.stringContaining('cannot save') });
  expect(folder.softkey('run', 'main.ts', '--headless', '--steps', '[wait: 1s, quit]').status).toBe(1);
});
