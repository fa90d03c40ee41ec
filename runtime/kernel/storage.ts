/** Names from the outermost inwards, such as ['stores', vendor, suite, store]. Any text is a valid name. */
export type StorageKey = readonly string[];

/** Thrown by a write for which the disk has no room. What was stored before is unchanged. */
export class StorageFullError extends Error {}

/** What outlives a launch. A write is atomic, and durable before phone time moves on. */
export interface Storage {
  /** Every key that starts with `prefix`, in a fixed order. */
  list(prefix: StorageKey): StorageKey[];
  read(key: StorageKey): Uint8Array | null;
  write(key: StorageKey, data: Uint8Array): void;
  remove(key: StorageKey): void;
}

/** Storage that lasts as long as the object does. */
export class MemoryStorage implements Storage {
  readonly #entries = new Map<string, Uint8Array>();

  list(prefix: StorageKey): StorageKey[] {
    const keys = [...this.#entries.keys()].sort().map((text) => JSON.parse(text) as StorageKey);
    return keys.filter((key) => prefix.every((name, at) => key[at] === name));
  }

  read(key: StorageKey): Uint8Array | null {
    return this.#entries.get(JSON.stringify(key))?.slice() ?? null;
  }

  write(key: StorageKey, data: Uint8Array): void {
    this.#entries.set(JSON.stringify(key), data.slice());
  }

  remove(key: StorageKey): void {
    this.#entries.delete(JSON.stringify(key));
  }
}
