import { MemoryStorage, type Storage, type StorageKey } from '#kernel';
import type { Stores } from '../shared/stores';
import { type Entry, startsWith } from '../shared/vault';

/** Adds a prefix to a set of them, in which none lies under another. */
function widen(scope: readonly StorageKey[], prefix: StorageKey): readonly StorageKey[] {
  if (scope.some((known) => startsWith(prefix, known))) return scope;
  return [...scope.filter((known) => !startsWith(known, prefix)), prefix];
}

/** A run's own copy of the saves. It notes what the run depends on, and what it has changed. */
export class ScratchStorage {
  seen: readonly StorageKey[] = [];
  /** Whether something was written since the last `takeWritten`. */
  changed = false;
  /** A suite's stores lie side by side and belong together, so a write claims its neighbours too. */
  #claimed: readonly StorageKey[] = [];
  readonly #memory = new MemoryStorage();

  constructor(entries: readonly Entry[]) {
    for (const [key, data] of entries) this.#memory.write(key, data);
  }

  takeWritten(): Stores {
    this.changed = false;
    const keys = this.#claimed.flatMap((prefix) => this.#memory.list(prefix));
    return { scope: this.#claimed, entries: keys.map((key) => [key, this.#memory.read(key)!]) };
  }

  /** The part under `root`, as one phone sees it. */
  view(root: StorageKey): Storage {
    const memory = this.#memory;
    const look = (key: StorageKey): StorageKey => {
      const full = [...root, ...key];
      this.seen = widen(this.seen, full);
      return full;
    };
    const change = (key: StorageKey): StorageKey => {
      this.changed = true;
      this.#claimed = widen(this.#claimed, look(key.slice(0, Math.max(1, key.length - 1))));
      return look(key);
    };
    return {
      list: (prefix) => memory.list(look(prefix)).map((key) => key.slice(root.length)),
      read: (key) => memory.read(look(key)),
      write: (key, data) => memory.write(change(key), data),
      remove: (key) => memory.remove(change(key)),
    };
  }
}
