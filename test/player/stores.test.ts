import { expect, test } from '@jest/globals';
import { ScratchStorage } from '#tools/states/scratch-storage';
import { overlay } from '#tools/states/stores';
import { changesBetween, checkExpected, guarded } from '#tools/player/contracts/storage';

const bytes = (...values) => Uint8Array.from(values);
const MINE = [['stores', 'me', 'a'], bytes(1)];
const THEIRS = [['stores', 'them', 'a'], bytes(2)];

test("a run that reads another suite's store depends on it, but never writes it back", () => {
  const scratch = new ScratchStorage([MINE, THEIRS]);
  const storage = scratch.view([]);
  storage.read(THEIRS[0]);
  storage.write(['stores', 'me', 'b'], bytes(3));
  expect(scratch.seen).toEqual([THEIRS[0], ['stores', 'me']]);
  expect(scratch.storesUnder(scratch.claimed)).toEqual({
    scope: [['stores', 'me']],
    entries: [MINE, [['stores', 'me', 'b'], bytes(3)]],
  });
});

test("a second phone does not see the first one's stores", () => {
  const scratch = new ScratchStorage([MINE]);
  expect(scratch.view(['phone-2']).list(['stores'])).toEqual([]);
});

test('an overlay removes what its scope lacks, and leaves the rest', () => {
  expect(overlay([MINE, THEIRS], { scope: [['stores', 'me']], entries: [] })).toEqual([THEIRS]);
});

test('changes name only what differs, each with what it replaces, and remove last', () => {
  expect(
    changesBetween(
      [MINE, THEIRS],
      [
        [MINE[0], bytes(1)],
        [['new'], bytes(4)],
      ],
    ),
  ).toEqual([
    { key: ['new'], data: bytes(4), expected: null },
    { key: THEIRS[0], data: null, expected: bytes(2) },
  ]);
});

test("a change is refused over someone else's data, but not over its own", () => {
  const change = { key: ['a'], expected: bytes(1), data: bytes(2) };
  expect(() => checkExpected(change, bytes(9), [change])).toThrow('Another tab or program');
  expect(() => checkExpected(change, null, [change])).toThrow('Another tab or program');
  expect(() => checkExpected(change, bytes(2), [change])).not.toThrow();
  expect(() => checkExpected(change, bytes(3), [change, { key: ['a'], data: bytes(3) }])).not.toThrow();
});

test('writes keep their order, and each key is checked once, with the first page of its store', () => {
  const stored = [
    [['s', 'first'], bytes(7)],
    [['s', 'same'], bytes(1)],
  ];
  const writes = [
    ['z', 2],
    ['same', 1],
    ['z', 4],
  ].map(([name, value]) => ({ key: ['s', name], data: bytes(value) }));
  expect(guarded(stored, writes)).toEqual([
    { key: ['s', 'z'], data: bytes(2), expected: null },
    { key: ['s', 'same'], data: bytes(1), expected: bytes(1) },
    { key: ['s', 'z'], data: bytes(4) },
    { key: ['s', 'first'], data: bytes(7), expected: bytes(7) },
  ]);
});
