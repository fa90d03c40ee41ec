import type { Storage, StorageKey } from '#kernel';
import {
  type Access,
  type Page,
  RECORD_OVERHEAD,
  type StoreState,
  UnreadableStoreError,
  decodePage,
  encodePage,
} from './page';

/** A change rewrites one page, so that it is one atomic write whose cost does not grow with the store. */
const IDS_PER_PAGE = 32;
/** The first page. Writing it is what creates, replaces or deletes a store. */
const FIRST = 'first';

const pageOf = (id: number): number => Math.floor(id / IDS_PER_PAGE);

/** A record store in a Storage, whose pages lie under `key`. A method that throws has changed no record. */
export class SavedStore {
  state: StoreState;
  readonly records = new Map<number, Uint8Array>();
  /** The bytes of the records, with their overhead. */
  size = 0;

  private constructor(
    readonly storage: Storage,
    readonly key: StorageKey,
    pages: readonly Page[],
  ) {
    const first = pages[0].state;
    const latest = pages.reduce((best, { state }) => (state.version > best.version ? state : best), first);
    this.state = { ...latest, access: first.access };
    for (const page of pages) for (const [id, data] of page.records) this.#hold(id, data);
  }

  /** Gives null if there is no such store, and throws UnreadableStoreError for a damaged one. */
  static load(storage: Storage, key: StorageKey): SavedStore | null {
    const names = storage.list(key).map((page) => page[key.length]);
    const read = (name: string): Page => decodePage(storage.read([...key, name])!);
    if (names.length === 0) return null;
    if (!names.includes(FIRST)) throw new UnreadableStoreError('its first page is missing');
    const first = read(FIRST);
    if (first.state.access === 'deleted') return null;
    const rest = names.filter((name) => name.startsWith(`${first.state.generation}-`)).map(read);
    return new SavedStore(storage, key, [first, ...rest]);
  }

  /** Makes a store, which takes the place of any that was there in one atomic step. */
  static create(storage: Storage, key: StorageKey, { state, records }: Page): SavedStore {
    const old = setAsideIfUnreadable(storage, key);
    const generation =
      old.reduce(
        (most, page) => Math.max(most, parseInt(page[key.length]) || 0),
        firstGeneration(storage, key),
      ) + 1;
    const store = new SavedStore(storage, key, [{ state: { ...state, generation }, records }]);
    const pages = new Set([...records.keys()].map(pageOf));
    pages.delete(0);
    // Pages without a first one would pass for damage.
    if (old.length === 0 && pages.size > 0) markDeleted(storage, key);
    for (const page of [...pages, 0]) store.#write(page, store.state);
    removeLaterPages(storage, old);
    return store;
  }

  static delete(storage: Storage, key: StorageKey): void {
    const pages = setAsideIfUnreadable(storage, key);
    if (pages.length > 1) markDeleted(storage, key);
    removeLaterPages(storage, pages);
    storage.remove([...key, FIRST]);
  }

  /** In rising order. */
  ids(): number[] {
    return [...this.records.keys()].sort((a, b) => a - b);
  }

  /** Adds or replaces a record, or with null deletes it. */
  put(id: number, data: Uint8Array | null, modified: number): void {
    const old = this.records.get(id) ?? null;
    const nextId = Math.max(this.state.nextId, id + 1);
    const state = { ...this.state, version: this.state.version + 1, nextId, modified };
    this.#hold(id, data);
    try {
      this.#write(pageOf(id), state);
    } catch (error) {
      this.#hold(id, old);
      throw error;
    }
    this.state = state;
  }

  setAccess(access: Access): void {
    this.#write(0, { ...this.state, access });
    this.state = { ...this.state, access };
  }

  #hold(id: number, data: Uint8Array | null): void {
    const old = this.records.get(id);
    this.size += (data ? data.length + RECORD_OVERHEAD : 0) - (old ? old.length + RECORD_OVERHEAD : 0);
    if (data === null) this.records.delete(id);
    else this.records.set(id, data);
  }

  #write(page: number, state: StoreState): void {
    const records = new Map<number, Uint8Array>();
    for (let id = page * IDS_PER_PAGE; pageOf(id) === page; id++) {
      const data = this.records.get(id);
      if (data !== undefined) records.set(id, data);
    }
    const key = [...this.key, page === 0 ? FIRST : `${state.generation}-${page}`];
    if (page === 0 || records.size > 0) return this.storage.write(key, encodePage({ state, records }));
    // The first page takes over the state, so that the ids of an emptied page are not given out again.
    this.#write(0, state);
    this.storage.remove(key);
  }
}

function firstGeneration(storage: Storage, key: StorageKey): number {
  const bytes = storage.read([...key, FIRST]);
  return bytes === null ? 0 : decodePage(bytes).state.generation;
}

function markDeleted(storage: Storage, key: StorageKey): void {
  const state = { access: 'deleted', generation: 0, version: 0, nextId: 1, modified: 0 } as const;
  storage.write([...key, FIRST], encodePage({ state, records: new Map() }));
}

function removeLaterPages(storage: Storage, pages: readonly StorageKey[]): void {
  for (const page of pages) if (page.at(-1) !== FIRST) storage.remove(page);
}

/** Moves a store that cannot be read to `damaged`, where nothing overwrites it. Gives the pages that remain. */
function setAsideIfUnreadable(storage: Storage, key: StorageKey): StorageKey[] {
  const pages = storage.list(key);
  try {
    SavedStore.load(storage, key);
    return pages;
  } catch (error) {
    if (!(error instanceof UnreadableStoreError)) throw error;
  }
  const copyKey = (copy: number): StorageKey => ['damaged', ...key.slice(1), `${copy}`];
  let copy = 1;
  while (storage.list(copyKey(copy)).length > 0) copy++;
  for (const page of pages) storage.write([...copyKey(copy), ...page.slice(key.length)], storage.read(page)!);
  markDeleted(storage, key);
  removeLaterPages(storage, pages);
  return [[...key, FIRST]];
}
