import { IllegalArgumentException, SecurityException } from '#api/java/lang/exceptions';
import { type Phone, StorageFullError } from '#kernel';
import {
  type Owner,
  inheritUnsignedStores,
  ownerOf,
  ownersNamed,
  storeKey,
  storeNames,
  tryToLoad,
} from '#saves/owner';
import { type Access, UnreadableStoreError } from '#saves/page';
import { SavedStore } from '#saves/saved-store';
import { RecordStoreException, RecordStoreFullException, RecordStoreNotFoundException } from './exceptions';

const MAX_NAME_LENGTH = 32;
/** With the handset's limit on each store, this bounds what a suite can put on the disk. */
const MAX_STORES = 1024;

/** The record stores that a phone's midlet can reach. Each is read once in a launch. */
export class PhoneStores {
  readonly owner: Owner;
  readonly #loaded = new Map<string, SavedStore | UnreadableStoreError | null>();
  readonly #warned = new Set<string>();
  #names: Set<string> | null = null;

  constructor(readonly phone: Phone) {
    this.owner = ownerOf(phone.suite);
  }

  /** The names of the suite's own stores, damaged ones too. */
  names(): string[] {
    return [...this.#ownNames()].filter((name) => this.#load(this.owner, name) !== null).sort();
  }

  /** One of the suite's own stores. With `access`, it is made if there is none. */
  own(name: string, access: Access | null): SavedStore {
    checkName(name);
    const names = this.#ownNames();
    const found = this.#load(this.owner, name);
    if (found instanceof UnreadableStoreError) {
      throw new RecordStoreException(`Record store "${name}" cannot be read: ${found.message}`);
    }
    if (found !== null) return found;
    if (access === null) throw new RecordStoreNotFoundException(`No record store "${name}"`);
    if (names.size >= MAX_STORES)
      throw new RecordStoreFullException(`A suite has at most ${MAX_STORES} stores`);
    const key = storeKey(this.owner, name);
    const state = { access, generation: 0, version: 0, nextId: 1, modified: this.phone.date };
    const made = this.onStorage(() =>
      SavedStore.create(this.phone.host.storage, key, { state, records: new Map() }),
    );
    this.#loaded.set(JSON.stringify(key), made);
    names.add(name);
    return made;
  }

  /** A store that another suite shares. */
  shared(name: string, vendor: string, suite: string): SavedStore {
    checkName(name);
    for (const owner of this.onStorage(() => ownersNamed(this.phone.host.storage, vendor, suite))) {
      const found = this.#load(owner, name);
      if (found === null) continue;
      if (found instanceof UnreadableStoreError)
        throw new RecordStoreException(`Record store "${name}" cannot be read`);
      if (found.state.access === 'private') throw new SecurityException(`Record store "${name}" is private`);
      return found;
    }
    throw new RecordStoreNotFoundException(`No record store "${name}" of ${suite}`);
  }

  /** Deletes one of the suite's own stores, unless it is among those that are `open`. */
  delete(name: string, open: { has(store: SavedStore): boolean }): void {
    const found = this.#ownNames().has(name) ? this.#load(this.owner, name) : null;
    if (found === null) throw new RecordStoreNotFoundException(`No record store "${name}"`);
    if (found instanceof SavedStore && open.has(found))
      throw new RecordStoreException(`Record store "${name}" is open`);
    const key = storeKey(this.owner, name);
    this.#loaded.delete(JSON.stringify(key));
    this.onStorage(() => SavedStore.delete(this.phone.host.storage, key));
    this.#ownNames().delete(name);
  }

  /** Turns a failure of the host into MIDP's exception. Midlets swallow those, so the user is told too. */
  onStorage<T>(use: () => T): T {
    try {
      return use();
    } catch (error) {
      this.#warn(`a record store failed: ${(error as Error).message}`);
      if (error instanceof StorageFullError) throw new RecordStoreFullException('The memory is full');
      throw new RecordStoreException('The memory cannot be used');
    }
  }

  #ownNames(): Set<string> {
    const { storage } = this.phone.host;
    return (this.#names ??= this.onStorage(() => {
      inheritUnsignedStores(storage, this.owner);
      return new Set(storeNames(storage, this.owner));
    }));
  }

  #load(owner: Owner, name: string): SavedStore | UnreadableStoreError | null {
    const key = storeKey(owner, name);
    const id = JSON.stringify(key);
    const found = this.#loaded.get(id) ?? this.onStorage(() => tryToLoad(this.phone.host.storage, key));
    if (found !== null) this.#loaded.set(id, found);
    if (found instanceof UnreadableStoreError) {
      const store = `record store ${JSON.stringify(name)} of ${JSON.stringify(owner.name)}`;
      this.#warn(
        `${store} cannot be read: ${found.message}. Its files are kept. See docs/reference/saves.md.`,
      );
    }
    return found;
  }

  #warn(message: string): void {
    if (!this.#warned.has(message)) this.phone.host.print(`softkey: ${message}\n`, 'err');
    this.#warned.add(message);
  }
}

function checkName(name: string): void {
  if (name.length === 0 || name.length > MAX_NAME_LENGTH) {
    throw new IllegalArgumentException(`A record store's name has 1 to ${MAX_NAME_LENGTH} characters`);
  }
}
