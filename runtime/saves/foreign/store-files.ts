// What the readers of other emulators' saves share.
import { InputError } from '#kernel/input-error';
import type { Access, Page } from '../page';

/** A folder of another emulator, or a zip of one. Paths have `/` between their parts. */
export interface SaveFolder {
  /** For messages. */
  readonly path: string;
  /** Every file under it, at any depth. */
  readonly files: readonly string[];
  read(file: string): Uint8Array;
}

export interface ForeignStore {
  readonly emulator: string;
  readonly name: string;
  /** The file that stands for the store. */
  readonly file: string;
  /** Its suite, where the files say so. */
  readonly suiteName?: string;
  readonly page: Page;
}

export interface StoreFacts {
  /** What the emulator stated. Some write it before they raise it, so the records have the last word. */
  readonly nextId: number;
  readonly version?: number;
  readonly modified?: number;
  readonly shared?: boolean;
  readonly writable?: boolean;
}

export function damaged(folder: SaveFolder, file: string, cause: string): InputError {
  return new InputError(`${folder.path}/${file}: ${cause}`);
}

export function pageOf(records: Map<number, Uint8Array>, facts: StoreFacts): Page {
  const { version = 0, modified = 0, shared, writable } = facts;
  const access: Access = shared ? (writable ? 'writable' : 'readable') : 'private';
  const nextId = [...records.keys()].reduce((next, id) => Math.max(next, id + 1), Math.max(1, facts.nextId));
  const time = Math.abs(modified) <= 8.64e15 ? modified : 0;
  return { state: { access, generation: 0, version: version >>> 0, nextId, modified: time }, records };
}

/** Reads big-endian numbers as Java's `DataInputStream` does. Past the end it throws a RangeError. */
export class Fields {
  #at = 0;
  readonly #view: DataView;

  constructor(private readonly data: Uint8Array) {
    this.#view = new DataView(data.buffer, data.byteOffset, data.length);
  }

  get left(): number {
    return this.data.length - this.#at;
  }

  short(): number {
    return this.#view.getUint16((this.#at += 2) - 2);
  }

  int(): number {
    return this.#view.getInt32((this.#at += 4) - 4);
  }

  long(): number {
    return Number(this.#view.getBigInt64((this.#at += 8) - 8));
  }

  bytes(length: number): Uint8Array {
    if (length < 0 || length > this.left) throw new RangeError('The data is cut short');
    return this.data.slice(this.#at, (this.#at += length));
  }
}

/** Reads a file's fields, and refuses a file that ends before they do. */
export function readFields<T>(folder: SaveFolder, file: string, read: (fields: Fields) => T): T {
  const fields = new Fields(folder.read(file));
  try {
    return read(fields);
  } catch (error) {
    throw error instanceof RangeError ? damaged(folder, file, 'it is cut short') : error;
  }
}

/** The records of a store whose index lists their ids, and which keeps each as a file of its own. */
export function recordFiles(
  folder: SaveFolder,
  index: string,
  ids: readonly number[],
  fileOf: (id: number) => string,
): Map<number, Uint8Array> {
  const present = new Set(folder.files);
  const lost = ids.find((id) => !present.has(fileOf(id)));
  if (lost !== undefined) throw damaged(folder, index, `the file of its record ${lost} is missing`);
  return new Map(ids.map((id) => [id, folder.read(fileOf(id))]));
}
