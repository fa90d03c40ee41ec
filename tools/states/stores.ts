import type { StorageKey } from '#kernel';

export type Entry = readonly [key: StorageKey, data: Uint8Array];

export interface Change {
  readonly key: StorageKey;
  /** Null removes the key. */
  readonly data: Uint8Array | null;
  /** What the writer believes to be stored. If something else is, the whole commit is refused. */
  readonly expected?: Uint8Array | null;
}

/** All that a storage holds under some prefixes. A key under one of them that is not listed does not exist. */
export interface Stores {
  readonly scope: readonly StorageKey[];
  readonly entries: readonly Entry[];
}

export function sameBytes(a: Uint8Array | null, b: Uint8Array | null): boolean {
  if (a === b || a === null || b === null) return a === b;
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export function startsWith(key: StorageKey, prefix: StorageKey): boolean {
  return prefix.every((name, at) => key[at] === name);
}

/** Gives a test of whether an entry lies under one of the prefixes, which may be thousands. */
function coveredBy(scope: readonly StorageKey[]): (entry: Entry) => boolean {
  const prefixes = new Set(scope.map((prefix) => JSON.stringify(prefix)));
  const lengths = [...new Set(scope.map(({ length }) => length))];
  return ([key]) => lengths.some((length) => prefixes.has(JSON.stringify(key.slice(0, length))));
}

export function within(scope: readonly StorageKey[], entries: readonly Entry[]): Entry[] {
  return entries.filter(coveredBy(scope));
}

export function overlay(base: readonly Entry[], { scope, entries }: Stores): Entry[] {
  const isReplaced = coveredBy(scope);
  return [...base.filter((entry) => !isReplaced(entry)), ...entries];
}

export function partOf(scope: readonly StorageKey[], entries: readonly Entry[]): Stores {
  return { scope, entries: within(scope, entries) };
}

/** Whether `all` holds exactly these stores within their scope. */
export function holds(all: readonly Entry[], { scope, entries }: Stores): boolean {
  const held = new Map(within(scope, all).map(([key, data]) => [JSON.stringify(key), data]));
  return (
    held.size === entries.length &&
    entries.every(([key, data]) => sameBytes(held.get(JSON.stringify(key)) ?? null, data))
  );
}

/** Adds a prefix to a set of them, in which none lies under another. */
export function widen(scope: readonly StorageKey[], prefix: StorageKey): readonly StorageKey[] {
  if (scope.some((known) => startsWith(prefix, known))) return scope;
  return [...scope.filter((known) => !startsWith(known, prefix)), prefix];
}

/** The second phone's keys start with a name of their own, so that it has its own saves. */
export function storagePrefixOf(phone: number): StorageKey {
  return phone === 0 ? [] : [`phone-${phone + 1}`];
}
