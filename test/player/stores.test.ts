import { expect, test } from '@jest/globals';
import { ScratchStorage } from '#tools/player/contracts/scratch-storage';
import { overlay } from '#tools/player/contracts/stores';
import { changesBetween, changesEndingWith, checkExpected } from '#tools/player/contracts/vault';

const bytes = (...values) => Uint8Array.from(values);
const MINE = [['stores', 'me', 'a'], bytes(1)];
const THEIRS = [['stores', 'them', 'a'], bytes(2)];

test("a run that reads another suite's store depends on it, but never writes it back", () => {
  const scratch = new ScratchStorage([MINE, THEIRS]);
  const storage = scratch.view([]);
  storage.read(THEIRS[0]);
  storage.write(['stores', 'me', 'b'], bytes(3));
  expect(scratch.seen).toEqual([THEIRS[0], ['stores', 'me']]);
  expect(scratch.claimedStores()).toEqual({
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

test('changes name only what differs, each with what it replaces', () => {
  expect(
    changesBetween(
      [MINE, THEIRS],
      [
        [MINE[0], bytes(1)],
        [['new'], bytes(4)],
      ],
    ),
  ).toEqual([
    { key: THEIRS[0], data: null, expected: bytes(2) },
    { key: ['new'], data: bytes(4), expected: null },
  ]);
});

test("a change is refused over someone else's data, but not over its own", () => {
  const change = { key: ['a'], expected: bytes(1), data: bytes(2) };
  expect(() => checkExpected(change, bytes(9))).toThrow('Another tab or program');
  expect(() => checkExpected(change, null)).toThrow('Another tab or program');
  expect(() => checkExpected(change, bytes(2))).not.toThrow();
});

test("a midlet's writes reach the vault in their order, after what going back has changed", () => {
  const scratch = new ScratchStorage([]);
  scratch.writes = [];
  const storage = scratch.view([]);
  for (const [name, value] of [
    ['z', 1],
    ['z', 2],
    ['a', 3],
    ['z', 4],
  ])
    storage.write(['s', name], bytes(value));
  const later = [['s', 'later'], bytes(9)];
  expect(changesEndingWith([later], scratch.claimedStores().entries, scratch.writes)).toEqual([
    { key: ['s', 'later'], data: null, expected: bytes(9) },
    { key: ['s', 'z'], data: bytes(2), expected: null },
    { key: ['s', 'a'], data: bytes(3), expected: null },
    { key: ['s', 'z'], data: bytes(4) },
  ]);
});
