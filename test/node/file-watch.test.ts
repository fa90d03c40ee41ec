import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { scratch } from '#test/support/cli';
import { FileWatch } from '#tools/node/file-watch';

const MAIN = 'games/mine/src/main.ts';
const QUIET_MS = 200;

const watches = [];
afterEach(() => watches.splice(0).forEach((watch) => watch.close()));

/** Watches as a build does: it reads `file` at the start and after each change. */
function follow(folder, file, paths = ['games/mine']) {
  const reads = [];
  const read = () => reads.push(existsSync(folder.path(file)) ? folder.read(file) : null);
  const watch = new FileWatch(read);
  watches.push(watch);
  watch.add(paths.map(folder.path));
  read();
  async function sees(text) {
    for (let tries = 0; tries < 2000 && reads.at(-1) !== text; tries++) await sleep(5);
    expect(reads.at(-1)).toBe(text);
  }
  return { watch, reads, sees };
}

const SAVES = {
  'in place': (folder, text) => folder.write(MAIN, text),
  'by renaming': (folder, text) => {
    folder.write(`${MAIN}~`, text);
    renameSync(folder.path(`${MAIN}~`), folder.path(MAIN));
  },
  'in a folder that is replaced at once': (folder, text) => {
    rmSync(folder.path('games/mine'), { recursive: true });
    folder.write(MAIN, text);
  },
  'in a folder that comes back bit by bit': async (folder, text) => {
    rmSync(folder.path('games'), { recursive: true });
    for (const name of ['games', 'games/mine', 'games/mine/src']) {
      await sleep(20);
      mkdirSync(folder.path(name));
    }
    folder.write(MAIN, text);
  },
  'in a folder that is moved into place': (folder, text) => {
    folder.write('new/main.ts', text);
    renameSync(folder.path('games/mine/src'), folder.path(`old ${text}`));
    renameSync(folder.path('new'), folder.path('games/mine/src'));
  },
};

test('the last save is read, however and how soon after the one before it is made', async () => {
  const save = fc.tuple(fc.constantFrom(...Object.keys(SAVES)), fc.constantFrom(0, 5, 20, 25, 'until read'));
  await fc.assert(
    fc.asyncProperty(fc.array(save, { minLength: 2, maxLength: 6 }), async (saves) => {
      const folder = scratch({ [MAIN]: 'first' });
      const { watch, sees } = follow(folder, MAIN);
      for (const [index, [how, pause]] of saves.entries()) {
        await SAVES[how](folder, `save ${index}`);
        await (pause === 'until read' ? sees(`save ${index}`) : sleep(pause));
      }
      await sees(`save ${saves.length - 1}`);
      folder.write(MAIN, 'last');
      await sees('last');
      watch.close();
    }),
    { seed: 1, numRuns: 20, endOnFailure: true },
  );
});

test('a file that is saved after a build has read it, and before it is watched, is read again', async () => {
  const folder = scratch({ [MAIN]: '', 'shared/part.ts': 'old' });
  await sleep(QUIET_MS);
  const { watch, sees } = follow(folder, 'shared/part.ts');
  folder.write('shared/part.ts', 'new');
  watch.add([folder.path('shared/part.ts')]);
  await sees('new');
});

test('the target of a link is followed, and a link that leads in a circle does no harm', async () => {
  const folder = scratch({ 'games/mine/midlet.json': '{}', 'elsewhere/level.txt': 'old' });
  mkdirSync(folder.path('games/mine/res'));
  symlinkSync(folder.path('elsewhere/level.txt'), folder.path('games/mine/res/level.txt'));
  symlinkSync('..', folder.path('games/mine/up'));
  await sleep(QUIET_MS);
  const { sees } = follow(folder, 'games/mine/res/level.txt');
  await sleep(QUIET_MS);
  folder.write('elsewhere/level.txt', 'new');
  await sees('new');
});

test('what is no source, or is watched only from now on, or comes after the end, is no change', async () => {
  const folder = scratch({ [MAIN]: 'old', 'shared/part.ts': '' });
  await sleep(QUIET_MS);
  const { watch, reads, sees } = follow(folder, MAIN);
  watch.add([folder.path('shared/part.ts')]);
  for (const name of ['mine/shots/a.png', 'mine/node_modules/a.js', 'mine/.git/a.js', 'other/a.ts'])
    folder.write(`games/${name}`, '');
  await sleep(QUIET_MS);
  folder.write(MAIN, 'new');
  await sees('new');
  watch.close();
  watch.add([folder.path('games')]);
  folder.write(MAIN, 'late');
  await sleep(QUIET_MS);
  expect(reads).toEqual(['old', 'new']);
});
