// Workers and shards share their folders, so another may act between any two of our calls to the file system.
import * as fs from 'node:fs';
import { expect, jest, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { scratch } from '#test/support/cli';

let beforeCall = () => {};
const watched =
  (call) =>
  (...args) => (beforeCall(), call(...args));
jest.unstable_mockModule('node:fs', () => ({
  ...fs,
  ...Object.fromEntries(
    Object.entries(fs)
      .filter(([name]) => name.endsWith('Sync'))
      .map(([name, call]) => [name, Object.assign(watched(call), call)]),
  ),
}));
const { clearEvidence, saveEvidence } = await import('#tools/flows/evidence');
const { writeUserFile } = await import('#tools/node/files');
const { secretAt } = await import('#tools/node/secret');

/** Plays a scene once for each call that `act` makes, with `rival` acting just before that call. */
function atEveryCall({ prepare = () => {}, act, rival, check, moreMomentsThan = 5 }) {
  let moment = 0;
  for (let left = 0; left <= 0; moment++) {
    const folder = scratch();
    prepare(folder);
    left = moment + 1;
    beforeCall = () => --left === 0 && rival(folder);
    act(folder);
    beforeCall = () => {};
    if (left <= 0) check(folder);
  }
  expect(moment).toBeGreaterThan(moreMomentsThan);
}

test('a file is written while another worker makes the folders above it', () => {
  atEveryCall({
    act: ({ path }) => writeUserFile(path('results/play/one/a.txt'), 'one'),
    rival: ({ write }) => write('results/play/two/a.txt', 'two'),
    check: ({ read }) =>
      expect([read('results/play/one/a.txt'), read('results/play/two/a.txt')]).toEqual(['one', 'two']),
  });
});

test('clearing old pictures keeps a file that arrives meanwhile', () => {
  const png = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  atEveryCall({
    prepare: ({ path }) => saveEvidence(path('results/failure'), png),
    act: ({ path }) => clearEvidence(path('results')),
    rival: ({ write }) => write('results/inner/a.txt', 'new'),
    check: ({ path, read }) =>
      expect([fs.readdirSync(path('results')), read('results/inner/a.txt')]).toEqual([['inner'], 'new']),
  });
});

test('two runs that make a secret at once agree on it', () => {
  let ours, theirs;
  atEveryCall({
    act: ({ path }) => (ours = secretAt(path('cache/key'))),
    rival: ({ path }) => (theirs = secretAt(path('cache/key'))),
    check: ({ read }) => expect([theirs, read('cache/key')]).toEqual([ours, `${ours}\n`]),
    moreMomentsThan: 3,
  });
});
