import { handedOut } from '#api/handed-out';
import { IllegalStateException } from '#api/java/lang/exceptions';
import { type Blocking, type Coroutine, andThen, charge, pending, sequence } from '#kernel';
import type { SavedStore } from '#saves/saved-store';
import { InvalidRecordIDException } from './exceptions';
import type { RecordComparator } from './RecordComparator';
import type { RecordEnumeration } from './RecordEnumeration';
import type { RecordFilter } from './RecordFilter';

export type Observer = (id: number) => Coroutine<void>;

/** One opening of a store, as an enumeration sees it. */
export interface OpenStore {
  readonly saved: SavedStore;
  /** The enumerations that are kept updated. */
  readonly observers: Set<Observer>;
  /** Opens less closes. It stays at 0 once it gets there. */
  count: number;
  read(id: number): Int8Array | null;
}

const BEFORE_ANY = -1;

/** Without a comparator the newest record comes first, as on Sun's implementation, which handsets shipped. */
export class RecordCursor implements RecordEnumeration {
  static readonly interfaces = ['javax/microedition/rms/RecordEnumeration'];
  readonly #opening: OpenStore;
  readonly #filter: RecordFilter | null;
  readonly #comparator: RecordComparator | null;
  readonly #observer: Observer = (id) => this.#update(id);
  #ids: number[] | null = [];
  /** The index of the record that was given last. */
  #index = BEFORE_ANY;

  constructor(opening: OpenStore, filter: RecordFilter | null, comparator: RecordComparator | null) {
    this.#opening = opening;
    this.#filter = filter;
    this.#comparator = comparator;
  }

  numRecords(): number {
    return this.#liveIds().length;
  }

  hasNextElement(): boolean {
    return this.#index + 1 < this.#liveIds().length && this.#opening.count > 0;
  }

  hasPreviousElement(): boolean {
    return this.#liveIds().length > 0 && this.#index !== 0 && this.#opening.count > 0;
  }

  nextRecord(): Int8Array | null {
    return this.#opening.read(this.nextRecordId());
  }

  previousRecord(): Int8Array | null {
    return this.#opening.read(this.previousRecordId());
  }

  nextRecordId(): number {
    return this.#moveTo(this.#index + 1);
  }

  previousRecordId(): number {
    return this.#moveTo((this.#index === BEFORE_ANY ? this.#liveIds().length : this.#index) - 1);
  }

  reset(): void {
    this.#liveIds();
    this.#index = BEFORE_ANY;
  }

  rebuild(): void {
    this.#liveIds();
    return sequence(this.#build()) as void;
  }

  keepUpdated(keepUpdated: boolean): void {
    this.#liveIds();
    this.#opening.observers[keepUpdated ? 'add' : 'delete'](this.#observer);
    if (keepUpdated) return this.rebuild();
  }

  isKeptUpdated(): boolean {
    this.#liveIds();
    return this.#opening.observers.has(this.#observer);
  }

  destroy(): void {
    this.keepUpdated(false);
    this.#ids = null;
  }

  #liveIds(): number[] {
    if (this.#ids === null) throw new IllegalStateException('The enumeration has been destroyed');
    return this.#ids;
  }

  #moveTo(index: number): number {
    const id = this.#liveIds()[index];
    if (id === undefined) throw new InvalidRecordIDException('The enumeration has no more records');
    charge(20);
    this.#index = index;
    return id;
  }

  #copy(id: number): Int8Array {
    const data = new Int8Array(this.#opening.saved.records.get(id) ?? []);
    charge(50 + (data.length >> 3));
    return data;
  }

  #matches(id: number): Blocking<boolean> {
    return this.#opening.saved.records.has(id) && (this.#filter?.matches(this.#copy(id)) ?? true);
  }

  /** Whether one record comes before another. Equivalent ones keep the order in which they were added. */
  #precedes(id: number, other: number): Blocking<boolean> {
    if (this.#comparator === null) return id > other;
    return andThen(
      this.#comparator.compare(this.#copy(id), this.#copy(other)),
      (order) => (order || id - other) < 0,
    );
  }

  *#placeOf(id: number, ids: readonly number[]): Coroutine<number> {
    let low = 0;
    for (let high = ids.length; low < high;) {
      const middle = (low + high) >> 1;
      if (yield* pending(this.#precedes(id, ids[middle]))) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  *#build(): Coroutine<void> {
    const ids: number[] = [];
    for (const id of this.#opening.saved.ids()) {
      charge(10);
      if (!(yield* pending(this.#matches(id)))) continue;
      if (this.#comparator === null) ids.push(id);
      else ids.splice(yield* this.#placeOf(id, ids), 0, id);
    }
    if (this.#ids !== null) this.#ids = this.#comparator === null ? ids.reverse() : ids;
    this.#index = BEFORE_ANY;
  }

  /** Follows a change to one record, without losing the place. */
  *#update(id: number): Coroutine<void> {
    const wanted = yield* pending(this.#matches(id));
    const ids = this.#ids ?? [];
    const old = ids.indexOf(id);
    const wasCurrent = old >= 0 && old === this.#index;
    if (old >= 0) ids.splice(old, 1);
    if (old >= 0 && old <= this.#index) this.#index--;
    if (!wanted) return;
    const place = yield* this.#placeOf(id, ids);
    ids.splice(place, 0, id);
    if (place <= this.#index || (wasCurrent && place === old)) this.#index++;
  }
}

handedOut(RecordCursor);
