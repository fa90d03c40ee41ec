import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { SeededRandom } from '#kernel';
import { SavedStore } from '#saves/saved-store';
import { scratch } from '#test/support/cli';
import { command } from '#test/support/in-process';
import { DiskStorage, openDiskStorage } from '#tools/node/disk-storage';
import { ENDING, keyOf, pathOf } from '#tools/node/storage-paths';

test('any names give a path in small letters that stays in the folder and gives them back', () => {
  const name = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 120, size: 'max' }),
    fc.constantFrom('', '.', '..', '../x', 'C:\\x', 'nul', 'A', '_a', '%0041', 'x.bin', '\ud800'),
  );
  const property = fc.property(fc.array(name, { minLength: 1, maxLength: 3 }), (key) => {
    for (const part of pathOf(key).split('/')) expect(part).toMatch(/^(?!nul$)[a-z\d_%+-]{1,210}$/);
    expect(keyOf(pathOf(key) + ENDING)).toEqual(key);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('what is written is there for the next run, and stray files are ignored', async () => {
  const { path, write } = scratch();
  const keys = [['A'], ['A', '../..'], ['a'], ['é'.repeat(100)]];
  const first = await openDiskStorage(path('data'));
  keys.forEach((key, at) => first.write(key, Uint8Array.of(at)));
  await first.close();
  write('data/saves/a copy.bin', '');
  const second = await openDiskStorage(path('data'));
  expect(second.list([]).sort()).toEqual(keys);
  expect(keys.map((key) => second.read(key)[0])).toEqual([0, 1, 2, 3]);
  await second.close();
  expect(readdirSync(path())).toEqual(['data']);
});

test('a second run waits for the first, and one that has lost its lock writes no more', async () => {
  const { path } = scratch();
  const first = await openDiskStorage(path());
  const waiting = openDiskStorage(path());
  expect(await Promise.race([waiting, setTimeout(150, 'waiting')])).toBe('waiting');
  await first.close();
  const second = await waiting;
  rmSync(path('saves.lock'), { recursive: true });
  const third = await openDiskStorage(path());
  expect(() => second.write(['a'], Uint8Array.of(1))).toThrow('taken over');
  await third.close();
});

/** Holds a data folder with its event loop blocked, as a busy run does, until its input ends. Then it saves. */
const HOLDER = `
  import { readSync, writeSync } from 'node:fs';
  import { openDiskStorage } from '#tools/node/disk-storage';
  openDiskStorage(process.argv[2]).then((storage) => {
    writeSync(1, 'held');
    readSync(0, Buffer.alloc(1));
    storage.write(['a'], Uint8Array.of(1));
    process.kill(process.pid, 'SIGKILL');
  });`;

test('a busy run keeps its lock however old that is, while its stores can be listed; a killed run loses it', async () => {
  const { path } = scratch();
  buildSync({
    stdin: { contents: HOLDER, resolveDir: 'test' },
    bundle: true,
    platform: 'node',
    outfile: path('h.cjs'),
  });
  const holder = spawn(process.execPath, [path('h.cjs'), path()], { stdio: ['pipe', 'pipe', 'inherit'] });
  await once(holder.stdout, 'data');
  const mark = path(`saves/holder.tmp/${readdirSync(path('saves/holder.tmp'))[0]}`);
  const past = new Date(Date.now() - 6000);
  for (const each of [path('saves.lock'), mark]) utimesSync(each, past, past);
  expect((await command('saves', 'list', '--data', path())).status).toBe(0);
  const waiting = openDiskStorage(path());
  expect(await Promise.race([waiting, setTimeout(200, 'waiting')])).toBe('waiting');
  holder.stdin.end();
  await once(holder, 'close');
  // Its last write may have renewed the mark. If not, the waiting run may have removed that by now.
  if (existsSync(mark)) utimesSync(mark, past, past);
  const next = await waiting;
  expect(next.read(['a'])).toEqual(Uint8Array.of(1));
  await next.close();
});

/** Sets record 40 to 1, 2, 3… over and over, and prints each number once its call has returned. */
const SAVER = `
  import { writeSync } from 'node:fs';
  import { SavedStore } from '#saves/saved-store';
  import { DiskStorage } from '#tools/node/disk-storage';
  const storage = new DiskStorage(process.argv[2], () => {});
  const state = { access: 'private', generation: 0, version: 0, nextId: 1, modified: 0 };
  const store = SavedStore.load(storage, ['game']) ?? SavedStore.create(storage, ['game'], { state, records: new Map() });
  for (;;) {
    const count = store.state.version + 1;
    store.put(40, new Uint8Array(new Int32Array(8192).fill(count).buffer), 0);
    writeSync(1, count + '\\n');
  }`;

test('a process killed at 200 random moments while it saves leaves the old record or the new', async () => {
  const { path } = scratch();
  const stdin = { contents: SAVER, resolveDir: 'test' };
  buildSync({ stdin, bundle: true, platform: 'node', outfile: path('saver.cjs') });
  const random = new SeededRandom(1);
  const killRepeatedly = async (folder) => {
    mkdirSync(folder);
    for (let round = 0; round < 50; round++) {
      const saver = spawn(process.execPath, [path('saver.cjs'), folder], {
        env: {},
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      let printed = '';
      saver.stdout.on('data', (text) => (printed += text));
      await once(saver.stdout, 'data');
      await setTimeout(random.below(8));
      saver.kill('SIGKILL');
      await once(saver, 'close');
      const returned = Number(printed.trim().split('\n').at(-1));
      const record = SavedStore.load(new DiskStorage(folder, () => {}), ['game']).records.get(40);
      const words = new Int32Array(record.slice().buffer);
      expect([returned, returned + 1]).toContain(words[0]);
      expect([words.length, new Set(words).size]).toEqual([8192, 1]);
    }
  };
  await Promise.all(['a', 'b', 'c', 'd'].map((name) => killRepeatedly(path(name))));
}, 180_000);
