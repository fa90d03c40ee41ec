import { IOException } from '#api/java/io/exceptions';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { type Enumeration, enumerationOf } from '#api/java/util/Enumeration';
import { type Phone, currentPhone } from '#kernel';
import { StoredRecords, isTextList } from '../stored-records';
import { checkLatitude, checkLongitude } from './Coordinates';
import { LandmarkException } from './exceptions';
import type { Landmark } from './Landmark';
import { type LandmarkRecord, checkName, isLandmarkRecord, landmarkOf, recordOf } from './landmark-records';
import { requireLocationPermission } from './receiver';

/** The name under which the default store is kept. */
const DEFAULT = '';

interface StoreRecord {
  readonly categories: readonly string[];
  readonly lastId: number;
}

class LandmarkStores {
  readonly catalogue: StoredRecords<StoreRecord>;
  readonly open = new Map<string, LandmarkStore>();

  constructor(phone: Phone) {
    const isSound = ({ categories, lastId }: StoreRecord): boolean => isTextList(categories) && lastId >= 0;
    this.catalogue = new StoredRecords(phone, ['landmark-stores'], isSound, IOException);
  }
}

function stores(action: 'read' | 'write' | 'category' | 'management'): LandmarkStores {
  requireLocationPermission(`LandmarkStore.${action}`);
  return currentPhone().service(LandmarkStores);
}

/** Landmarks that outlast the midlet, and that all suites share. */
export class LandmarkStore {
  readonly #name: string;
  readonly #records: StoredRecords<LandmarkRecord>;
  /** The ids of the landmarks that belong to this store. */
  readonly #ids = new WeakMap<Landmark, string>();

  private constructor(name: string) {
    this.#name = name;
    this.#records = new StoredRecords(
      currentPhone(),
      ['landmarks', keyOf(name)],
      isLandmarkRecord,
      IOException,
    );
  }

  /** A name of null gives the default store. The result is null if there is no store of the name. */
  static getInstance(storeName: string | null): LandmarkStore | null {
    return LandmarkStore.#find(stores('read'), storeName);
  }

  static createLandmarkStore(storeName: string): void {
    const { catalogue } = stores('management');
    if (checkName(notNull(storeName)) === DEFAULT || catalogue.get(keyOf(storeName)))
      throw new IllegalArgumentException(`The store "${storeName}" exists`);
    catalogue.set(keyOf(storeName), { categories: [], lastId: 0 });
  }

  static deleteLandmarkStore(storeName: string): void {
    const all = stores('management');
    const store = LandmarkStore.#find(all, notNull(storeName));
    if (store === null) return;
    for (const [id] of store.#records.entries) store.#records.delete(id);
    all.catalogue.delete(keyOf(storeName));
  }

  /** Null if there is none but the default. */
  static listLandmarkStores(): string[] | null {
    const names = stores('read')
      .catalogue.entries.map(([key]) => key.slice(keyOf(DEFAULT).length))
      .filter((name) => name !== DEFAULT);
    return names.length > 0 ? names : null;
  }

  static #find({ catalogue, open }: LandmarkStores, name: string | null): LandmarkStore | null {
    if (name !== null && (name === DEFAULT || !catalogue.get(keyOf(name)))) return null;
    const own = name ?? DEFAULT;
    if (!open.has(own)) open.set(own, new LandmarkStore(own));
    return open.get(own)!;
  }

  /** A landmark of this store joins one more category. Any other is copied in, and from then on belongs here. */
  addLandmark(landmark: Landmark, category: string | null): void {
    stores('write');
    const record = recordOf(notNull(landmark), category === null ? [] : [category]);
    if (category !== null && !this.#own.categories.includes(category))
      throw new IllegalArgumentException(`No category ${category}`);
    const id = this.#ids.get(landmark) ?? String(this.#change({ lastId: this.#own.lastId + 1 }).lastId);
    const stored = this.#records.get(id) ?? record;
    this.#records.set(id, {
      ...stored,
      categories: [...new Set([...stored.categories, ...record.categories])],
    });
    this.#ids.set(landmark, id);
  }

  /** A category or a name of null matches all. The result is null if nothing matches. */
  getLandmarks(): Enumeration<Landmark> | null;
  getLandmarks(category: string | null, name: string | null): Enumeration<Landmark> | null;
  getLandmarks(
    category: string | null,
    minLatitude: number,
    maxLatitude: number,
    minLongitude: number,
    maxLongitude: number,
  ): Enumeration<Landmark> | null;
  getLandmarks(
    category: string | null = null,
    nameOrSouth: string | number | null = null,
    ...bounds: number[]
  ): Enumeration<Landmark> | null {
    const matches =
      typeof nameOrSouth === 'number'
        ? areaFilter(nameOrSouth, bounds)
        : ({ name }: LandmarkRecord) => (nameOrSouth ?? name) === name;
    const found = this.#records.entries
      .filter(([, record]) => (category === null || record.categories.includes(category)) && matches(record))
      .map(([id, record]) => {
        const landmark = landmarkOf(record);
        this.#ids.set(landmark, id);
        return landmark;
      });
    return found.length > 0 ? enumerationOf(found) : null;
  }

  updateLandmark(landmark: Landmark): void {
    stores('write');
    const id = this.#idOf(landmark);
    const stored = this.#records.get(id);
    if (stored === undefined) throw new LandmarkException('The landmark has been deleted');
    this.#records.set(id, recordOf(landmark, stored.categories));
  }

  deleteLandmark(landmark: Landmark): void {
    stores('write');
    this.#records.delete(this.#idOf(landmark));
  }

  removeLandmarkFromCategory(lm: Landmark, category: string): void {
    stores('write');
    this.#leaveCategory(this.#ids.get(notNull(lm)) ?? '', notNull(category));
  }

  getCategories(): Enumeration<string> {
    return enumerationOf(this.#own.categories);
  }

  addCategory(categoryName: string): void {
    stores('category');
    const { categories } = this.#own;
    if (categories.includes(notNull(categoryName)))
      throw new IllegalArgumentException(`The category ${categoryName} exists`);
    this.#change({ categories: [...categories, categoryName] });
  }

  /** Its landmarks stay. */
  deleteCategory(categoryName: string): void {
    stores('category');
    notNull(categoryName);
    for (const [id] of this.#records.entries) this.#leaveCategory(id, categoryName);
    this.#change({ categories: this.#own.categories.filter((each) => each !== categoryName) });
  }

  get #own(): StoreRecord {
    const own = currentPhone().service(LandmarkStores).catalogue.get(keyOf(this.#name));
    if (own === undefined && this.#name !== DEFAULT) throw new IOException('The store has been deleted');
    return own ?? { categories: [], lastId: 0 };
  }

  #change(changes: Partial<StoreRecord>): StoreRecord {
    currentPhone()
      .service(LandmarkStores)
      .catalogue.set(keyOf(this.#name), { ...this.#own, ...changes });
    return this.#own;
  }

  #idOf(landmark: Landmark): string {
    const id = this.#ids.get(notNull(landmark));
    if (id === undefined) throw new LandmarkException('The landmark does not belong to this store');
    return id;
  }

  #leaveCategory(id: string, category: string): void {
    const record = this.#records.get(id);
    if (record?.categories.includes(category))
      this.#records.set(id, { ...record, categories: record.categories.filter((each) => each !== category) });
  }
}

function keyOf(storeName: string): string {
  return `store ${storeName}`;
}

/** An area whose western edge lies east of its eastern one crosses the date line. */
function areaFilter(south: number, [north, west, east]: number[]): (record: LandmarkRecord) => boolean {
  if (checkLatitude(south) > checkLatitude(north))
    throw new IllegalArgumentException('The latitudes are the wrong way round');
  const wraps = checkLongitude(west) > checkLongitude(east);
  return ({ place }) => {
    const [latitude, longitude] = [place?.[0] ?? NaN, place?.[1] ?? NaN];
    return (
      latitude >= south &&
      latitude <= north &&
      (wraps ? longitude >= west || longitude <= east : longitude >= west && longitude <= east)
    );
  };
}
