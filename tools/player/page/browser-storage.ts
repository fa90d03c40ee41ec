import { type IDBPDatabase, openDB } from 'idb';
import type { StorageKey } from '#kernel';
import {
  type Area,
  type Change,
  type Entry,
  type PlayerStorage,
  checkExpected,
  isCheckOnly,
} from '../contracts/storage';

const DATABASE_VERSION = 1;

/** Keeps the player's data in the IndexedDB database `name`. */
export class BrowserStorage implements PlayerStorage {
  readonly #name: string;
  #hasAskedToPersist = false;
  #opened: Promise<IDBPDatabase> | null = null;

  constructor(name: string) {
    this.#name = name;
  }

  async read(area: Area, prefix: StorageKey): Promise<Entry[]> {
    // IndexedDB sorts an array after every string, so this range holds exactly the longer keys.
    const range = IDBKeyRange.bound([...prefix], [...prefix, []]);
    const { store } = (await this.#open()).transaction(area);
    const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
    return keys.map((key, at) => [key as string[], values[at]]);
  }

  async commit(area: Area, changes: readonly Change[]): Promise<void> {
    const { store, done } = (await this.#open()).transaction(area, 'readwrite', { durability: 'strict' });
    const write = async (): Promise<void> => {
      for (const change of changes) {
        if (change.expected !== undefined)
          checkExpected(change, (await store.get([...change.key])) ?? null, changes);
      }
      for (const { key, data } of changes.filter((change) => !isCheckOnly(change)))
        await (data ? store.put(data, [...key]) : store.delete([...key]));
    };
    try {
      await Promise.all([write(), done]);
      // Unless it is asked, a browser may clear a site's data when the disk runs low.
      // Firefox asks the user in turn, so this waits until there is something to lose.
      const isPrecious =
        area === 'saves' || changes.some(({ key }) => key[0] === 'states' || key[0] === 'bundles');
      if (isPrecious && !this.#hasAskedToPersist) void (navigator as Partial<Navigator>).storage?.persist();
      this.#hasAskedToPersist ||= isPrecious;
    } catch (error) {
      if ((error as Error).name !== 'QuotaExceededError') throw error;
      throw new Error('The storage that this browser gives the site is full.', { cause: error });
    }
  }

  async #open(): Promise<IDBPDatabase> {
    try {
      this.#opened ??= openDB(this.#name, DATABASE_VERSION, {
        upgrade(database) {
          database.createObjectStore('saves');
          database.createObjectStore('player');
        },
        terminated: () => (this.#opened = null),
      });
      return await this.#opened;
    } catch (error) {
      this.#opened = null;
      throw new Error(`This browser blocks the site's storage (${(error as Error).message}).`, {
        cause: error,
      });
    }
  }
}
