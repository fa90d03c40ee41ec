import { valuesOf } from '#api/surroundings';
import type { Phone } from '#kernel';
import { StoredRecords, isTextList } from '../stored-records';
import { PIMException } from './exceptions';
import { CONTACTS, EVENTS, type ItemData, type ItemKind, type Value, isItemData } from './fields';
import { Contact, Event, ToDo } from './interfaces';

interface ListRecord {
  readonly categories: readonly string[];
  readonly lastId: number;
}

type Entry = readonly [field: number, value: Value | undefined, attributes?: number];

const timeOf = (date: string | undefined): number | undefined =>
  date === undefined ? date : Date.parse(date);

/** Takes what steps have added to a list since it was last read. */
function takeAdditions(phone: Phone, kind: ItemKind): Entry[][] {
  if (kind === CONTACTS) {
    return valuesOf(phone, 'contact')
      .splice(0)
      .map(({ name, tel, email }) => {
        const words = name.trim().split(/\s+/);
        const family = words.length > 1 ? words.pop()! : null;
        return [
          [Contact.NAME, [family, words.join(' '), null, null, null]],
          [Contact.FORMATTED_NAME, name],
          [Contact.TEL, tel, Contact.ATTR_MOBILE],
          [Contact.EMAIL, email],
        ];
      });
  }
  if (kind === EVENTS) {
    return valuesOf(phone, 'event')
      .splice(0)
      .map(({ summary, start, end = start, location }) => [
        [Event.SUMMARY, summary],
        [Event.START, timeOf(start)],
        [Event.END, timeOf(end)],
        [Event.LOCATION, location],
      ]);
  }
  return valuesOf(phone, 'todo')
    .splice(0)
    .map(({ summary, due, completed }) => [
      [ToDo.SUMMARY, summary],
      [ToDo.DUE, timeOf(due)],
      [ToDo.COMPLETED, completed],
    ]);
}

/** The handset's items of one kind, by their UIDs. They outlast the midlet, and all suites share them. */
export class Database {
  readonly #items: StoredRecords<ItemData>;
  readonly #lists: StoredRecords<ListRecord>;

  constructor(
    private readonly phone: Phone,
    readonly kind: ItemKind,
  ) {
    const isList = ({ categories, lastId }: ListRecord): boolean => isTextList(categories) && lastId >= 0;
    this.#items = new StoredRecords(
      phone,
      ['pim', kind.name],
      (item) => isItemData(kind, item),
      PIMException,
    );
    this.#lists = new StoredRecords(phone, ['pim', 'lists'], isList, PIMException);
  }

  get items(): [uid: string, data: ItemData][] {
    for (const entries of takeAdditions(this.phone, this.kind)) {
      const values = entries.flatMap(([field, value, attributes = 0]) =>
        value === undefined ? [] : [{ field, attributes, value }],
      );
      this.store(null, { values, categories: [] });
    }
    return this.#items.entries;
  }

  get categories(): readonly string[] {
    return this.#list.categories;
  }

  set categories(categories: readonly string[]) {
    this.#lists.set(this.kind.name, { ...this.#list, categories: [...new Set(categories)] });
  }

  has(uid: string | null): boolean {
    return uid !== null && this.#items.get(uid) !== undefined;
  }

  /** Gives the item a UID if it has none, and a revision date. Returns them with what is now stored. */
  store(given: string | null, data: ItemData): [uid: string, data: ItemData] {
    const { uid: uidField, revision, name } = this.kind;
    if (given === null) this.#lists.set(name, { ...this.#list, lastId: this.#list.lastId + 1 });
    const uid = given ?? String(this.#list.lastId);
    const values = [
      ...data.values.filter(({ field }) => field !== uidField && field !== revision),
      { field: revision, attributes: 0, value: this.phone.date },
      { field: uidField, attributes: 0, value: uid },
    ];
    const stored = {
      ...data,
      values,
      categories: data.categories.filter((each) => this.categories.includes(each)),
    };
    this.#items.set(uid, stored);
    return [uid, stored];
  }

  delete(uid: string): void {
    this.#items.delete(uid);
  }

  get #list(): ListRecord {
    return this.#lists.get(this.kind.name) ?? { categories: [], lastId: 0 };
  }
}
