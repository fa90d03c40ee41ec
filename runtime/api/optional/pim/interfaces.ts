import type { Enumeration } from '#api/java/util/Enumeration';
import type { RepeatRule } from './RepeatRule';

/** An entry of a list. A field holds values of one type. Changes are stored by `commit`. */
export interface PIMItem {
  getPIMList(): PIMList | null;
  commit(): void;
  isModified(): boolean;
  getFields(): Int32Array;
  countValues(field: number): number;
  getAttributes(field: number, index: number): number;
  removeValue(field: number, index: number): void;
  getBinary(field: number, index: number): Int8Array;
  addBinary(field: number, attributes: number, value: Int8Array, offset: number, length: number): void;
  setBinary(
    field: number,
    index: number,
    attributes: number,
    value: Int8Array,
    offset: number,
    length: number,
  ): void;
  getBoolean(field: number, index: number): boolean;
  addBoolean(field: number, attributes: number, value: boolean): void;
  setBoolean(field: number, index: number, attributes: number, value: boolean): void;
  getDate(field: number, index: number): number;
  addDate(field: number, attributes: number, value: number): void;
  setDate(field: number, index: number, attributes: number, value: number): void;
  getInt(field: number, index: number): number;
  addInt(field: number, attributes: number, value: number): void;
  setInt(field: number, index: number, attributes: number, value: number): void;
  getString(field: number, index: number): string;
  addString(field: number, attributes: number, value: string): void;
  setString(field: number, index: number, attributes: number, value: string): void;
  getStringArray(field: number, index: number): (string | null)[];
  addStringArray(field: number, attributes: number, value: (string | null)[]): void;
  setStringArray(field: number, index: number, attributes: number, value: (string | null)[]): void;
  addToCategory(category: string): void;
  removeFromCategory(category: string): void;
  getCategories(): string[];
  maxCategories(): number;
}

export const PIMItem = Object.freeze({
  BINARY: 0,
  BOOLEAN: 1,
  DATE: 2,
  INT: 3,
  STRING: 4,
  STRING_ARRAY: 5,
  ATTR_NONE: 0,
  EXTENDED_FIELD_MIN_VALUE: 16777216,
  EXTENDED_ATTRIBUTE_MIN_VALUE: 16777216,
});

export interface Contact extends PIMItem {
  /** -1 if no value of the field is preferred. */
  getPreferredIndex(field: number): number;
}

export const Contact = Object.freeze({
  ...PIMItem,
  ADDR: 100,
  BIRTHDAY: 101,
  CLASS: 102,
  EMAIL: 103,
  FORMATTED_ADDR: 104,
  FORMATTED_NAME: 105,
  NAME: 106,
  NICKNAME: 107,
  NOTE: 108,
  ORG: 109,
  PHOTO: 110,
  PHOTO_URL: 111,
  PUBLIC_KEY: 112,
  PUBLIC_KEY_STRING: 113,
  REVISION: 114,
  TEL: 115,
  TITLE: 116,
  UID: 117,
  URL: 118,
  ATTR_ASST: 1,
  ATTR_AUTO: 2,
  ATTR_FAX: 4,
  ATTR_HOME: 8,
  ATTR_MOBILE: 16,
  ATTR_OTHER: 32,
  ATTR_PAGER: 64,
  ATTR_PREFERRED: 128,
  ATTR_SMS: 256,
  ATTR_WORK: 512,
  ADDR_POBOX: 0,
  ADDR_EXTRA: 1,
  ADDR_STREET: 2,
  ADDR_LOCALITY: 3,
  ADDR_REGION: 4,
  ADDR_POSTALCODE: 5,
  ADDR_COUNTRY: 6,
  NAME_FAMILY: 0,
  NAME_GIVEN: 1,
  NAME_OTHER: 2,
  NAME_PREFIX: 3,
  NAME_SUFFIX: 4,
  CLASS_CONFIDENTIAL: 200,
  CLASS_PRIVATE: 201,
  CLASS_PUBLIC: 202,
});

export interface Event extends PIMItem {
  /** A copy, or null if the event happens once. */
  getRepeat(): RepeatRule | null;
  setRepeat(value: RepeatRule | null): void;
}

export const Event = Object.freeze({
  ...PIMItem,
  ALARM: 100,
  CLASS: 101,
  END: 102,
  LOCATION: 103,
  NOTE: 104,
  REVISION: 105,
  START: 106,
  SUMMARY: 107,
  UID: 108,
  CLASS_CONFIDENTIAL: 200,
  CLASS_PRIVATE: 201,
  CLASS_PUBLIC: 202,
});

export interface ToDo extends PIMItem {}

export const ToDo = Object.freeze({
  ...PIMItem,
  CLASS: 100,
  COMPLETED: 101,
  COMPLETION_DATE: 102,
  DUE: 103,
  NOTE: 104,
  PRIORITY: 105,
  REVISION: 106,
  SUMMARY: 107,
  UID: 108,
  CLASS_CONFIDENTIAL: 200,
  CLASS_PRIVATE: 201,
  CLASS_PUBLIC: 202,
});

export interface PIMList<Item extends PIMItem = PIMItem> {
  getName(): string;
  close(): void;
  /** All items, those with a string that contains a text, or those that match every value of another item. */
  items(matching?: Item | string): Enumeration<Item>;
  itemsByCategory(category: string | null): Enumeration<Item>;
  getCategories(): string[];
  isCategory(category: string): boolean;
  addCategory(category: string): void;
  deleteCategory(category: string, deleteUnassignedItems: boolean): void;
  renameCategory(currentCategory: string, newCategory: string): void;
  maxCategories(): number;
  isSupportedField(field: number): boolean;
  getSupportedFields(): Int32Array;
  isSupportedAttribute(field: number, attribute: number): boolean;
  getSupportedAttributes(field: number): Int32Array;
  isSupportedArrayElement(stringArrayField: number, arrayElement: number): boolean;
  getSupportedArrayElements(stringArrayField: number): Int32Array;
  getFieldDataType(field: number): number;
  getFieldLabel(field: number): string;
  getAttributeLabel(attribute: number): string;
  getArrayElementLabel(stringArrayField: number, arrayElement: number): string;
  /** -1 for no limit. */
  maxValues(field: number): number;
  stringArraySize(stringArrayField: number): number;
}

export const PIMList = Object.freeze({ UNCATEGORIZED: null });

export interface ContactList extends PIMList<Contact> {
  createContact(): Contact;
  importContact(contact: Contact): Contact;
  removeContact(contact: Contact): void;
}

export interface EventList extends PIMList<Event> {
  items(matching?: Event | string): Enumeration<Event>;
  /** The events that start, end or occur in a period, in the order in which they do. */
  items(
    searchType: number,
    startDate: number,
    endDate: number,
    initialEventOnly: boolean,
  ): Enumeration<Event>;
  createEvent(): Event;
  importEvent(item: Event): Event;
  removeEvent(item: Event): void;
  getSupportedRepeatRuleFields(frequency: number): Int32Array;
}

export const EventList = Object.freeze({ STARTING: 0, ENDING: 1, OCCURRING: 2 });

export interface ToDoList extends PIMList<ToDo> {
  items(matching?: ToDo | string): Enumeration<ToDo>;
  /** The entries whose date in a field lies in a period, in the order of those dates. */
  items(field: number, startDate: number, endDate: number): Enumeration<ToDo>;
  createToDo(): ToDo;
  importToDo(item: ToDo): ToDo;
  removeToDo(item: ToDo): void;
}
