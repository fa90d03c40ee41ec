import { loop } from '#api/blocking-loops';
import { handedOut } from '#api/handed-out';
import { type Encoding, encodingNamed } from '#api/java/io/encodings';
import { IOException } from '#api/java/io/exceptions';
import type { InputStream } from '#api/java/io/InputStream';
import type { OutputStream } from '#api/java/io/OutputStream';
import type { Timed, Timing } from '#api/java/io/timing';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { requirePermission } from '#api/javax/microedition/io/permissions';
import { within } from '#api/javax/microedition/media/arguments';
import { type Blocking, andThen, attempt, charge, currentPhone } from '#kernel';
import { Database } from './database';
import { PIMException } from './exceptions';
import { CONTACTS, EVENTS, type ItemKind, TODOS } from './fields';
import type { ContactList, EventList, PIMItem, PIMList, ToDoList } from './interfaces';
import { itemOf, stateOf } from './items';
import { Contacts, Events, ToDos } from './kinds-of-list';
import { readProperties } from './versit/properties';
import { readItems, writeItem } from './versit/serial-format';

const MAX_ENTRY_BYTES = 1024 * 1024;
const KINDS = [CONTACTS, EVENTS, TODOS];

const kindOf = (pimListType: number): ItemKind =>
  KINDS[within(pimListType, 1, KINDS.length, 'list type') - 1];
const formatsOf = (kind: ItemKind): string[] =>
  kind === CONTACTS ? ['VCARD/2.1', 'VCARD/3.0'] : ['VCALENDAR/1.0'];

/** The handset's contacts, calendar and to-do list. */
export abstract class PIM {
  static readonly CONTACT_LIST = 1;
  static readonly EVENT_LIST = 2;
  static readonly TODO_LIST = 3;
  static readonly READ_ONLY = 1;
  static readonly WRITE_ONLY = 2;
  static readonly READ_WRITE = 3;

  static getInstance(): PIM {
    return currentPhone().service(HandsetPim);
  }

  abstract openPIMList(pimListType: 1, mode: number, name?: string): ContactList;
  abstract openPIMList(pimListType: 2, mode: number, name?: string): EventList;
  abstract openPIMList(pimListType: 3, mode: number, name?: string): ToDoList;
  abstract openPIMList(pimListType: number, mode: number, name?: string): PIMList;
  /** There is one list of each type. */
  abstract listPIMLists(pimListType: number): string[];
  abstract supportedSerialFormats(pimListType: number): string[];
  /** Reads one vCard or vCalendar, and no further. An encoding of null is UTF-8. */
  abstract fromSerialFormat<When extends Timing = 'instant'>(
    is: InputStream<When>,
    enc: string | null,
  ): Timed<PIMItem[], When>;
  abstract toSerialFormat<When extends Timing = 'instant'>(
    item: PIMItem,
    os: OutputStream<When>,
    enc: string | null,
    dataFormat: string,
  ): Timed<void, When>;
}

/** Turns a stream's exception into the one that the API declares. */
function onStream<T>(call: () => Blocking<T>): Blocking<T> {
  return attempt(
    call,
    (result) => result,
    (error) => {
      throw error instanceof IOException ? new PIMException(error.getMessage()) : error;
    },
  );
}

/** Reads up to the end of the line that closes a vCard or a vCalendar. */
function readEntry(stream: InputStream<Timing>, encoding: Encoding): Blocking<string> {
  const decoder = encoding.decoder();
  const lines = [''];
  let count = 0;
  const readByte = (): Blocking<boolean> =>
    andThen(stream.read(), (byte) => {
      if (++count > MAX_ENTRY_BYTES) throw new PIMException(`An entry has at most ${MAX_ENTRY_BYTES} bytes`);
      if (byte < 0) return false;
      const text = decoder.write(Uint8Array.of(byte));
      lines[lines.length - 1] += text;
      return text !== '\n' || !/^END: ?V(CARD|CALENDAR)\s*$/i.test(lines[lines.push('') - 2]);
    });
  return andThen(loop(readByte), () => lines.join(''));
}

class HandsetPim extends PIM {
  readonly #databases = new Map<ItemKind, Database>();

  openPIMList<Kind extends PIMList>(pimListType: number, mode: number, name?: string): Kind {
    const kind = kindOf(pimListType);
    within(mode, PIM.READ_ONLY, PIM.READ_WRITE, 'mode');
    if (mode !== PIM.WRITE_ONLY) requireAccess(kind, 'read');
    if (mode !== PIM.READ_ONLY) requireAccess(kind, 'write');
    if (name !== undefined && notNull(name) !== kind.listName)
      throw new PIMException(`No list ${name}`, PIMException.LIST_NOT_ACCESSIBLE);
    if (!this.#databases.has(kind)) this.#databases.set(kind, new Database(currentPhone(), kind));
    return new [Contacts, Events, ToDos][KINDS.indexOf(kind)](
      this.#databases.get(kind)!,
      mode,
    ) as PIMList as Kind;
  }

  listPIMLists(pimListType: number): string[] {
    return [requireAccess(kindOf(pimListType), 'read').listName];
  }

  supportedSerialFormats(pimListType: number): string[] {
    return formatsOf(kindOf(pimListType));
  }

  fromSerialFormat<When extends Timing = 'instant'>(
    is: InputStream<When>,
    enc: string | null,
  ): Timed<PIMItem[], When> {
    notNull(is);
    const encoding = encodingNamed(enc ?? 'UTF-8');
    const parse = (text: string): PIMItem[] => {
      charge(text.length);
      const properties = readProperties(text, (bytes, charset) =>
        (charset ? encodingNamed(charset) : encoding).decode(new Int8Array(bytes)),
      );
      return readItems(properties).map(([kind, data]) => itemOf(kind, null, null, data));
    };
    return onStream(() => andThen(readEntry(is, encoding), parse)) as Timed<PIMItem[], When>;
  }

  toSerialFormat<When extends Timing = 'instant'>(
    item: PIMItem,
    os: OutputStream<When>,
    enc: string | null,
    dataFormat: string,
  ): Timed<void, When> {
    const { kind, data } = stateOf(item);
    notNull(os);
    if (!formatsOf(kind).includes(notNull(dataFormat)))
      throw new IllegalArgumentException(`A ${kind.name} has no format ${dataFormat}`);
    const bytes = encodingNamed(enc ?? 'UTF-8').encode(writeItem(kind, data, dataFormat.split('/')[1]));
    charge(bytes.length);
    return onStream(() => os.write(bytes, 0, bytes.length)) as Timed<void, When>;
  }
}

function requireAccess(kind: ItemKind, action: 'read' | 'write'): ItemKind {
  requirePermission(currentPhone(), `javax.microedition.pim.${kind.name}List.${action}`);
  return kind;
}

handedOut(HandsetPim);
