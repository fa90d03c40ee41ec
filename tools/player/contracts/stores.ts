import type { StorageKey } from '#kernel';
import { type Entry, startsWith } from './vault';

/** All that a storage holds under some prefixes. A key under one of them that is not listed does not exist. */
export interface Stores {
  readonly scope: readonly StorageKey[];
  readonly entries: readonly Entry[];
}

function covers(scope: readonly StorageKey[], [key]: Entry): boolean {
  return scope.some((prefix) => startsWith(key, prefix));
}

export function within(scope: readonly StorageKey[], entries: readonly Entry[]): Entry[] {
  return entries.filter((entry) => covers(scope, entry));
}

export function overlay(base: readonly Entry[], { scope, entries }: Stores): Entry[] {
  return [...base.filter((entry) => !covers(scope, entry)), ...entries];
}

/** The second phone's keys start with a name of their own, so that it has its own saves. */
export function storagePrefixOf(phone: number): StorageKey {
  return phone === 0 ? [] : [`phone-${phone + 1}`];
}
