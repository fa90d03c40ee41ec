// Items as vCard 2.1, vCard 3.0 and vCalendar 1.0.
import { PIMException } from '../exceptions';
import {
  CONTACTS,
  EVENTS,
  type Field,
  type FieldValue,
  type ItemData,
  type ItemKind,
  TODOS,
  type Value,
  firstValue,
} from '../fields';
import { Contact, Event, PIMItem } from '../interfaces';
import { type Property, readDate, splitValue, writeDate, writeProperty } from './properties';
import { readRule, writeRule } from './rules';

/** The TYPE of each attribute, by its bit. */
const TYPES = ['X-ASST', 'CAR', 'FAX', 'HOME', 'CELL', 'X-OTHER', 'PAGER', 'PREF', 'MSG', 'WORK'];
const CLASSES = ['CONFIDENTIAL', 'PRIVATE', 'PUBLIC'];
const BASE64_LINE = /.{1,72}/g;

const isBinary = ({ parameters }: Property): boolean =>
  parameters.includes('BASE64') || parameters.includes('B');

function readBase64(text: string): string {
  try {
    return atob(text);
  } catch {
    throw new PIMException('The entry has damaged base64');
  }
}

/** `start` is that of the event, before which an alarm counts its seconds. */
function readValue(
  { type, property, elements, range }: Field,
  { value }: Property,
  start: number,
): Value | undefined {
  const number = (result: number): number | undefined =>
    Number.isFinite(result) && result >= (range?.[0] ?? result) && result <= (range?.[1] ?? result)
      ? result
      : undefined;
  if (property === 'DALARM') return number(Math.trunc((start - readDate(value)) / 1000));
  if (property === 'CLASS')
    return number(Contact.CLASS_CONFIDENTIAL + CLASSES.indexOf(value.trim().toUpperCase()));
  if (type === PIMItem.BINARY) return readBase64(value);
  if (type === PIMItem.BOOLEAN) return value.trim().toUpperCase() === 'COMPLETED';
  if (type === PIMItem.DATE) return number(readDate(value));
  if (type === PIMItem.INT) return number(parseInt(value, 10));
  const parts = splitValue(value, elements ? ';' : '');
  return elements ? (parts.some(Boolean) ? elements.map((_, at) => parts[at] || null) : undefined) : parts[0];
}

function readItem(kind: ItemKind, properties: readonly Property[]): ItemData {
  const textOf = (wanted: string): string[] =>
    properties.filter(({ name }) => name === wanted).map(({ value }) => value);
  const start = readDate(textOf('DTSTART')[0] ?? '');
  const values = [...kind.fields].flatMap(([field, description]) => {
    const names = description.property === 'DALARM' ? ['DALARM', 'AALARM'] : [description.property];
    const found = properties
      .filter((each) => names.includes(each.name) && isBinary(each) === (description.type === PIMItem.BINARY))
      .flatMap((property) => {
        const value = readValue(description, property, start);
        const attributes = TYPES.reduce(
          (bits, type, bit) => (property.parameters.includes(type) ? bits | (1 << bit) : bits),
          0,
        );
        return value === undefined
          ? []
          : [{ field, attributes: description.isMultiple ? attributes : 0, value }];
      });
    return description.isMultiple ? found : found.slice(0, 1);
  });
  const listOf = (name: string): string[] =>
    textOf(name)
      .flatMap((text) => splitValue(text, ';,'))
      .filter(Boolean);
  const fields = kind === EVENTS ? readRule(textOf('RRULE')[0] ?? '') : null;
  const repeat = fields
    ? { fields, exceptions: listOf('EXDATE').map(readDate).filter(Number.isFinite) }
    : undefined;
  return { values, categories: [...new Set(listOf('CATEGORIES'))], repeat };
}

/** The items of one vCard or one vCalendar. */
export function readItems(properties: readonly Property[]): [ItemKind, ItemData][] {
  const items: [ItemKind, ItemData][] = [];
  let open: { kind: ItemKind; properties: Property[] } | null = null;
  for (const property of properties) {
    const kind = [CONTACTS, EVENTS, TODOS].find(
      ({ component }) => component === property.value.trim().toUpperCase(),
    );
    if (kind && property.name === 'BEGIN') open ??= { kind, properties: [] };
    else if (kind && property.name === 'END' && open?.kind === kind) {
      items.push([kind, readItem(kind, open.properties)]);
      open = null;
    } else open?.properties.push(property);
  }
  if (items.length === 0) throw new PIMException('The data holds no complete vCard or vCalendar entry');
  return items;
}

function writeValue(
  kind: ItemKind,
  item: ItemData,
  { field, attributes, value }: FieldValue,
  isVersion3: boolean,
): string[] {
  const { type, property } = kind.fields.get(field)!;
  const types = TYPES.filter((_, bit) => (attributes >> bit) & 1);
  const line = (...parts: string[]): string[] => [writeProperty(property, types, parts, isVersion3)];
  const start = firstValue<number>(item, Event.START);
  if (property === 'DALARM') return start === undefined ? [] : line(writeDate(start - Number(value) * 1000));
  if (property === 'CLASS') return line(CLASSES[Number(value) - Contact.CLASS_CONFIDENTIAL]);
  if (type === PIMItem.BINARY) {
    const folded = (btoa(String(value)).match(BASE64_LINE) ?? []).map((piece) => ` ${piece}`);
    // Version 2.1 ends base64 with an empty line.
    return isVersion3
      ? [`${property};ENCODING=b:`, ...folded]
      : [`${property};ENCODING=BASE64:`, ...folded, ''];
  }
  if (type === PIMItem.BOOLEAN) return line(value ? 'COMPLETED' : 'NEEDS ACTION');
  if (type === PIMItem.DATE) return line(writeDate(Number(value)));
  if (property === 'PHOTO') types.push(isVersion3 ? 'VALUE=uri' : 'VALUE=URL');
  return line(...[value].flat().map((part) => String(part ?? '')));
}

export function writeItem(kind: ItemKind, item: ItemData, version: string): string {
  const isVersion3 = version === '3.0';
  const rule = item.repeat && writeRule(item.repeat.fields);
  const body = [
    ...item.values.flatMap((value) => writeValue(kind, item, value, isVersion3)),
    ...item.categories.map((category) => writeProperty('CATEGORIES', [], [category], isVersion3)),
    ...(rule ? [`RRULE:${rule}`] : []),
    ...(item.repeat?.exceptions.length ? [`EXDATE:${item.repeat.exceptions.map(writeDate).join(';')}`] : []),
  ];
  const [begin, end] = [`BEGIN:${kind.component}`, `END:${kind.component}`];
  const lines =
    kind === CONTACTS
      ? [begin, `VERSION:${version}`, ...body, end]
      : ['BEGIN:VCALENDAR', `VERSION:${version}`, begin, ...body, end, 'END:VCALENDAR'];
  return `${lines.join('\r\n')}\r\n`;
}
