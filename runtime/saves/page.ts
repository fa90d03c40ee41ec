const { imul } = Math;

const MAGIC = 0x534b5253; // "SKRS"
const FORMAT = 1;
const HEADER_SIZE = 32;
const CHECKSUM_SIZE = 4;
/** A record's id and length. */
export const RECORD_OVERHEAD = 8;

/** Who else may use a store. A deleted store is one whose pages are still being removed. */
const ACCESS = ['private', 'readable', 'writable', 'deleted'] as const;
export type Access = (typeof ACCESS)[number];

/** The state of a record store, apart from its records. */
export interface StoreState {
  readonly access: Access;
  /** Tells a store's pages from those of the store that it replaced. */
  readonly generation: number;
  readonly version: number;
  readonly nextId: number;
  readonly modified: number;
}

/** Some of a store's records, and its state when they were written. docs/internals/stored-formats.md gives the layout. */
export interface Page {
  readonly state: StoreState;
  readonly records: ReadonlyMap<number, Uint8Array>;
}

/** Bytes that are not a page which this release can read. The message says why. */
export class UnreadableStoreError extends Error {}

/** FNV-1a. */
function checksum(bytes: Uint8Array, end: number): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < end; at++) hash = imul(hash ^ bytes[at], 0x01000193);
  return hash;
}

export function encodePage({ state, records }: Page): Uint8Array {
  let size = HEADER_SIZE + CHECKSUM_SIZE;
  for (const data of records.values()) size += RECORD_OVERHEAD + data.length;
  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  view.setInt32(0, MAGIC);
  view.setUint16(4, FORMAT);
  view.setUint16(6, ACCESS.indexOf(state.access));
  view.setUint32(8, state.generation);
  view.setUint32(12, state.version);
  view.setUint32(16, state.nextId);
  view.setFloat64(20, state.modified);
  view.setUint32(28, records.size);
  let at = HEADER_SIZE;
  for (const [id, data] of records) {
    view.setUint32(at, id);
    view.setUint32(at + 4, data.length);
    bytes.set(data, at + RECORD_OVERHEAD);
    at += RECORD_OVERHEAD + data.length;
  }
  view.setInt32(at, checksum(bytes, at));
  return bytes;
}

export function decodePage(bytes: Uint8Array): Page {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = bytes.length - CHECKSUM_SIZE;
  if (end < HEADER_SIZE) throw new UnreadableStoreError('it is cut short');
  if (view.getInt32(0) !== MAGIC) throw new UnreadableStoreError('it is not a record store');
  if (view.getUint16(4) > FORMAT) {
    throw new UnreadableStoreError(`it has format ${view.getUint16(4)}, which needs a newer Softkey`);
  }
  if (view.getInt32(end) !== checksum(bytes, end)) throw new UnreadableStoreError('its checksum is wrong');
  const state = {
    access: ACCESS[view.getUint16(6)],
    generation: view.getUint32(8),
    version: view.getUint32(12),
    nextId: view.getUint32(16),
    modified: view.getFloat64(20),
  };
  const records = new Map<number, Uint8Array>();
  let at = HEADER_SIZE;
  while (at + RECORD_OVERHEAD <= end) {
    const id = view.getUint32(at);
    if (id === 0 || id >= state.nextId) break;
    const start = at + RECORD_OVERHEAD;
    at = start + view.getUint32(at + 4);
    records.set(id, bytes.subarray(start, at));
  }
  const sane = state.access !== undefined && state.nextId > 0 && Math.abs(state.modified) <= 8.64e15;
  if (at !== end || records.size !== view.getUint32(28) || !sane) {
    throw new UnreadableStoreError('its contents contradict each other');
  }
  return { state, records };
}
