import { handedOut } from '#api/handed-out';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException, SecurityException } from '#api/java/lang/exceptions';
import { type Enumeration, enumerationOf } from '#api/java/util/Enumeration';
import { READ, WRITE } from '#api/javax/microedition/io/modes';
import type { Database } from './database';
import { PIMException } from './exceptions';
import { ATTRIBUTE_LABELS, type Field, type FieldValue, type ItemData, type Value, fieldOf } from './fields';
import { PIMItem, type PIMList } from './interfaces';
import { type Owner, itemOf, stateOf } from './items';

const MAX_CATEGORIES = 1000;

/** What the lists of each kind build their own methods on. */
export interface ListAccess<Item> {
  /** The items for which `rankOf` gives a number, in its order. */
  select(rankOf: (data: ItemData) => number | undefined): Enumeration<Item>;
  /** A new item, which is a copy if one is given. */
  create(source?: Item): Item;
  remove(item: Item): void;
}

export let accessOf: <Item extends PIMItem>(list: List<Item>) => ListAccess<Item>;

/** A string matches one that contains it, in any case. */
function valueMatches(wanted: Value | null, value: Value | null): boolean {
  if (typeof wanted === 'string')
    return typeof value === 'string' && value.toLowerCase().includes(wanted.toLowerCase());
  if (Array.isArray(wanted)) return wanted.every((each, at) => valueMatches(each, (value as string[])[at]));
  return wanted === null || wanted === value;
}

export class List<Item extends PIMItem> implements PIMList<Item> {
  readonly #database: Database;
  readonly #owner: Owner;
  #mode: number | null;

  static {
    accessOf = (list) => ({
      select: (rankOf) => list.#select(rankOf),
      create: (...source) => list.#create(...source),
      remove: (item) => list.#remove(item),
    });
  }

  constructor(database: Database, mode: number) {
    this.#database = database;
    this.#mode = mode;
    this.#owner = { list: this, database, checkWritable: () => void this.#open(WRITE) };
  }

  getName(): string {
    return this.#database.kind.listName;
  }

  close(): void {
    this.#open();
    this.#mode = null;
  }

  items(matching?: Item | string): Enumeration<Item> {
    if (matching === undefined) return this.#select(() => 0);
    if (typeof matching === 'string') {
      const holdsText = ({ field, value }: FieldValue): boolean =>
        this.getFieldDataType(field) >= PIMItem.STRING &&
        [value].flat().some((each) => valueMatches(matching, each));
      return this.#select(({ values }) => (values.some(holdsText) ? 0 : undefined));
    }
    const { owner, data } = stateOf(matching);
    if (owner?.database !== this.#database)
      throw new IllegalArgumentException('The item is not from this list');
    const isIn = (values: readonly FieldValue[], wanted: FieldValue): boolean =>
      values.some(
        ({ field, attributes, value }) =>
          field === wanted.field &&
          (wanted.attributes & ~attributes) === 0 &&
          valueMatches(wanted.value, value),
      );
    return this.#select(({ values }) =>
      data.values.every((wanted) => isIn(values, wanted)) ? 0 : undefined,
    );
  }

  itemsByCategory(category: string | null): Enumeration<Item> {
    return this.#select(({ categories }) =>
      (category === null ? categories.length === 0 : categories.includes(category)) ? 0 : undefined,
    );
  }

  getCategories(): string[] {
    return [...this.#open().categories];
  }

  isCategory(category: string): boolean {
    return this.#open().categories.includes(notNull(category));
  }

  addCategory(category: string): void {
    const database = this.#open(WRITE);
    if (database.categories.includes(notNull(category))) return;
    if (database.categories.length >= MAX_CATEGORIES)
      throw new PIMException(
        `A list has at most ${MAX_CATEGORIES} categories`,
        PIMException.MAX_CATEGORIES_EXCEEDED,
      );
    database.categories = [...database.categories, category];
  }

  deleteCategory(category: string, deleteUnassignedItems: boolean): void {
    this.#replaceCategory(notNull(category), [], deleteUnassignedItems);
  }

  renameCategory(currentCategory: string, newCategory: string): void {
    notNull(newCategory);
    if (!this.isCategory(currentCategory)) throw new PIMException(`No category ${currentCategory}`);
    this.#replaceCategory(currentCategory, [newCategory], false);
  }

  maxCategories(): number {
    return MAX_CATEGORIES;
  }

  isSupportedField(field: number): boolean {
    return this.#database.kind.fields.has(field);
  }

  getSupportedFields(): Int32Array {
    return Int32Array.from(this.#database.kind.fields.keys());
  }

  isSupportedAttribute(field: number, attribute: number): boolean {
    return (
      this.isSupportedField(field) &&
      (attribute === PIMItem.ATTR_NONE || this.getSupportedAttributes(field).includes(attribute))
    );
  }

  getSupportedAttributes(field: number): Int32Array {
    return Int32Array.from(this.#field(field).isMultiple ? ATTRIBUTE_LABELS : [], (_, bit) => 1 << bit);
  }

  isSupportedArrayElement(stringArrayField: number, arrayElement: number): boolean {
    return this.#database.kind.fields.get(stringArrayField)?.elements?.[arrayElement] !== undefined;
  }

  getSupportedArrayElements(stringArrayField: number): Int32Array {
    return Int32Array.from(this.#elements(stringArrayField).keys());
  }

  getFieldDataType(field: number): number {
    return this.#field(field).type;
  }

  getFieldLabel(field: number): string {
    return this.#field(field).label;
  }

  getAttributeLabel(attribute: number): string {
    const labels = this.#database.kind.name === 'Contact' ? ATTRIBUTE_LABELS : [];
    return labelled(
      attribute === PIMItem.ATTR_NONE ? 'None' : labels.find((_, bit) => attribute === 1 << bit),
    );
  }

  getArrayElementLabel(stringArrayField: number, arrayElement: number): string {
    return labelled(this.#elements(stringArrayField)[arrayElement]);
  }

  maxValues(field: number): number {
    return this.#field(field).isMultiple ? -1 : 1;
  }

  stringArraySize(stringArrayField: number): number {
    return this.#elements(stringArrayField).length;
  }

  #field(field: number): Field {
    return fieldOf(this.#database.kind, field);
  }

  #elements(field: number): readonly string[] {
    return fieldOf(this.#database.kind, field, PIMItem.STRING_ARRAY).elements!;
  }

  #open(access = 0): Database {
    if (this.#mode === null) throw new PIMException('The list is closed', PIMException.LIST_CLOSED);
    if ((this.#mode & access) !== access) throw new SecurityException("The list's mode does not allow that");
    return this.#database;
  }

  #select(rankOf: (data: ItemData) => number | undefined): Enumeration<Item> {
    const { items, kind } = this.#open(READ);
    const found = items
      .map(([uid, data]) => ({ uid, data, rank: rankOf(data) }))
      .filter(({ rank }) => rank !== undefined);
    return enumerationOf(
      found
        .sort((a, b) => a.rank! - b.rank!)
        .map(({ uid, data }) => itemOf(kind, this.#owner, uid, data) as Item),
    );
  }

  #create(...source: [Item?]): Item {
    const { kind } = this.#database;
    const original = source.length === 0 ? null : stateOf(source[0]!);
    if (original !== null && original.kind !== kind)
      throw new IllegalArgumentException(`The item is no ${kind.name}`);
    return itemOf(kind, this.#owner, null, original?.data ?? { values: [], categories: [] }) as Item;
  }

  #remove(item: Item): void {
    const state = stateOf(item);
    const database = this.#open(WRITE);
    if (state.owner?.database !== database || !database.has(state.uid))
      throw new PIMException('The item is not in the list');
    database.delete(state.uid!);
    state.owner = null;
  }

  #replaceCategory(old: string, replacement: string[], deletesUnassigned: boolean): void {
    const database = this.#open(WRITE);
    const replaced = (categories: readonly string[]): string[] => [
      ...new Set(categories.flatMap((each) => (each === old ? replacement : each))),
    ];
    const members = database.items.filter(([, { categories }]) => categories.includes(old));
    database.categories = replaced(database.categories);
    for (const [uid, data] of members) {
      const categories = replaced(data.categories);
      if (deletesUnassigned && categories.length === 0) database.delete(uid);
      else database.store(uid, { ...data, categories });
    }
  }
}

function labelled(label: string | undefined): string {
  if (label === undefined) throw new IllegalArgumentException('There is no such attribute or element');
  return label;
}

handedOut(List);
