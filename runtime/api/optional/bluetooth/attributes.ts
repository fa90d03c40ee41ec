import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { DataElement, contentOf } from './DataElement';
import { ServiceRegistrationException } from './exceptions';
import { UUID, bitsOf } from './UUID';

/** A service record's contents, by attribute id. */
export type Attributes = Map<number, DataElement>;

export const RECORD_HANDLE = 0x0000;
export const CLASS_ID_LIST = 0x0001;
export const PROTOCOL_LIST = 0x0004;
export const SERVICE_NAME = 0x0100;
export const DEFAULT_ATTRIBUTES: readonly number[] = [0, 1, 2, 3, 4];
export const MAX_RETRIEVABLE = 64;

const RFCOMM = 0x0003;
const OBEX = 0x0008;
const L2CAP = 0x0100;
const SERIAL_PORT = 0x1101;
/** Also ends the copying of a sequence that contains itself. */
const MAX_ELEMENTS = 1000;

export type Scheme = 'btspp' | 'btl2cap';

/** Where a service listens: an RFCOMM channel or an L2CAP PSM. */
export interface Endpoint {
  readonly scheme: Scheme;
  readonly port: number;
}

export function checkAttributeId(id: number): void {
  if (id !== (id & 0xffff)) throw new IllegalArgumentException(`${id} is no attribute id`);
}

export function checkAttributeIds(ids: ArrayLike<number>): number[] {
  if (ids.length === 0 || ids.length > MAX_RETRIEVABLE) {
    throw new IllegalArgumentException(`Ask for 1 to ${MAX_RETRIEVABLE} attributes`);
  }
  const list = Array.from(ids);
  list.forEach(checkAttributeId);
  if (new Set(list).size < list.length) throw new IllegalArgumentException('An attribute id is repeated');
  return list;
}

function sequenceOf(type: number, elements: DataElement[]): DataElement {
  const sequence = new DataElement(type);
  for (const element of elements) sequence.addElement(element);
  return sequence;
}

/** The record that opening a server URL creates. */
export function initialAttributes(
  { scheme, port }: Endpoint,
  handle: number,
  uuid: UUID,
  name?: string,
): Attributes {
  const list = (...elements: DataElement[]): DataElement => sequenceOf(DataElement.DATSEQ, elements);
  const id = (value: number): DataElement => new DataElement(DataElement.UUID, new UUID(value));
  const own = new DataElement(DataElement.UUID, uuid);
  const protocols =
    scheme === 'btspp'
      ? list(list(id(L2CAP)), list(id(RFCOMM), new DataElement(DataElement.U_INT_1, port)))
      : list(list(id(L2CAP), new DataElement(DataElement.U_INT_2, port)));
  const attributes: Attributes = new Map([
    [RECORD_HANDLE, new DataElement(DataElement.U_INT_4, handle)],
    [CLASS_ID_LIST, scheme === 'btspp' ? list(own, id(SERIAL_PORT)) : list(own)],
    [PROTOCOL_LIST, protocols],
  ]);
  if (name !== undefined) attributes.set(SERVICE_NAME, new DataElement(DataElement.STRING, name));
  return attributes;
}

/** Turns the record of a serial port into that of an OBEX server. */
export function markAsObex(attributes: Attributes, uuid: UUID): void {
  const listOf = (id: UUID): DataElement =>
    sequenceOf(DataElement.DATSEQ, [new DataElement(DataElement.UUID, id)]);
  attributes.set(CLASS_ID_LIST, listOf(uuid));
  attributes.get(PROTOCOL_LIST)!.addElement(listOf(new UUID(OBEX)));
}

export function isObex(attributes: Attributes): boolean {
  return holdsUuid(attributes.get(PROTOCOL_LIST), new UUID(OBEX));
}

/** A copy that shares no object with the original, so that none passes from one midlet to another. */
export function copyAttributes(
  attributes: Attributes,
  ids: Iterable<number> = attributes.keys(),
): Attributes {
  let elements = 0;
  const copy = (element: DataElement): DataElement => {
    if (++elements > MAX_ELEMENTS) {
      throw new ServiceRegistrationException(`A service record holds at most ${MAX_ELEMENTS} elements`);
    }
    const { type, value } = contentOf(element);
    if (Array.isArray(value)) return sequenceOf(type, value.map(copy));
    if (value instanceof UUID) return new DataElement(type, new UUID(bitsOf(value).toString(16), false));
    return value === null || typeof value === 'boolean'
      ? new DataElement(value ?? type)
      : new DataElement(type, value);
  };
  return new Map([...ids].filter((id) => attributes.has(id)).map((id) => [id, copy(attributes.get(id)!)]));
}

function childrenOf(element: DataElement | undefined): DataElement[] {
  const value = element && contentOf(element).value;
  return Array.isArray(value) ? value : [];
}

export function holdsUuid(element: DataElement | undefined, uuid: UUID): boolean {
  const value = element && contentOf(element).value;
  if (value instanceof UUID) return bitsOf(value) === bitsOf(uuid);
  return childrenOf(element).some((child) => holdsUuid(child, uuid));
}

/** Null if the list of protocols is malformed. */
export function endpointIn(attributes: Attributes): Endpoint | null {
  const layers = childrenOf(attributes.get(PROTOCOL_LIST)).map((layer) =>
    childrenOf(layer).map((element) => contentOf(element).value),
  );
  const layerOf = (protocol: number): unknown[] | undefined =>
    layers.find(([id]) => id instanceof UUID && bitsOf(id) === bitsOf(new UUID(protocol)));
  const [l2cap, rfcomm] = [layerOf(L2CAP), layerOf(RFCOMM)];
  const port = l2cap && (rfcomm ?? l2cap)[1];
  return typeof port === 'bigint' ? { scheme: rfcomm ? 'btspp' : 'btl2cap', port: Number(port) } : null;
}
