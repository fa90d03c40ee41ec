import { checkRange, notNull } from '#api/java/lang/checks';
import {
  ArrayIndexOutOfBoundsException,
  IllegalArgumentException,
  SecurityException,
} from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { type Blocking, type Coroutine, andThen, charge, currentPhone, pending, sequence } from '#kernel';
import { type Access, RECORD_OVERHEAD } from '#saves/page';
import type { SavedStore } from '#saves/saved-store';
import {
  InvalidRecordIDException,
  RecordStoreFullException,
  RecordStoreNotOpenException,
} from './exceptions';
import { PhoneStores } from './phone-stores';
import { type OpenStore, RecordCursor } from './record-cursor';
import type { RecordComparator } from './RecordComparator';
import type { RecordEnumeration } from './RecordEnumeration';
import type { RecordFilter } from './RecordFilter';
import type { RecordListener } from './RecordListener';

/** Estimates of what flash memory costs, beyond the bytes. */
const OPEN_CYCLES = 2000;
const READ_CYCLES = 200;
const WRITE_CYCLES = 5000;
const MAX_ID = 0x7fffffff;

class OpenStores {
  readonly handles = new Map<SavedStore, RecordStore>();
}

const stores = (): PhoneStores => currentPhone().service(PhoneStores);
const handles = (): Map<SavedStore, RecordStore> => currentPhone().service(OpenStores).handles;

/** Numbered records that outlive the midlet. A change is saved when its call returns, closed store or not. */
export class RecordStore {
  static readonly AUTHMODE_PRIVATE = 0;
  static readonly AUTHMODE_ANY = 1;

  #opening: OpenStore | null = null;
  #own = false;
  readonly #listeners = new Set<RecordListener>();

  private constructor() {}

  /** Opens a store of this suite, which is private unless `authmode` says otherwise when it is created. */
  static openRecordStore(
    name: string,
    createIfNecessary: boolean,
    authmode?: number,
    writable?: boolean,
  ): RecordStore;
  /** Opens a store that another suite shares. */
  static openRecordStore(name: string, vendorName: string, suiteName: string): RecordStore;
  static openRecordStore(
    name: string,
    second: boolean | string,
    third?: number | string,
    writable = false,
  ): RecordStore {
    charge(OPEN_CYCLES);
    const text = `${notNull(name)}`;
    const all = stores();
    if (typeof notNull(second) !== 'string') {
      const isNew = (): boolean => second === true && !all.names().includes(text);
      const mode = (third ?? 0) as number;
      // The mode is ignored for a store that exists, even if it is invalid.
      const access = accessOf(mode === 1 || (mode !== 0 && isNew()) ? mode : 0, writable);
      return RecordStore.#open(all.own(text, second ? access : null), true);
    }
    const suite = `${notNull(third)}`;
    const own = second === all.owner.vendor && suite === all.owner.name;
    return RecordStore.#open(own ? all.own(text, null) : all.shared(text, second as string, suite), own);
  }

  static deleteRecordStore(name: string): void {
    charge(WRITE_CYCLES);
    stores().delete(`${notNull(name)}`, handles());
  }

  /** The names of this suite's stores, or null if it has none. */
  static listRecordStores(): string[] | null {
    charge(OPEN_CYCLES);
    const names = stores().names();
    return names.length === 0 ? null : names;
  }

  static #open(saved: SavedStore, own: boolean): RecordStore {
    const store = handles().get(saved) ?? new RecordStore();
    handles().set(saved, store);
    store.#own = own;
    const opening: OpenStore = (store.#opening ??= {
      saved,
      observers: new Set(),
      count: 0,
      read: (id) => store.getRecord(id),
    });
    opening.count++;
    return store;
  }

  /** The store stays open until it has been closed as often as it was opened. */
  closeRecordStore(): void {
    const opening = this.#opened();
    if (--opening.count > 0) return;
    handles().delete(opening.saved);
    this.#opening = null;
    this.#listeners.clear();
  }

  setMode(authmode: number, writable: boolean): void {
    const { saved } = this.#opened();
    if (!this.#own) throw new SecurityException('Only the suite that owns a store can change its mode');
    const access = accessOf(authmode, writable);
    charge(WRITE_CYCLES);
    stores().onStorage(() => saved.setAccess(access));
  }

  getName(): string {
    return this.#opened().saved.key.at(-1)!;
  }

  getVersion(): number {
    return this.#opened().saved.state.version | 0;
  }

  getNumRecords(): number {
    return this.#opened().saved.records.size;
  }

  getSize(): number {
    return this.#opened().saved.size;
  }

  getSizeAvailable(): number {
    const phone = currentPhone();
    const { limits, growth } = phone.profile;
    const size = this.getSize();
    // A store that can grow says so once it is half full, since midlets ask before they write.
    if (growth === undefined || size <= limits.store / 2) return Math.max(0, limits.store - size);
    phone.outgrewStore = true;
    return Math.max(0, growth.store - size);
  }

  getLastModified(): number {
    return this.#opened().saved.state.modified;
  }

  getNextRecordID(): number {
    return this.#opened().saved.state.nextId | 0;
  }

  addRecordListener(listener: RecordListener): void {
    if (listener) this.#listeners.add(listener);
  }

  removeRecordListener(listener: RecordListener): void {
    this.#listeners.delete(listener);
  }

  /** Gives the new record's id. Ids start at 1 and are never given out twice. */
  addRecord(data: Int8Array | null, offset: number, length: number): number {
    const id = this.#writable().saved.state.nextId;
    if (id > MAX_ID) throw new RecordStoreFullException('The store has no ids left');
    return andThen(this.#change(id, copyOf(data, offset | 0, length | 0), 'recordAdded'), () => id) as number;
  }

  setRecord(id: number, data: Int8Array | null, offset: number, length: number): void {
    this.#writable();
    this.#record(id);
    return this.#change(id | 0, copyOf(data, offset | 0, length | 0), 'recordChanged') as void;
  }

  deleteRecord(id: number): void {
    this.#writable();
    this.#record(id);
    return this.#change(id | 0, null, 'recordDeleted') as void;
  }

  getRecordSize(id: number): number {
    return this.#record(id).length;
  }

  /** A copy of the record, or null if it is empty. */
  getRecord(id: number): Int8Array | null;
  /** Copies the record into `buffer`, and gives its size. */
  getRecord(id: number, buffer: Int8Array, offset: number): number;
  getRecord(id: number, buffer?: Int8Array, offset = 0): Int8Array | number | null {
    const data = this.#record(id);
    charge(READ_CYCLES + (data.length >> 2));
    if (buffer === undefined) {
      claimMemory(data.length);
      return data.length === 0 ? null : new Int8Array(data);
    }
    checkRange(buffer, offset | 0, data.length, ArrayIndexOutOfBoundsException);
    Int8Array.prototype.set.call(buffer, data, offset | 0);
    return data.length;
  }

  enumerateRecords(
    filter: RecordFilter | null,
    comparator: RecordComparator | null,
    keepUpdated: boolean,
  ): RecordEnumeration {
    const cursor = new RecordCursor(this.#opened(), filter ?? null, comparator ?? null);
    return andThen<void, RecordEnumeration>(
      keepUpdated ? cursor.keepUpdated(true) : cursor.rebuild(),
      () => cursor,
    ) as RecordEnumeration;
  }

  #opened(): OpenStore {
    if (this.#opening === null) throw new RecordStoreNotOpenException('The record store is closed');
    return this.#opening;
  }

  #writable(): OpenStore {
    const opening = this.#opened();
    if (!this.#own && opening.saved.state.access !== 'writable')
      throw new SecurityException('The store is read-only');
    return opening;
  }

  #record(id: number): Uint8Array {
    const data = this.#opened().saved.records.get(id | 0);
    if (data === undefined) throw new InvalidRecordIDException(`No record ${id | 0}`);
    return data;
  }

  #change(id: number, data: Uint8Array | null, event: keyof RecordListener): Blocking<void> {
    const { saved, observers } = this.#opened();
    const phone = currentPhone();
    const growth = data === null ? 0 : data.length - (saved.records.get(id)?.length ?? -RECORD_OVERHEAD);
    const { limits, growth: { store: most = limits.store } = {} } = phone.profile;
    if (growth > 0 && saved.size + growth > limits.store) {
      if (saved.size + growth > most)
        throw new RecordStoreFullException(`A record store holds ${most} bytes on this handset`);
      phone.outgrewStore = true;
    }
    charge(WRITE_CYCLES + (data?.length ?? 0));
    stores().onStorage(() => saved.put(id, data, phone.date));
    if (observers.size + this.#listeners.size > 0) return sequence(this.#announce(id, event));
  }

  *#announce(id: number, event: keyof RecordListener): Coroutine<void> {
    for (const observe of Array.from(this.#opened().observers)) yield* observe(id);
    for (const listener of Array.from(this.#listeners)) {
      const heard = listener[event](this, id);
      // A caller that cannot be made to wait gets its result now, and a listener that blocks runs on alone.
      if (currentPhone().blocksAnywhere) yield* pending(heard);
    }
  }
}

function accessOf(authmode: number, writable: boolean): Access {
  if (authmode === RecordStore.AUTHMODE_PRIVATE) return 'private';
  if (authmode !== RecordStore.AUTHMODE_ANY)
    throw new IllegalArgumentException(`Invalid authmode ${authmode}`);
  return writable ? 'writable' : 'readable';
}

function copyOf(data: Int8Array | null, offset: number, length: number): Uint8Array {
  if (length === 0) return new Uint8Array(0);
  checkRange(data!, offset, length, ArrayIndexOutOfBoundsException);
  return new Uint8Array(data!.subarray(offset, offset + length));
}
