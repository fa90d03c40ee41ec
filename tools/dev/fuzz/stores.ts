import { MemoryStorage, type Storage } from '#kernel';
import { exportSaves, importSaves, listSaves } from '#saves/archive';
import { ownerOf, storeKey } from '#saves/owner';
import { SavedStore } from '#saves/saved-store';
import type { Sample } from './samples';

function filledStorage(suite: Parameters<typeof ownerOf>[0]): Storage {
  const storage = new MemoryStorage();
  const records = new Map(Array.from({ length: 40 }, (_, at) => [at + 1, new Uint8Array(at).fill(at)]));
  const state = { access: 'private', generation: 0, version: 40, nextId: 41, modified: 0 } as const;
  SavedStore.create(storage, storeKey(ownerOf(suite), 'scores'), { state, records });
  return storage;
}

/** Each file of a record store, and an export of it. Damage must be reported, never read as other records. */
export function storeSamples(): Sample[] {
  const suite = { attributes: new Map([['MIDlet-Name', 'Sample']]), signer: null };
  const whole = filledStorage(suite);
  const recordsIn = (storage: Storage): string => JSON.stringify(listSaves(storage, suite)[0].records);
  const check = (storage: Storage): void => {
    const isRead = listSaves(storage, suite).some(({ damage }) => damage === null);
    if (isRead && recordsIn(storage) !== recordsIn(whole))
      throw new Error('Damaged records were read as sound');
  };
  const pages = whole.list([]).map((key): Sample => ({
    kind: 'store',
    name: key.join('/'),
    bytes: whole.read(key)!,
    async read(bytes) {
      const storage = filledStorage(suite);
      storage.write(key, bytes);
      check(storage);
    },
  }));
  const readExport = async (bytes: Uint8Array): Promise<void> => {
    const storage = new MemoryStorage();
    importSaves(storage, bytes);
    check(storage);
  };
  return [
    ...pages,
    { kind: 'store', name: 'exported saves', bytes: exportSaves(whole, suite), read: readExport },
  ];
}
