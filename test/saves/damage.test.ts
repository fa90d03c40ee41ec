import { expect, test } from '@jest/globals';
import { RecordStore, RecordStoreException } from '#api/midp';
import { InputError, MemoryStorage, SeededRandom } from '#kernel';
import { exportSaves, importSaves, listSaves } from '#saves/archive';
import { add, launch } from './launch';

const MUTATIONS = 300;
const open = () => RecordStore.openRecordStore('scores', true);

function saved(first = 0) {
  const phone = launch();
  phone.run(() => Array.from({ length: 70 }, (_, at) => add(open(), first + at)));
  return phone;
}

function mutate(bytes, random) {
  const at = random.below(bytes.length);
  const kind = random.below(3);
  if (kind === 0) return bytes.slice(0, at);
  if (kind === 1) return Uint8Array.of(...bytes.slice(0, at), random.below(256), ...bytes.slice(at));
  return bytes.with(at, bytes[at] ^ (1 + random.below(255)));
}

test('a damaged store is reported, and kept even when the midlet deletes it and starts again', () => {
  const { storage } = saved();
  const key = storage.list(['stores'])[0];
  const damaged = storage.read(key).with(40, 99);
  storage.write(key, damaged);
  const { run, printed } = launch(storage);
  run(() => {
    expect(open).toThrow(RecordStoreException);
    expect(storage.read(key)).toEqual(damaged);
    RecordStore.deleteRecordStore('scores');
    expect(add(open())).toBe(1);
  });
  expect(printed.err).toMatch(
    /^softkey: record store "scores" of "Test" cannot be read: its checksum is wrong.*\n$/,
  );
  expect(storage.list(['damaged']).map((each) => storage.read(each))).toContainEqual(damaged);
});

test('every seeded mutation of a page is noticed', () => {
  const { storage, suite } = saved();
  const random = new SeededRandom(1);
  const keys = storage.list([]);
  for (let round = 0; round < MUTATIONS; round++) {
    const key = keys[random.below(keys.length)];
    const sound = storage.read(key);
    storage.write(key, mutate(sound, random));
    expect(listSaves(storage, suite)[0].damage).not.toBeNull();
    storage.write(key, sound);
  }
});

test('a mutated export is refused with nothing written, or gives the same records', () => {
  const { storage, suite } = saved();
  const file = exportSaves(storage, suite);
  const [{ records }] = listSaves(storage, suite);
  const random = new SeededRandom(2);
  for (let round = 0; round < MUTATIONS; round++) {
    const target = new MemoryStorage();
    let refusal = null;
    try {
      importSaves(target, mutate(file, random), suite);
    } catch (error) {
      refusal = error;
    }
    if (refusal === null) expect(listSaves(target, suite)[0].records).toEqual(records);
    else expect([refusal instanceof InputError, target.list([])]).toEqual([true, []]);
  }
});

test.each(['import', 'delete'])('wherever %s is cut short, the store is the old one or the new', (kind) => {
  const other = saved(50);
  const file = exportSaves(other.storage, other.suite);
  const after = kind === 'import' ? listSaves(other.storage, other.suite) : [];
  for (let allowed = 0; allowed < 7; allowed++) {
    const { storage, suite } = saved();
    const before = listSaves(storage, suite);
    let left = allowed;
    for (const method of ['write', 'remove']) {
      const real = storage[method].bind(storage);
      storage[method] = (...values) => left-- > 0 && real(...values);
    }
    if (kind === 'import') importSaves(storage, file);
    else launch(storage).run(() => RecordStore.deleteRecordStore('scores'));
    expect(left >= 0 ? [after] : [before, after]).toContainEqual(listSaves(storage, suite));
  }
});

test('an export survives an editor that adds a byte order mark and changes the line ends', () => {
  const { storage, suite } = saved();
  const text = new TextDecoder().decode(exportSaves(storage, suite));
  const target = new MemoryStorage();
  importSaves(target, new TextEncoder().encode(`\ufeff${text.replaceAll('\n', '\r\n')}`));
  expect(listSaves(target, suite)).toEqual(listSaves(storage, suite));
});
