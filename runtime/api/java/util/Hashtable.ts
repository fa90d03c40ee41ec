import { type Blocking, andThen, charge, isBlocked, traceWith } from '#kernel';
import { handedOut } from '#api/handed-out';
import { declareFacts } from '#api/member-facts';
import { notNull } from '../lang/checks';
import { IllegalArgumentException } from '../lang/exceptions';
import { claimMemory } from '../lang/memory';
import { areEqual, hashCodeOf } from '../lang/object-methods';
import type { Enumeration } from './Enumeration';
import { instant, listText, nulls } from './collections';
import { NoSuchElementException } from './exceptions';

const CYCLES_PER_LOOKUP = 30;
const BYTES_PER_ENTRY = 16;

class Entry<K, V> {
  constructor(
    readonly hash: number,
    readonly key: K,
    public value: V,
    public next: Entry<K, V> | null,
  ) {}
}

/** Walks the buckets themselves, from the last to the first, so it sees changes that lie ahead of it. */
class TableEnumeration<K, V, T> implements Enumeration<T> {
  static readonly interfaces = ['java/util/Enumeration'];
  readonly #owner: object;
  readonly #table: readonly (Entry<K, V> | null)[];
  readonly #pick: (entry: Entry<K, V>) => T;
  #index: number;
  #next: Entry<K, V> | null = null;

  static {
    traceWith(this, (enumeration, visit) => (visit(enumeration.#owner), 0));
  }

  constructor(owner: object, table: readonly (Entry<K, V> | null)[], pick: (entry: Entry<K, V>) => T) {
    this.#owner = owner;
    this.#table = table;
    this.#pick = pick;
    this.#index = table.length;
  }

  hasMoreElements(): boolean {
    while (this.#next === null && this.#index > 0) this.#next = this.#table[--this.#index];
    return this.#next !== null;
  }

  nextElement(): T {
    if (!this.hasMoreElements()) throw new NoSuchElementException();
    const entry = this.#next!;
    this.#next = entry.next;
    return this.#pick(entry);
  }
}

handedOut(TableEnumeration);

/** Maps keys to values. It grows and enumerates as the handsets' did, because games depend on the order. */
export class Hashtable<K = unknown, V = unknown> {
  #table: (Entry<K, V> | null)[];
  #count = 0;

  static {
    traceWith(Hashtable, (table, visit) => {
      for (const { key, value } of table.#entries()) [key, value].forEach(visit);
      return table.#table.length * 4 + table.#count * BYTES_PER_ENTRY;
    });
  }

  constructor(initialCapacity = 11) {
    if (initialCapacity < 0) throw new IllegalArgumentException(`Illegal Capacity: ${initialCapacity}`);
    this.#table = nulls(initialCapacity | 0 || 1);
  }

  size(): number {
    return this.#count;
  }

  isEmpty(): boolean {
    return this.#count === 0;
  }

  get(key: K): V | null {
    const entry = this.#find(key, hashCodeOf(notNull(key)));
    if (entry === null) return null;
    return entry instanceof Entry ? entry.value : instant(andThen(entry, valueOf));
  }

  containsKey(key: K): boolean {
    return instant(andThen(this.#find(key, hashCodeOf(notNull(key))), exists));
  }

  contains(value: V): boolean {
    notNull(value);
    charge(this.#count * CYCLES_PER_LOOKUP);
    return instant(holdsValue(this.#entries(), value, 0));
  }

  /** Returns the value that the key had, or null. */
  put(key: K, value: V): V | null {
    notNull(value);
    const hash = hashCodeOf(notNull(key));
    const entry = this.#find(key, hash);
    if (!isBlocked(entry)) return this.#store(entry as Entry<K, V> | null, hash as number, key, value);
    return instant(this.#storeLater(entry, hash, key, value));
  }

  remove(key: K): V | null {
    return instant(andThen(this.#find(key, hashCodeOf(notNull(key))), (entry) => this.#unlink(entry)));
  }

  clear(): void {
    this.#table.fill(null);
    this.#count = 0;
  }

  keys(): Enumeration<K> {
    return new TableEnumeration(this, this.#table, (entry) => entry.key);
  }

  elements(): Enumeration<V> {
    return new TableEnumeration(this, this.#table, (entry) => entry.value);
  }

  toString(): string {
    const parts = this.#entries().flatMap(({ key, value }) => [key, value]);
    return listText('{}', parts, (index) => (index % 2 === 1 ? '=' : ', '));
  }

  protected rehash(): void {
    const table: (Entry<K, V> | null)[] = nulls(this.#table.length * 2 + 1);
    for (const entry of this.#entries()) {
      const index = (entry.hash & 0x7fffffff) % table.length;
      entry.next = table[index];
      table[index] = entry;
    }
    this.#table = table;
    charge(this.#count * CYCLES_PER_LOOKUP);
  }

  /** From the last bucket to the first. */
  #entries(): Entry<K, V>[] {
    const entries: Entry<K, V>[] = [];
    for (let index = this.#table.length - 1; index >= 0; index--) {
      for (let entry = this.#table[index]; entry !== null; entry = entry.next) entries.push(entry);
    }
    return entries;
  }

  #find(key: K, hash: Blocking<number>): Blocking<Entry<K, V> | null> {
    if (typeof hash !== 'number') return this.#findLater(key, hash);
    charge(CYCLES_PER_LOOKUP);
    return follow(this.#table[(hash & 0x7fffffff) % this.#table.length], key, hash | 0);
  }

  // The closures of the blocking paths have methods of their own, so that the others allocate nothing.
  #findLater(key: K, hash: Blocking<number>): Blocking<Entry<K, V> | null> {
    return andThen(hash, (known) => this.#find(key, known | 0));
  }

  #storeLater(
    entry: Blocking<Entry<K, V> | null>,
    hash: Blocking<number>,
    key: K,
    value: V,
  ): Blocking<V | null> {
    return andThen(entry, (found) => andThen(hash, (known) => this.#store(found, known, key, value)));
  }

  #store(entry: Entry<K, V> | null, hash: number, key: K, value: V): V | null {
    if (entry !== null) {
      const old = entry.value;
      entry.value = value;
      return old;
    }
    const growth = this.#count >= (this.#table.length * 3) >> 2 ? this.rehash() : undefined;
    if (growth === undefined) return this.#insert(hash, key, value);
    return this.#insertLater(growth, hash, key, value);
  }

  /** For a subclass's `rehash` that has blocked. */
  #insertLater(growth: Blocking<void>, hash: number, key: K, value: V): null {
    return instant(andThen(growth, () => this.#insert(hash, key, value)));
  }

  #insert(hash: number, key: K, value: V): null {
    claimMemory(BYTES_PER_ENTRY);
    const index = (hash & 0x7fffffff) % this.#table.length;
    this.#table[index] = new Entry(hash | 0, key, value, this.#table[index]);
    this.#count++;
    return null;
  }

  #unlink(entry: Entry<K, V> | null): V | null {
    if (entry === null) return null;
    const index = (entry.hash & 0x7fffffff) % this.#table.length;
    let before = this.#table[index];
    if (before === entry) this.#table[index] = entry.next;
    else {
      while (before !== null && before.next !== entry) before = before.next;
      // Another thread removed it while this one was blocked in `equals`.
      if (before === null) return null;
      before.next = entry.next;
    }
    this.#count--;
    return entry.value;
  }
}

function valueOf<K, V>(entry: Entry<K, V> | null): V | null {
  return entry === null ? null : entry.value;
}

function exists(entry: object | null): boolean {
  return entry !== null;
}

function follow<K, V>(first: Entry<K, V> | null, key: K, hash: number): Blocking<Entry<K, V> | null> {
  for (let entry = first; entry !== null; entry = entry.next) {
    if (entry.hash !== hash) continue;
    const equal = areEqual(entry.key, key);
    if (equal === true) return entry;
    if (equal !== false) return followLater(equal, entry, key);
  }
  return null;
}

function followLater<K, V>(
  equal: Blocking<boolean>,
  entry: Entry<K, V>,
  key: K,
): Blocking<Entry<K, V> | null> {
  return andThen(equal, (found) => (found ? entry : follow(entry.next, key, entry.hash)));
}

function holdsValue<V>(entries: readonly Entry<unknown, V>[], value: V, from: number): Blocking<boolean> {
  for (let at = from; at < entries.length; at++) {
    const equal = areEqual(entries[at].value, value);
    if (isBlocked(equal)) return holdsValueLater(equal, entries, value, at);
    if (equal) return true;
  }
  return false;
}

function holdsValueLater<V>(
  equal: Blocking<boolean>,
  entries: readonly Entry<unknown, V>[],
  value: V,
  at: number,
): Blocking<boolean> {
  return andThen(equal, (found) => (found ? true : holdsValue(entries, value, at + 1)));
}

declareFacts(Hashtable, {
  neverBlocks: ['size', 'isEmpty', 'clear', 'keys', 'elements'],
  synchronized: { except: ['size', 'isEmpty', 'rehash'] },
});
