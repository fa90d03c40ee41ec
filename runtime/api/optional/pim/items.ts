import { handedOut } from '#api/handed-out';
import { checkRange, notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { charge, weighWith } from '#kernel';
import type { Database } from './database';
import { FieldFullException, PIMException } from './exceptions';
import {
  ATTRIBUTE_LABELS,
  type FieldValue,
  type ItemData,
  type ItemKind,
  type Value,
  fieldOf,
} from './fields';
import { Contact, type Event, PIMItem, type PIMList, type ToDo } from './interfaces';
import { type RepeatRule, recurrenceOf, ruleOf } from './RepeatRule';

const { BINARY, BOOLEAN, DATE, INT, STRING, STRING_ARRAY } = PIMItem;
const MAX_VALUES = 1000;

/** What an item needs of the list that it belongs to. */
export interface Owner {
  readonly list: PIMList;
  readonly database: Database;
  /** Throws unless the list is open for writing. */
  checkWritable(): void;
}

export interface ItemState {
  readonly kind: ItemKind;
  owner: Owner | null;
  /** Null until it has been committed. */
  uid: string | null;
  data: ItemData;
  isModified: boolean;
}

export let stateOf: (item: PIMItem) => ItemState;

const sizeOf = (value: Value): number => 16 + String(value).length;

class Item implements PIMItem {
  readonly #state: ItemState;

  static {
    stateOf = (item) => {
      if (#state in notNull(item)) return (item as Item).#state;
      throw new IllegalArgumentException('The item did not come from this API');
    };
    weighWith(Item, (item) => item.#state.data.values.reduce((bytes, { value }) => bytes + sizeOf(value), 0));
  }

  constructor(state: ItemState) {
    this.#state = state;
  }

  getPIMList(): PIMList | null {
    return this.#state.owner?.list ?? null;
  }

  commit(): void {
    const state = this.#state;
    if (state.owner === null) throw new PIMException('The item belongs to no list');
    state.owner.checkWritable();
    const { database } = state.owner;
    if (state.uid !== null && !database.has(state.uid))
      throw new PIMException('The item has been removed', PIMException.UPDATE_ERROR);
    [state.uid, state.data] = database.store(state.uid, state.data);
    state.isModified = false;
  }

  isModified(): boolean {
    return this.#state.isModified;
  }

  getFields(): Int32Array {
    return Int32Array.from(new Set(this.#state.data.values.map(({ field }) => field)));
  }

  countValues(field: number): number {
    return this.#valuesOf(field).length;
  }

  getAttributes(field: number, index: number): number {
    return this.#at(field, index).attributes;
  }

  removeValue(field: number, index: number): void {
    const removed = this.#at(field, index);
    this.#checkChangeable(field);
    this.#change({ values: this.#state.data.values.filter((each) => each !== removed) });
  }

  getBinary(field: number, index: number): Int8Array {
    return Int8Array.from(this.#at(field, index, BINARY).value as string, (byte) => byte.charCodeAt(0));
  }

  addBinary(field: number, attributes: number, value: Int8Array, offset: number, length: number): void {
    this.#put(BINARY, field, null, attributes, bytesOf(value, offset | 0, length | 0));
  }

  setBinary(
    field: number,
    index: number,
    attributes: number,
    value: Int8Array,
    offset: number,
    length: number,
  ): void {
    this.#put(BINARY, field, index, attributes, bytesOf(value, offset | 0, length | 0));
  }

  getBoolean(field: number, index: number): boolean {
    return this.#at(field, index, BOOLEAN).value as boolean;
  }

  addBoolean(field: number, attributes: number, value: boolean): void {
    this.#put(BOOLEAN, field, null, attributes, Boolean(value));
  }

  setBoolean(field: number, index: number, attributes: number, value: boolean): void {
    this.#put(BOOLEAN, field, index, attributes, Boolean(value));
  }

  getDate(field: number, index: number): number {
    return this.#at(field, index, DATE).value as number;
  }

  addDate(field: number, attributes: number, value: number): void {
    this.#put(DATE, field, null, attributes, Math.trunc(value) || 0);
  }

  setDate(field: number, index: number, attributes: number, value: number): void {
    this.#put(DATE, field, index, attributes, Math.trunc(value) || 0);
  }

  getInt(field: number, index: number): number {
    return this.#at(field, index, INT).value as number;
  }

  addInt(field: number, attributes: number, value: number): void {
    this.#put(INT, field, null, attributes, value | 0);
  }

  setInt(field: number, index: number, attributes: number, value: number): void {
    this.#put(INT, field, index, attributes, value | 0);
  }

  getString(field: number, index: number): string {
    return this.#at(field, index, STRING).value as string;
  }

  addString(field: number, attributes: number, value: string): void {
    this.#put(STRING, field, null, attributes, notNull(value));
  }

  setString(field: number, index: number, attributes: number, value: string): void {
    this.#put(STRING, field, index, attributes, notNull(value));
  }

  getStringArray(field: number, index: number): (string | null)[] {
    return [...(this.#at(field, index, STRING_ARRAY).value as string[])];
  }

  addStringArray(field: number, attributes: number, value: (string | null)[]): void {
    this.#put(STRING_ARRAY, field, null, attributes, notNull(value));
  }

  setStringArray(field: number, index: number, attributes: number, value: (string | null)[]): void {
    this.#put(STRING_ARRAY, field, index, attributes, notNull(value));
  }

  addToCategory(category: string): void {
    const { owner, data } = this.#state;
    if (owner !== null && !owner.database.categories.includes(notNull(category)))
      throw new PIMException(`The list has no category ${category}`);
    this.#change({ categories: [...new Set([...data.categories, notNull(category)])] });
  }

  removeFromCategory(category: string): void {
    notNull(category);
    this.#change({ categories: this.#state.data.categories.filter((each) => each !== category) });
  }

  getCategories(): string[] {
    return [...this.#state.data.categories];
  }

  maxCategories(): number {
    return -1;
  }

  #valuesOf(field: number, type?: number): FieldValue[] {
    const { kind, data } = this.#state;
    fieldOf(kind, field, type);
    charge(data.values.length);
    return data.values.filter((each) => each.field === field);
  }

  #at(field: number, index: number, type?: number): FieldValue {
    const values = this.#valuesOf(field, type);
    checkRange(values, index | 0, 1);
    return values[index | 0];
  }

  #checkChangeable(field: number): void {
    const { kind, uid } = this.#state;
    if (uid !== null && (field === kind.uid || field === kind.revision))
      throw new IllegalArgumentException(`Field ${field} is read-only`);
  }

  /** Adds a value if `index` is null, and otherwise replaces one. */
  #put(type: number, field: number, index: number | null, given: number, content: Value): void {
    const { isMultiple, range, elements } = fieldOf(this.#state.kind, field, type);
    const value = elements?.map((_, at) => (content as readonly string[])[at] ?? null) ?? content;
    const isValid = elements
      ? (value as unknown[]).some((each) => each !== null)
      : !range || ((value as number) >= range[0] && (value as number) <= range[1]);
    if (!isValid) throw new IllegalArgumentException(`Field ${field} cannot have that value`);
    this.#checkChangeable(field);
    const replaced = index === null ? null : this.#at(field, index);
    if (replaced === null && this.countValues(field) >= (isMultiple ? MAX_VALUES : 1))
      throw new FieldFullException(`Field ${field} is full`, field);
    claimMemory(sizeOf(value));
    const attributes = isMultiple ? given & ((1 << ATTRIBUTE_LABELS.length) - 1) : 0;
    const added = { field, attributes, value };
    // Only one value of a field is preferred.
    const kept = (each: FieldValue): FieldValue =>
      each.field === field
        ? { ...each, attributes: each.attributes & ~(attributes & Contact.ATTR_PREFERRED) }
        : each;
    const values = this.#state.data.values.map((each) => (each === replaced ? added : kept(each)));
    this.#change({ values: replaced === null ? [...values, added] : values });
  }

  #change(changes: Partial<ItemData>): void {
    this.#state.data = { ...this.#state.data, ...changes };
    this.#state.isModified = true;
  }
}

class ContactItem extends Item implements Contact {
  static readonly interfaces = ['javax/microedition/pim/Contact'];

  getPreferredIndex(field: number): number {
    const attributes = Array.from({ length: this.countValues(field) }, (_, index) =>
      this.getAttributes(field, index),
    );
    return attributes.findIndex((each) => (each & Contact.ATTR_PREFERRED) !== 0);
  }
}

class EventItem extends Item implements Event {
  static readonly interfaces = ['javax/microedition/pim/Event'];

  getRepeat(): RepeatRule | null {
    const { repeat } = stateOf(this).data;
    return repeat === undefined ? null : ruleOf(repeat);
  }

  setRepeat(value: RepeatRule | null): void {
    const state = stateOf(this);
    state.data = { ...state.data, repeat: value === null ? undefined : recurrenceOf(value) };
    state.isModified = true;
  }
}

class ToDoItem extends Item implements ToDo {
  static readonly interfaces = ['javax/microedition/pim/ToDo'];
}

/** An item without a UID has not been committed, and so counts as modified if it holds anything. */
export function itemOf(kind: ItemKind, owner: Owner | null, uid: string | null, data: ItemData): PIMItem {
  const Type = { Contact: ContactItem, Event: EventItem, ToDo: ToDoItem }[kind.name];
  return new Type({ kind, owner, uid, data, isModified: uid === null && data.values.length > 0 });
}

function bytesOf(data: Int8Array, offset: number, length: number): string {
  if (offset < 0 || length <= 0 || offset >= notNull(data).length)
    throw new IllegalArgumentException('There are no bytes');
  return Array.from(data.subarray(offset, offset + length), (byte) => String.fromCharCode(byte & 255)).join(
    '',
  );
}

handedOut(Item, ContactItem, EventItem, ToDoItem);
