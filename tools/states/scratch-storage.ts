import { MemoryStorage, type Storage, type StorageKey } from '#kernel/storage';
import { type Change, type Entry, type Stores, startsWith, widen } from './stores';

/** How many names of a record store's key say whose it is. */
const OWNER_NAMES = 4;

/** A run's own copy of the saves. It notes what the run depends on, and what it has changed. */
export class ScratchStorage {
  seen: readonly StorageKey[] = [];
  /** A suite's stores belong together, so a write to one claims them all. */
  claimed: readonly StorageKey[] = [];
  /** Null while nobody wants them. */
  writes: Change[] | null = null;
  readonly #memory: Storage;
  readonly #found: Entry[] = [];

  /** With `lasting`, it only watches that storage. */
  constructor(entries: readonly Entry[], lasting?: Storage) {
    this.#memory = lasting ?? new MemoryStorage();
    for (const [key, data] of entries) this.#memory.write(key, data);
  }

  storesUnder(scope: readonly StorageKey[]): Stores {
    const keys = scope.flatMap((prefix) => this.#memory.list(prefix));
    return { scope, entries: keys.map((key) => [key, this.#memory.read(key)!]) };
  }

  /** What the run has looked at, as it was at the launch. */
  foundStores(): Stores {
    return { scope: this.seen, entries: [...this.#found] };
  }

  /** Notes that the run depends on all that lies under a prefix, and gives the prefix. */
  look(prefix: StorageKey): StorageKey {
    const { seen } = this;
    this.seen = widen(seen, prefix);
    if (this.seen === seen) return prefix;
    for (const key of this.#memory.list(prefix))
      if (!seen.some((known) => startsWith(key, known))) this.#found.push([key, this.#memory.read(key)!]);
    return prefix;
  }

  /** The part under `root`, as one phone sees it. */
  view(root: StorageKey): Storage {
    const memory = this.#memory;
    const look = (key: StorageKey): StorageKey => this.look([...root, ...key]);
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
