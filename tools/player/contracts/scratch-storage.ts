import { MemoryStorage, type Storage, type StorageKey } from '#kernel/storage';
import { type Stores, widen } from './stores';
import type { Change, Entry } from './storage';

/** How many names of a record store's key say whose it is. */
const OWNER_NAMES = 4;

/** A run's own copy of the saves. It notes what the run depends on, and what it has changed. */
export class ScratchStorage {
  seen: readonly StorageKey[] = [];
  /** A suite's stores belong together, so a write to one claims them all. */
  claimed: readonly StorageKey[] = [];
  /** Null while nobody wants them. */
  writes: Change[] | null = null;
  readonly #memory = new MemoryStorage();

  constructor(entries: readonly Entry[]) {
    for (const [key, data] of entries) this.#memory.write(key, data);
  }

  claimedStores(): Stores {
    const keys = this.claimed.flatMap((prefix) => this.#memory.list(prefix));
    return { scope: this.claimed, entries: keys.map((key) => [key, this.#memory.read(key)!]) };
  }

  /** The part under `root`, as one phone sees it. */
  view(root: StorageKey): Storage {
    const memory = this.#memory;
    const look = (key: StorageKey): StorageKey => {
      const full = [...root, ...key];
      this.seen = widen(this.seen, full);
      return full;
    };
    const change = (own: StorageKey, data: Uint8Array | null): void => {
      const owner = own.slice(0, Math.max(1, Math.min(OWNER_NAMES, own.length - 1)));
      this.claimed = widen(this.claimed, look(owner));
      const key = [...root, ...own];
      if (data === null) memory.remove(key);
      else memory.write(key, data);
      if (JSON.stringify(this.writes?.at(-1)?.key) === JSON.stringify(key)) this.writes!.pop();
      this.writes?.push({ key, data: memory.read(key) });
    };
    return {
      list: (prefix) => memory.list(look(prefix)).map((key) => key.slice(root.length)),
      read: (key) => memory.read(look(key)),
      write: change,
      remove: (key) => change(key, null),
    };
  }
}
