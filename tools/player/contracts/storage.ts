import type { StorageKey } from '#kernel';
import { namedError } from '#tools/rpc/peer';
import { type Change, type Entry, sameBytes, startsWith } from '#tools/states/stores';

export type { Change, Entry };

/** `saves` is what midlets store. `player` is the library, the settings and the save states. */
export type Area = 'saves' | 'player';

/** Where the player keeps its data: the data folder under `softkey run`, and IndexedDB on a static site. */
export interface PlayerStorage {
  /** The entries whose keys start with `prefix`. */
  read(area: Area, prefix: StorageKey): Promise<Entry[]>;
  /** Makes the changes in order, and resolves once they are durable. */
  commit(area: Area, changes: readonly Change[]): Promise<void>;
}

export const CONFLICT = 'ConflictError';

/** A commit that is sent again, because it broke off or its reply was lost, finds its own data and is no conflict. */
export function checkExpected(change: Change, stored: Uint8Array | null, commit: readonly Change[]): void {
  if (change.expected === undefined || sameBytes(stored, change.expected)) return;
  const isSameKey = (key: StorageKey): boolean =>
    key.length === change.key.length && startsWith(key, change.key);
  if (commit.some(({ key, data }) => isSameKey(key) && sameBytes(stored, data))) return;
  throw namedError(CONFLICT, 'Another tab or program has changed these saves since the game started.');
}

/** Whether a change only checks what is stored, and has nothing to write. */
export function isCheckOnly({ data, expected }: Change): boolean {
  return expected !== undefined && sameBytes(data, expected);
}

/**
 * The changes that turn `from` into `to`. New keys come first and removals last, so that a record store
 * never names a page that is missing, even if the commit breaks off.
 */
export function changesBetween(from: readonly Entry[], to: readonly Entry[]): Change[] {
  const changes = new Map<string, Required<Change>>();
  for (const [key, expected] of from) changes.set(JSON.stringify(key), { key, data: null, expected });
  for (const [key, data] of to) {
    const name = JSON.stringify(key);
    changes.set(name, { key, data, expected: changes.get(name)?.expected ?? null });
  }
  const rank = ({ data, expected }: Change): number => Number(data === null) - Number(expected === null);
  return [...changes.values()].filter((change) => !isCheckOnly(change)).sort((a, b) => rank(a) - rank(b));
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
 * Makes `writes` safe against other writers, given that `stored` is believed to be there. The first write of each
 * key expects what it replaces. A write to a later page of a record store also expects the store's first page,
 * which changes when someone else replaces or deletes the store.
 */
export function guarded(stored: readonly Entry[], writes: readonly Change[]): Change[] {
  const unchecked = new Map(stored.map(([key, data]) => [JSON.stringify(key), data]));
  const checked = new Set<string>();
  const changes = writes.map((write): Change => {
    const name = JSON.stringify(write.key);
    if (checked.has(name)) return write;
    const expected = unchecked.get(name) ?? null;
    checked.add(name);
    unchecked.delete(name);
    return { ...write, expected };
  });
  for (const write of writes) {
    const key = [...write.key.slice(0, -1), 'first'];
    const data = unchecked.get(JSON.stringify(key));
    if (unchecked.delete(JSON.stringify(key))) changes.push({ key, data: data!, expected: data });
  }
  return changes;
}
