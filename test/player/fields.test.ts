import { expect, test } from '@jest/globals';
import { deviceById } from '#devices/index';
import { Session } from '#driver/session/session';
import { MemoryStorage } from '#kernel/storage';
import { loadMidlet } from '#tools/node/open-midlet';
import { readAsset } from '#tools/node/node-host';
import { listFields } from '#tools/player/worker/field-inspector';
import { COUNTER } from './harness';

async function counter() {
  const host = { storage: new MemoryStorage(), print: () => undefined, asset: readAsset };
  const phones = [{ suite: await loadMidlet(COUNTER), profile: deviceById('nokia-6300'), host }];
  const session = await Session.start({ phones });
  await session.advance(500);
  const [handset] = session.handsets;
  const shown = (...path) =>
    listFields(handset, path, 100).variables.map(({ type, name, value }) =>
      `${type} ${name} ${value}`.trim(),
    );
  return { session, handset, shown, set: (path, value) => handset.input({ setField: { path, value } }) };
}

test('fields show as the source declares them, and looking changes nothing', async () => {
  const [looked, left] = [await counter(), await counter()];
  expect(looked.shown()).toEqual([
    'Counter Counter',
    'Counter$Board Counter$Board',
    'static fields Counter.class',
  ]);
  expect(looked.shown('Counter.class')).toEqual(['int lives 3']);
  expect(looked.shown('Counter', 'board').slice(0, 4)).toEqual([
    'int[] scores length 2',
    'String name "Ann"',
    'long best 5000000000',
    'boolean sound true',
  ]);
  expect(looked.shown('Counter', 'board', 'scores')).toEqual(['int 0 0', 'int 1 70']);
  expect(looked.shown('Counter', 'gone')).toEqual([]);
  expect(listFields(looked.handset, [], 0, { equals: 70 }).matches.first).toMatchObject([
    { path: ['Counter$Board', 'scores', '1'] },
  ]);
  for (const { session } of [looked, left]) await session.advance(500);
  expect(looked.handset.report()).toEqual(left.handset.report());
  expect(looked.handset.phone.heap.used).toBe(left.handset.phone.heap.used);
});

test('a value that fits its type is set and logged, and any other is refused', async () => {
  const { session, handset, shown, set } = await counter();
  set(['Counter.class', 'lives'], '99');
  set(['Counter$Board', 'best'], '-9223372036854775807');
  set(['Counter$Board', 'sound'], 'false');
  expect(() => set(['Counter$Board', 'count', '0'], '200')).toThrow('from -128 to 127');
  set(['Counter$Board', 'name'], 'Zoë "Z"');
  set(['Counter$Board', 'scores', '1'], '5');
  expect(() => set(['Counter$Board', 'scores'], '1')).toThrow('no number, boolean or String');
  expect(() => set(['Counter$Board', 'scores', '2'], '1')).toThrow('no number, boolean or String');
  expect(session.log).toHaveLength(5);
  expect(shown('Counter$Board').slice(1, 4)).toEqual([
    'String name "Zoë \\"Z\\""',
    'long best -9223372036854775807',
    'boolean sound false',
  ]);
  expect(shown('Counter$Board', 'scores')).toEqual(['int 0 0', 'int 1 5']);
  handset.input({ down: '3' });
  await session.advance(200);
  expect(handset.text().text).toContain('lives 99');
});
