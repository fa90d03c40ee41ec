import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import * as midp from '#api/midp';
import { MemoryStorage, StorageFullError } from '#kernel';
import { add, idsOf, launch } from './launch';

const { RecordStore, InvalidRecordIDException, RecordStoreFullException, RecordStoreNotFoundException } =
  midp;
const open = (name = 'scores', ...rest) => RecordStore.openRecordStore(name, true, ...rest);

test('a write is there after a restart though the store was never closed, and no id is used twice', () => {
  const { run, storage } = launch();
  run(() => {
    for (let count = 0; count < 32; count++) add(open(), count);
    open().deleteRecord(32);
  });
  launch(storage).run(() => {
    const store = open();
    expect([store.getNumRecords(), store.getVersion(), ...store.getRecord(31), add(store)]).toEqual([
      31, 33, 30, 33,
    ]);
    expect(store.getRecord(33)).toBeNull();
    expect(() => store.getRecord(32)).toThrow(InvalidRecordIDException);
    expect(() => store.getRecord(1, new Int8Array(1), 1)).toThrow(midp.ArrayIndexOutOfBoundsException);
  });
});

test('any run of changes and restarts leaves what a plain map would', () => {
  const change = fc.tuple(
    fc.constantFrom('add', 'add', 'set', 'delete'),
    fc.nat(),
    fc.int8Array({ minLength: 1 }),
  );
  const property = fc.property(
    fc.array(fc.array(change, { maxLength: 60, size: 'max' }), { maxLength: 5 }),
    (launches) => {
      const storage = new MemoryStorage();
      const model = new Map();
      let nextId = 1;
      for (const changes of [...launches, []]) {
        launch(storage).run(() => {
          const store = open();
          const ids = idsOf(store.enumerateRecords(null, null, false));
          expect(new Map(ids.map((id) => [id, store.getRecord(id)]))).toEqual(model);
          expect(store.getNextRecordID()).toBe(nextId);
          for (const [kind, pick, data] of changes) {
            const id = kind === 'add' || model.size === 0 ? nextId++ : [...model.keys()][pick % model.size];
            if (!model.has(id)) store.addRecord(data, 0, data.length);
            else if (kind === 'set') store.setRecord(id, data, 0, data.length);
            else store.deleteRecord(id);
            if (kind !== 'delete' || !model.delete(id)) model.set(id, data);
          }
        });
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a store is open until its last close, and only then can be deleted', () => {
  launch().run(() => {
    const store = open();
    expect(open()).toBe(store);
    store.closeRecordStore();
    expect(() => RecordStore.deleteRecordStore('scores')).toThrow('is open');
    const records = (add(store), store.enumerateRecords(null, null, false));
    store.closeRecordStore();
    expect(records.hasNextElement()).toBe(false);
    expect(() => store.getName()).toThrow(midp.RecordStoreNotOpenException);
    expect(RecordStore.listRecordStores()).toEqual(['scores']);
    RecordStore.deleteRecordStore('scores');
    expect(RecordStore.listRecordStores()).toBeNull();
    expect(() => RecordStore.openRecordStore('scores', false)).toThrow(RecordStoreNotFoundException);
    expect(() => open('x'.repeat(33))).toThrow(midp.IllegalArgumentException);
    expect(() => open('new', 7, false)).toThrow(midp.IllegalArgumentException);
  });
});

test('an enumeration filters, sorts, walks both ways and can follow changes', () => {
  launch().run(() => {
    const store = open();
    for (const value of [30, -1, 10, 20]) add(store, value);
    const records = store.enumerateRecords(
      { matches: ([value]) => value > 0 },
      { compare: ([a], [b]) => a - b },
      true,
    );
    expect([records.previousRecordId(), records.previousRecordId(), records.nextRecordId()]).toEqual([
      1, 4, 1,
    ]);
    records.reset();
    store.deleteRecord(records.nextRecordId());
    add(store, 25);
    expect(idsOf(records)).toEqual([4, 5, 1]);
    expect(() => records.nextRecord()).toThrow(InvalidRecordIDException);
    records.destroy();
    expect(() => records.numRecords()).toThrow(midp.IllegalStateException);
  });
});

test('a listener hears each change once', () => {
  const heard = [];
  const hear = (what) => (_, id) => heard.push(`${what} ${id}`);
  const listener = {
    recordAdded: hear('added'),
    recordChanged: hear('changed'),
    recordDeleted: hear('deleted'),
  };
  launch().run(() => {
    const store = open();
    store.addRecordListener(listener);
    store.addRecordListener(listener);
    store.setRecord(add(store), null, 0, 0);
    store.deleteRecord(1);
  });
  expect(heard).toEqual(['added 1', 'changed 1', 'deleted 1']);
});

test("the handset's limit and a full disk both throw RecordStoreFullException and change nothing", () => {
  const { run, storage, printed } = launch(undefined, { profile: { limits: { heap: 1e6, store: 20 } } });
  run(() => {
    const store = open();
    add(store, 1);
    expect(() => add(store, 1, 2, 3, 4)).toThrow(RecordStoreFullException);
    storage.write = () => {
      throw new StorageFullError('the disk is full');
    };
    expect(() => store.setRecord(1, Int8Array.of(2), 0, 1)).toThrow(RecordStoreFullException);
    expect([...store.getRecord(1), store.getNextRecordID(), store.getSizeAvailable()]).toEqual([1, 2, 11]);
  });
  expect(printed.err).toContain('the disk is full');
});

test('another suite reaches only the stores that are shared, and as they are shared', () => {
  const { run, storage } = launch();
  run(() => [open('private'), open('read', 1, false), open('write', 1, true)].map((store) => add(store, 1)));
  launch(storage, { name: 'Other' }).run(() => {
    const theirs = (name) => RecordStore.openRecordStore(name, 'Softkey', 'Test');
    expect([RecordStore.listRecordStores(), ...theirs('read').getRecord(1), add(theirs('write'))]).toEqual([
      null,
      1,
      2,
    ]);
    for (const use of [
      () => theirs('private'),
      () => add(theirs('read')),
      () => theirs('write').setMode(0, false),
    ]) {
      expect(use).toThrow(midp.SecurityException);
    }
  });
});

test('a signed update keeps the saves, and a namesake without its key cannot touch them', () => {
  const { run, storage } = launch();
  const count = (signer, use = () => {}) =>
    launch(storage, { signer }).run(() => (use(open()), open().getNumRecords()));
  run(() => add(open(), 1));
  expect(count('aa', add)).toBe(2);
  expect([count('bb'), count(null, (store) => store.deleteRecord(1)), count('aa')]).toEqual([1, 0, 2]);
});

test('the bytes written for a record do not grow with the store', () => {
  const written = [1000, 10_000].map((count) => {
    const { run, storage } = launch();
    const write = storage.write.bind(storage);
    let bytes = 0;
    storage.write = (key, data) => write(key, ((bytes += data.length), data));
    run(() => {
      for (const store = open(); store.getNumRecords() < count;) add(store, 1, 2, 3);
    });
    return bytes / count;
  });
  expect(written[1]).toBeLessThan(written[0] * 1.05);
});
