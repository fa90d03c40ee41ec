import { expect, test } from '@jest/globals';
import { applyChanges, checkExpected } from '#tools/player/contracts/storage';
import { Saver } from '#tools/player/page/saver';

const KEY = ['stores', 'me', 'first'];
const entries = (value) => [[KEY, Uint8Array.of(value)]];
const base = (value) => ({ scope: [['stores', 'me']], entries: entries(value) });
const write = (value) => [{ key: KEY, data: Uint8Array.of(value) }];
const settled = () => new Promise((resolve) => setImmediate(resolve));

/** A saver over storage that holds 1. `world.down` makes commits and backups fail. */
function rig(start = entries(1)) {
  const world = { stored: entries(1), backups: [], down: false };
  const reach = () => {
    if (world.down) throw new Error('down');
  };
  const commit = async (_, changes) => {
    reach();
    for (const change of changes) checkExpected(change, world.stored[0][1], changes);
    world.stored = applyChanges(world.stored, changes);
  };
  const saver = new Saver({ commit }, start, async (saves, reason) => {
    reach();
    world.backups.push([saves.entries[0][1][0], reason]);
  });
  return { world, saver };
}

test('older saves replace the stored ones only after those have been backed up', async () => {
  const { world, saver } = rig();
  world.down = true;
  const done = saver.commit(base(0), []);
  await settled();
  expect(world.stored).toEqual(entries(1));
  world.down = false;
  saver.failure.value.settle('retry');
  await done;
  expect(world).toMatchObject({ stored: entries(0), backups: [[1, 'before going back']] });
});

test('a run that closes while storage is down waits, and then stores its writes in order', async () => {
  const { world, saver } = rig();
  world.down = true;
  const blocked = saver.commit(base(1), write(2));
  await settled();
  saver.stopBlocking();
  await blocked;
  await saver.commit(base(2), write(3));
  const finished = saver.finish(entries(3));
  await settled();
  expect([saver.hasUnsaved, saver.failure.value.isClosing]).toEqual([true, true]);
  world.down = false;
  saver.failure.value.settle('retry');
  await finished;
  expect([world.stored, world.backups, saver.hasUnsaved]).toEqual([entries(3), [], false]);
});

test('saves that the user played on without, or that storage was unreadable for, are backed up at the end', async () => {
  for (const start of [entries(9), 'unreadable']) {
    const { world, saver } = rig(start);
    const blocked = saver.commit(base(9), write(2));
    await settled();
    saver.failure.value?.settle('give up');
    await blocked;
    saver.stopBlocking();
    await saver.finish(entries(2));
    expect(world).toMatchObject({ stored: entries(1), backups: [[2, 'could not be saved']] });
  }
});

test('only the user can discard the saves of a closing run', async () => {
  const { world, saver } = rig();
  world.down = true;
  saver.stopBlocking();
  await saver.commit(base(1), write(2));
  const finished = saver.finish(entries(2));
  await settled();
  saver.failure.value.settle('give up');
  await finished;
  expect([world.stored, saver.hasUnsaved, saver.failure.value]).toEqual([entries(1), false, null]);
});
