// The fields of the three kinds of item, and an item as plain data.
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { isTextList } from '../stored-records';
import { Contact, Event, PIMItem, ToDo } from './interfaces';
import type { Recurrence } from './recurrence';

const { BINARY, BOOLEAN, DATE, INT, STRING, STRING_ARRAY } = PIMItem;

export interface Field {
  readonly type: number;
  readonly label: string;
  /** Its name in a vCard or a vCalendar. */
  readonly property: string;
  /** Set if it holds any number of values, each with attributes. */
  readonly isMultiple?: boolean;
  /** The labels of a string array's elements. */
  readonly elements?: readonly string[];
  /** The values that an int may have. */
  readonly range?: readonly [number, number];
}

export interface ItemKind {
  /** The name of its Java interface. */
  readonly name: 'Contact' | 'Event' | 'ToDo';
  readonly listName: string;
  /** Its name between BEGIN and END in a vCard or a vCalendar. */
  readonly component: string;
  readonly fields: ReadonlyMap<number, Field>;
  readonly uid: number;
  readonly revision: number;
}

/** Binary data is held as a string of bytes. */
export type Value = string | number | boolean | readonly (string | null)[];

export interface FieldValue {
  readonly field: number;
  readonly attributes: number;
  readonly value: Value;
}

export interface ItemData {
  readonly values: readonly FieldValue[];
  readonly categories: readonly string[];
  readonly repeat?: Recurrence;
}

/** The labels of a contact's attributes, by their bits. */
export const ATTRIBUTE_LABELS = [
  'Assistant',
  'Car',
  'Fax',
  'Home',
  'Mobile',
  'Other',
  'Pager',
  'Preferred',
  'SMS',
  'Work',
];

const one = (type: number, label: string, property: string, more: Partial<Field> = {}): Field => ({
  type,
  label,
  property,
  ...more,
});
const many = (label: string, property: string): Field => one(STRING, label, property, { isMultiple: true });

const CLASS = one(INT, 'Class', 'CLASS', { range: [Contact.CLASS_CONFIDENTIAL, Contact.CLASS_PUBLIC] });
const UID = one(STRING, 'UID', 'UID');
const SUMMARY = one(STRING, 'Summary', 'SUMMARY');
const DESCRIPTION = one(STRING, 'Note', 'DESCRIPTION');
const LAST_MODIFIED = one(DATE, 'Revision', 'LAST-MODIFIED');

export const CONTACTS: ItemKind = {
  name: 'Contact',
  listName: 'Contacts',
  component: 'VCARD',
  uid: Contact.UID,
  revision: Contact.REVISION,
  fields: new Map([
    [
      Contact.NAME,
      one(STRING_ARRAY, 'Name', 'N', {
        elements: ['Family name', 'Given name', 'Other names', 'Prefix', 'Suffix'],
      }),
    ],
    [Contact.FORMATTED_NAME, one(STRING, 'Full name', 'FN')],
    [Contact.NICKNAME, one(STRING, 'Nickname', 'NICKNAME')],
    [Contact.TEL, many('Phone', 'TEL')],
    [Contact.EMAIL, many('Email', 'EMAIL')],
    [
      Contact.ADDR,
      one(STRING_ARRAY, 'Address', 'ADR', {
        isMultiple: true,
        elements: ['PO box', 'Extra', 'Street', 'Town', 'Region', 'Postal code', 'Country'],
      }),
    ],
    [Contact.FORMATTED_ADDR, many('Full address', 'LABEL')],
    [Contact.ORG, one(STRING, 'Organisation', 'ORG')],
    [Contact.TITLE, one(STRING, 'Title', 'TITLE')],
    [Contact.URL, many('URL', 'URL')],
    [Contact.BIRTHDAY, one(DATE, 'Birthday', 'BDAY')],
    [Contact.NOTE, one(STRING, 'Note', 'NOTE')],
    [Contact.PHOTO, one(BINARY, 'Photo', 'PHOTO')],
    [Contact.PHOTO_URL, one(STRING, 'Photo URL', 'PHOTO')],
    [Contact.PUBLIC_KEY, one(BINARY, 'Public key', 'KEY')],
    [Contact.PUBLIC_KEY_STRING, one(STRING, 'Public key text', 'KEY')],
    [Contact.CLASS, CLASS],
    [Contact.REVISION, one(DATE, 'Revision', 'REV')],
    [Contact.UID, UID],
  ]),
};

export const EVENTS: ItemKind = {
  name: 'Event',
  listName: 'Calendar',
  component: 'VEVENT',
  uid: Event.UID,
  revision: Event.REVISION,
  fields: new Map([
    [Event.SUMMARY, SUMMARY],
    [Event.START, one(DATE, 'Start', 'DTSTART')],
    [Event.END, one(DATE, 'End', 'DTEND')],
    [Event.LOCATION, one(STRING, 'Location', 'LOCATION')],
    [Event.ALARM, one(INT, 'Alarm', 'DALARM')],
    [Event.NOTE, DESCRIPTION],
    [Event.CLASS, CLASS],
    [Event.REVISION, LAST_MODIFIED],
    [Event.UID, UID],
  ]),
};

export const TODOS: ItemKind = {
  name: 'ToDo',
  listName: 'To-do',
  component: 'VTODO',
  uid: ToDo.UID,
  revision: ToDo.REVISION,
  fields: new Map([
    [ToDo.SUMMARY, SUMMARY],
    [ToDo.DUE, one(DATE, 'Due', 'DUE')],
    [ToDo.PRIORITY, one(INT, 'Priority', 'PRIORITY', { range: [0, 9] })],
    [ToDo.COMPLETED, one(BOOLEAN, 'Completed', 'STATUS')],
    [ToDo.COMPLETION_DATE, one(DATE, 'Completion date', 'COMPLETED')],
    [ToDo.NOTE, DESCRIPTION],
    [ToDo.CLASS, CLASS],
    [ToDo.REVISION, LAST_MODIFIED],
    [ToDo.UID, UID],
  ]),
};

/** With `type`, the field must be of that type. */
export function fieldOf(kind: ItemKind, id: number, type?: number): Field {
  const field = kind.fields.get(id);
  if (field === undefined || (type ?? field.type) !== field.type)
    throw new IllegalArgumentException(`A ${kind.name} has no such field as ${id}`);
  return field;
}

export function firstValue<T extends Value>({ values }: ItemData, field: number): T | undefined {
  return values.find((each) => each.field === field)?.value as T | undefined;
}

export function isItemData(kind: ItemKind, { values, categories, repeat }: ItemData): boolean {
  const fits = ({ field, value }: FieldValue): boolean =>
    [
      typeof value === 'string',
      typeof value === 'boolean',
      Number.isFinite(value),
      Number.isFinite(value),
      typeof value === 'string',
      isTextList(value),
    ][fieldOf(kind, field).type];
  return (
    values.every(fits) &&
    isTextList(categories) &&
    (repeat === undefined || [...Object.values(repeat.fields), ...repeat.exceptions].every(Number.isFinite))
  );
}
