import type { Resources, Storage, StorageKey } from '#kernel';
import { UnreadableStoreError } from './page';
import { SavedStore } from './saved-store';

const UNSIGNED = 'unsigned';

/** Whose stores they are. The version is no part of it, so an update keeps them; the signer is, so a namesake gets none. */
export interface Owner {
  readonly vendor: string;
  readonly name: string;
  readonly signer: string | null;
}

export type SuiteIdentity = Pick<Resources, 'attributes' | 'signer'>;

export function ownerOf({ attributes, signer }: SuiteIdentity): Owner {
  const name = attributes.get('MIDlet-Name') || (attributes.get('MIDlet-1')?.split(',')[0].trim() ?? '');
  return { vendor: attributes.get('MIDlet-Vendor') ?? '', name, signer };
}

function rootOf({ vendor, name, signer }: Owner): StorageKey {
  return ['stores', vendor, name, signer ?? UNSIGNED];
}

export function storeKey(owner: Owner, store: string): StorageKey {
  return [...rootOf(owner), store];
}

function namesUnder(storage: Storage, prefix: StorageKey): string[] {
  const keys = storage.list(prefix).filter((key) => key.length === 6);
  return [...new Set(keys.map((key) => key[prefix.length]))].sort();
}

/** The names under which an owner has pages. One may be of a store whose deletion was cut short. */
export function storeNames(storage: Storage, owner: Owner): string[] {
  return namesUnder(storage, rootOf(owner));
}

/** The owners that have a vendor and name, the signed ones first. */
export function ownersNamed(storage: Storage, vendor: string, name: string): Owner[] {
  const signers = namesUnder(storage, ['stores', vendor, name]);
  return signers.map((signer) => ({ vendor, name, signer: signer === UNSIGNED ? null : signer }));
}

export function allOwners(storage: Storage): Owner[] {
  return namesUnder(storage, ['stores']).flatMap((vendor) =>
    namesUnder(storage, ['stores', vendor]).flatMap((name) => ownersNamed(storage, vendor, name)),
  );
}

/** A store, null if there is none, or why it cannot be read. */
export function tryToLoad(storage: Storage, key: StorageKey): SavedStore | UnreadableStoreError | null {
  try {
    return SavedStore.load(storage, key);
  } catch (error) {
    if (error instanceof UnreadableStoreError) return error;
    throw error;
  }
}

/** The first signed release of a suite starts from a copy of what its unsigned releases saved. */
export function inheritUnsignedStores(storage: Storage, owner: Owner): void {
  const done = ['inherited', ...rootOf(owner).slice(1)];
  if (owner.signer === null || storage.read(done) !== null) return;
  const unsigned = { ...owner, signer: null };
  for (const name of storeNames(storage, unsigned)) {
    const store = tryToLoad(storage, storeKey(unsigned, name));
    if (store instanceof SavedStore && tryToLoad(storage, storeKey(owner, name)) === null) {
      SavedStore.create(storage, storeKey(owner, name), store);
    }
  }
  storage.write(done, new Uint8Array(0));
}
