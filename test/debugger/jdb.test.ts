import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { scratch } from '#test/support/cli';
import { attachJdb, startDebugged } from './programs';

const project = scratch({
  'game/Sums.java': readFileSync('test/fixtures/debugging/Sums.java'),
  'sums.flow.yaml': 'midlet: game\ndevices: nokia-6300\nsteps: [{ see: never drawn }]',
});
const RUN = ['run', 'game', '--headless', '--device', 'nokia-6300'];

test('jdb goes from a breakpoint to the exit, and the run takes the same phone time', async () => {
  const [, time] = /^sums 5000000001 1 at (\d+)\n$/.exec(project.softkey(...RUN).stdout);
  const softkey = await startDebugged(RUN, project.path());
  const jdb = await attachJdb(softkey.port);
  const { ask } = jdb;

  await ask('stop at Sums:22', /Set breakpoint/);
  await ask('cont', /Breakpoint hit: "thread=worker", Sums.run\(\), line=22/);
  expect(await ask('locals', /i = 0/)).toContain('bonus = 1');
  expect(await ask('threads', /worker +running/)).toMatch(/\) ?\w+ +event/);
  await ask('step', /Step completed.*Sums.square\(\), line=39/);
  await ask('where', /\[1\] Sums.square \(Sums.java:39\)\s+\[2\] Sums.run \(Sums.java:22\)/);
  await ask('step up', /Step completed.*Sums.run\(\), line=22/);
  await ask('next', /Step completed.*line=21/);
  await ask('clear Sums:22', /Removed/);

  await ask('set bonus = 7', /= 7/);
  await ask('set this.title = "set"', /= "set"/);
  await ask('watch Sums.total', /Set watch/);
  await ask('cont', /is 5000000000, will be 5000000007.*line=24/);
  await ask('set this.squares[1] = 8', /= 8/);
  await ask('dump this.squares', /0, 8, 4, 9/);
  await ask('print this', /Sums \(id=\d+\)/);
  await ask('dump this', /title: "set"/);

  await ask('catch caught java.lang.ArrayIndexOutOfBoundsException', /Set caught/);
  await ask('cont', /ArrayIndexOutOfBoundsException \(to be caught at: Sums.run\(\), line=28.*line=26/);
  await ask('stop in Sums$1.paint', /Set breakpoint/);
  await ask('cont', /Breakpoint hit.*Sums\$1.paint\(\), line=11/);
  await ask('where all', /Sums\$1.paint \(Sums.java:11\)[^]*Sums.run \(Sums.java:30\)/);
  await ask('clear Sums$1.paint', /Removed/);

  jdb.type('cont');
  await jdb.until(/The application exited/);
  expect(await softkey.ended).toEqual({ status: 0, stdout: `set 5000000007 8 at ${time}\n` });
});

test('a flow that fails can be debugged, and runs on when the debugger leaves', async () => {
  const softkey = await startDebugged(['test'], project.path());
  const jdb = await attachJdb(softkey.port);
  await jdb.ask('stop in Sums.square', /Set breakpoint/);
  await jdb.ask('cont', /Breakpoint hit/);
  jdb.type('quit');
  await softkey.until(/never drawn/);
  expect((await softkey.ended).status).toBe(1);
});
