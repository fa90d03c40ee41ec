import { join } from 'node:path';
import { type Storage, type StorageKey, StorageFullError } from '#kernel';
import { openDiskStorage } from '#tools/node/disk-storage';
import {
  type Area,
  type Change,
  type Entry,
  type PlayerStorage,
  checkExpected,
  isCheckOnly,
} from '../contracts/storage';

/** The player's side of a data folder. It is locked only during a call, so other runs can share it. */
export class FolderStorage implements PlayerStorage {
  /** Settles when the calls so far have. */
  idle: Promise<unknown> = Promise.resolve();

  constructor(private readonly folder: string) {}

  read(area: Area, prefix: StorageKey): Promise<Entry[]> {
    return this.#use(area, (storage) => storage.list(prefix).map((key) => [key, storage.read(key)!]));
  }

  commit(area: Area, changes: readonly Change[]): Promise<void> {
    return this.#use(area, (storage) => {
      for (const change of changes)
        if (change.expected !== undefined) checkExpected(change, storage.read(change.key), changes);
      try {
        for (const { key, data } of changes.filter((change) => !isCheckOnly(change))) {
          if (data === null) storage.remove(key);
          else storage.write(key, data);
        }
      } catch (error) {
        throw error instanceof StorageFullError
          ? new Error(`The disk that holds ${this.folder} is full.`)
          : error;
      }
    });
  }

  #use<T>(area: Area, job: (storage: Storage) => T): Promise<T> {
    const result = this.idle.then(async () => {
      const storage = await openDiskStorage(area === 'saves' ? this.folder : join(this.folder, 'player'));
      try {
        return job(storage);
      } finally {
        await storage.close();
      }
    });
    this.idle = result.catch(() => undefined);
    return result;
  }
}
