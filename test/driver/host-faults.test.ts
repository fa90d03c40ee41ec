import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { deviceById } from '#devices/index';
import { Session } from '#driver/session/session';
import { MemoryStorage, StorageFullError } from '#kernel';
import { BIN, scratch } from '#test/support/cli';
import { midletSource } from '#test/support/midlet';
import { loadMidlet } from '#tools/node/open-midlet';
import { nodeHost } from '#tools/node/node-host';
import { scriptGuard } from '#tools/node/scripts/guard';

/** As a built-in game, so that this test's own realm is not locked. */
async function start(body, { storage, guard } = {}) {
  const suite = {
    ...(await loadMidlet(scratch({ 'a.ts': midletSource(body) }).path('a.ts'))),
    builtIn: true,
  };
  const lines = [];
  const host = nodeHost({ storage, print: (text, stream) => stream === 'out' && lines.push(text.trim()) });
  const phones = [{ suite, profile: deviceById('nokia-6300'), host }];
  const session = await Session.start({ phones, guard: guard?.([{ suite: { ...suite, builtIn: false } }]) });
  return { session, lines };
}

test('a write that the disk refused is refused in a replay too', async () => {
  const body = `const store = RecordStore.openRecordStore('s', true);
    for (const size of [1, 500, 2]) {
      await Thread.sleep(100);
      try { console.log(store.addRecord(new Int8Array(size), 0, size)); } catch (e) { console.log(e instanceof RecordStoreFullException); }
    }`;
  class Cramped extends MemoryStorage {
    write(key, data) {
      if (data.length > 400) throw new StorageFullError('full');
      super.write(key, data);
    }
  }
  const first = await start(body, { storage: new Cramped() });
  await first.session.advance(1000);
  expect(first.lines).toEqual(['1', 'true', '2']);
  const again = await start(body);
  await again.session.replay(first.session.log, 1000);
  expect(again.lines).toEqual(first.lines);
  expect(again.session.log).toEqual(first.session.log);
});

test.each([
  'const big = Array.from({ length: 1e5 }, Math.random); for (;;) big.sort();',
  `/(a+)+$/.test('a'.repeat(60) + '!');`,
])("a script that is stuck in JavaScript's own functions is ended: %s", async (body) => {
  const { session } = await start(body, { guard: (phones) => scriptGuard(phones, 300) });
  await session.advance(1000);
  expect(session.handsets[0].report()).toMatchObject({
    state: 'failed',
    errors: [{ message: expect.stringContaining('Endless loop') }],
  });
});

test('a reader that closes the pipe changes neither the status nor the files', () => {
  const folder = scratch({
    'a.ts': midletSource(
      `for (let i = 0; i < 5000; i++) { console.log('x'.repeat(99)); await Thread.sleep(1); } throw new Error('late');`,
    ),
  });
  const line = `("$0" "$1" run a.ts --headless --for 1m --report r.json; echo $? > status) | head -1`;
  spawnSync('sh', ['-c', line, process.execPath, BIN], { cwd: folder.path() });
  expect(folder.read('status')).toBe('1\n');
  expect(folder.json('r.json').errors[0].message).toBe('Error: late');
});
