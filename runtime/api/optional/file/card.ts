import { IOException } from '#api/java/io/exceptions';
import { type Phone, StorageFullError, type StorageKey, charge } from '#kernel';

const { ceil } = Math;

export const ROOT = 'E:';
export const CARD_BYTES = 64 * 1024 * 1024;
/** A file is stored in blocks, so that a write costs the same however long the file is. */
export const BLOCK_BYTES = 32 * 1024;

const MAX_ENTRIES = 4096;
const FORMAT = 1;
const INDEX: StorageKey = ['card', 'index'];
const WRITE_CYCLES = 5000;

/** A file or a directory. The root has id 0, and is no one's child. */
export interface Entry {
  readonly id: number;
  readonly parent: number;
  readonly isDirectory: boolean;
  readonly name: string;
  readonly size: number;
  readonly modified: number;
  readonly hidden: boolean;
  readonly readOnly: boolean;
}

const BLANK = { size: 0, modified: 0, hidden: false, readOnly: false };
const ROOT_ENTRY: Entry = { ...BLANK, id: 0, parent: -1, isDirectory: true, name: ROOT };

function blockKey(file: Entry, block: number): StorageKey {
  return ['card', 'blocks', `${file.id}-${block}`];
}

/**
 * The memory card: one index of all entries, and the files' blocks. No name that a midlet chooses
 * becomes a storage key. As on FAT, names keep their case but are compared without it.
 */
export class Card {
  #entries = new Map<number, Entry>();
  #lastId = 0;

  constructor(private readonly phone: Phone) {
    const bytes = phone.host.storage.read(INDEX);
    if (bytes !== null && !this.#load(bytes)) {
      throw new IOException('The memory card is damaged, or was written by a newer Softkey');
    }
  }

  get used(): number {
    let bytes = 0;
    for (const { size } of this.#entries.values()) bytes += size;
    return bytes;
  }

  /** The entry as it is now. */
  get(id: number): Entry | undefined {
    return id === 0 ? ROOT_ENTRY : this.#entries.get(id);
  }

  /** `path` starts with the root's name. */
  find(path: readonly string[]): Entry | undefined {
    let candidates = [ROOT_ENTRY];
    let entry: Entry | undefined;
    for (const name of path) {
      if (entry) candidates = this.childrenOf(entry);
      entry = candidates.find((each) => each.name.toLowerCase() === name.toLowerCase());
      if (!entry) break;
    }
    return entry;
  }

  childrenOf(directory: Entry): Entry[] {
    charge(this.#entries.size);
    return [...this.#entries.values()].filter(({ parent }) => parent === directory.id);
  }

  add(parent: Entry, name: string, isDirectory: boolean): void {
    if (this.#entries.size >= MAX_ENTRIES)
      throw new IOException(`The card holds at most ${MAX_ENTRIES} files`);
    const id = ++this.#lastId;
    this.#commit(id, { ...BLANK, id, parent: parent.id, isDirectory, name, modified: this.phone.date });
  }

  change(entry: Entry, changes: Partial<Entry>): void {
    this.#commit(entry.id, { ...entry, ...changes });
  }

  remove(entry: Entry): void {
    this.#commit(entry.id, null);
    this.#dropBlocks(entry, 0);
  }

  truncate(file: Entry, size: number): void {
    this.change(file, { size, modified: this.phone.date });
    this.#dropBlocks(file, size);
  }

  /** The bytes from `position` to the end of their block. */
  read(file: Entry, position: number): Int8Array {
    const block = (position / BLOCK_BYTES) | 0;
    const length = Math.min(BLOCK_BYTES, file.size - block * BLOCK_BYTES);
    const stored = this.phone.host.storage.read(blockKey(file, block));
    if (stored === null || stored.length < length) throw new IOException(`${file.name} is damaged`);
    return new Int8Array(stored.subarray(position % BLOCK_BYTES, length));
  }

  /** Writes within one block, at or before the end of the file. The size changes last, so a crash exposes no gap. */
  write(file: Entry, position: number, bytes: Int8Array): void {
    const size = Math.max(file.size, position + bytes.length);
    if (this.used + size - file.size > CARD_BYTES) throw new IOException('The memory card is full');
    const start = position - (position % BLOCK_BYTES);
    const block = new Uint8Array(Math.min(BLOCK_BYTES, size - start));
    if (start < file.size) block.set(this.read(file, start));
    block.set(bytes, position - start);
    this.#store(blockKey(file, start / BLOCK_BYTES), block);
    this.change(file, { size, modified: this.phone.date });
  }

  #load(bytes: Uint8Array): boolean {
    try {
      const { format, lastId, entries } = JSON.parse(new TextDecoder().decode(bytes));
      this.#lastId = lastId;
      this.#entries = new Map((entries as Entry[]).map((entry) => [entry.id, entry]));
      const isSound = ({ id, name, size }: Entry): boolean =>
        id > 0 && id <= lastId && typeof name === 'string' && size >= 0 && size <= CARD_BYTES;
      return format === FORMAT && entries.every(isSound);
    } catch {
      return false;
    }
  }

  /** Nothing changes if the index cannot be stored. */
  #commit(id: number, entry: Entry | null): void {
    const entries = new Map(this.#entries);
    if (entry === null) entries.delete(id);
    else entries.set(id, entry);
    const index = { format: FORMAT, lastId: this.#lastId, entries: [...entries.values()] };
    this.#store(INDEX, new TextEncoder().encode(JSON.stringify(index)));
    this.#entries = entries;
  }

  #store(key: StorageKey, bytes: Uint8Array): void {
    charge(WRITE_CYCLES + bytes.length);
    try {
      this.phone.host.storage.write(key, bytes);
    } catch (error) {
      throw error instanceof StorageFullError ? new IOException('The memory card is full') : error;
    }
  }

  #dropBlocks(file: Entry, kept: number): void {
    for (let block = ceil(kept / BLOCK_BYTES); block * BLOCK_BYTES < file.size; block++) {
      this.phone.host.storage.remove(blockKey(file, block));
    }
  }
}
