import { type Phone, StorageFullError, type StorageKey, charge } from '#kernel';

const FORMAT = 1;
const MAX_RECORDS = 10_000;
const MAX_RECORD_BYTES = 1024 * 1024;
const WRITE_CYCLES = 5000;

/** Plain data that all suites of a handset share, such as its contacts. Each record is stored by itself, as JSON. */
export class StoredRecords<T> {
  readonly #records = new Map<string, T>();

  /** `Failure` is the API's exception for a record that is damaged or cannot be stored. */
  constructor(
    private readonly phone: Phone,
    private readonly prefix: StorageKey,
    private readonly isSound: (value: T) => boolean,
    private readonly Failure: new (message: string) => Error,
  ) {
    const { storage } = phone.host;
    for (const key of storage.list(prefix).filter(({ length }) => length === prefix.length + 1)) {
      const value = this.#parse(new TextDecoder().decode(storage.read(key)!));
      if (value === undefined)
        throw new Failure(`${key.join('/')} is damaged, or was stored by a newer Softkey`);
      this.#records.set(key.at(-1)!, value);
    }
  }

  /** In the order of their ids, which for numbers is that of their values. */
  get entries(): [id: string, value: T][] {
    charge(this.#records.size);
    return [...this.#records].sort(([a], [b]) => a.length - b.length || (a < b ? -1 : 1));
  }

  get(id: string): T | undefined {
    return this.#records.get(id);
  }

  set(id: string, value: T): void {
    const text = JSON.stringify({ format: FORMAT, value });
    if (text.length > MAX_RECORD_BYTES)
      throw new this.Failure(`An entry has at most ${MAX_RECORD_BYTES} bytes`);
    if (!this.#records.has(id) && this.#records.size >= MAX_RECORDS)
      throw new this.Failure(`There is room for ${MAX_RECORDS} entries`);
    // One record that cannot be read back would keep every later run from all the others.
    const stored = this.#parse(text);
    if (stored === undefined) throw new this.Failure('The entry has a value that cannot be stored');
    charge(WRITE_CYCLES + text.length);
    try {
      this.phone.host.storage.write([...this.prefix, id], new TextEncoder().encode(text));
    } catch (error) {
      throw error instanceof StorageFullError ? new this.Failure('The memory is full') : error;
    }
    this.#records.set(id, stored);
  }

  delete(id: string): void {
    if (!this.#records.has(id)) return;
    charge(WRITE_CYCLES);
    this.phone.host.storage.remove([...this.prefix, id]);
    this.#records.delete(id);
  }

  /** Undefined for a record that is damaged, or of an unknown format. */
  #parse(text: string): T | undefined {
    try {
      const { format, value } = JSON.parse(text);
      return format === FORMAT && this.isSound(value) ? value : undefined;
    } catch {
      return undefined;
    }
  }
}

export function isTextList(value: unknown): boolean {
  return Array.isArray(value) && value.every((each) => each === null || typeof each === 'string');
}
