import type { StorageKey } from '#kernel';
import { namedError } from './peer';

/** `saves` is what midlets store. `player` is the library, the settings and the save states. */
export type Area = 'saves' | 'player';

export type Entry = readonly [key: StorageKey, data: Uint8Array];

export interface Change {
  readonly key: StorageKey;
  /** Null removes the key. */
  readonly data: Uint8Array | null;
  /** What the writer believes to be stored. If something else is, the whole commit is refused. */
  readonly expected?: Uint8Array | null;
}

/** Where the player keeps things: the data folder under `softkey run`, and IndexedDB on a static site. */
export interface Vault {
  /** The entries whose keys start with `prefix`. */
  read(area: Area, prefix: StorageKey): Promise<Entry[]>;
  /** Makes the changes in order, and resolves once they are durable. */
  commit(area: Area, changes: readonly Change[]): Promise<void>;
}

export const CONFLICT = 'ConflictError';

export function sameBytes(a: Uint8Array | null, b: Uint8Array | null): boolean {
  if (a === b || a === null || b === null) return a === b;
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}

export function startsWith(key: StorageKey, prefix: StorageKey): boolean {
  return prefix.every((name, at) => key[at] === name);
}

/** A commit that is sent again, because its reply was lost, finds its own data and is no conflict. */
export function checkExpected(change: Change, stored: Uint8Array | null): void {
  if (change.expected === undefined || sameBytes(stored, change.expected)) return;
  if (sameBytes(stored, change.data)) return;
  throw namedError(CONFLICT, 'Another tab or program has changed these saves since the game started.');
}

/** The changes that turn `from` into `to`. */
export function changesBetween(from: readonly Entry[], to: readonly Entry[]): Change[] {
  const changes = new Map<string, Required<Change>>();
  for (const [key, expected] of from) changes.set(JSON.stringify(key), { key, data: null, expected });
  for (const [key, data] of to) {
    const name = JSON.stringify(key);
    changes.set(name, { key, data, expected: changes.get(name)?.expected ?? null });
  }
  return [...changes.values()].filter(({ data, expected }) => !sameBytes(data, expected));
}

export function applyChanges(entries: readonly Entry[], changes: readonly Change[]): Entry[] {
  const byKey = new Map(entries.map((entry) => [JSON.stringify(entry[0]), entry]));
  for (const { key, data } of changes) {
    if (data === null) byKey.delete(JSON.stringify(key));
    else byKey.set(JSON.stringify(key), [key, data]);
  }
  return [...byKey.values()];
}

/**
 * The changes that turn `from` into `to`, which end with `writes` in their own order: a record store
 * survives a crash between two of its writes only in that order.
 */
export function changesEndingWith(
  from: readonly Entry[],
  to: readonly Entry[],
  writes: readonly Change[],
): Change[] {
  const unwritten = new Map(changesBetween(from, to).map((change) => [JSON.stringify(change.key), change]));
  const ordered = writes.map((write) => {
    const name = JSON.stringify(write.key);
    const expected = unwritten.get(name)?.expected;
    unwritten.delete(name);
    return { ...write, expected };
  });
  return [...unwritten.values(), ...ordered];
}
