import { afterRestoring } from '#checkpoint/recipes';
import { type Storage, StorageFullError, type StorageKey } from '#kernel';
import type { RefusedWrite } from './input';

/** The system's errors name the host's files, and a midlet may get to read them. */
function withoutPaths<T>(use: () => T): T {
  try {
    return use();
  } catch (error) {
    if (error instanceof StorageFullError) throw new StorageFullError('the disk is full');
    const { code } = error as { code?: unknown };
    throw typeof code === 'string' ? new Error(`the data folder cannot be used (${code})`) : error;
  }
}

/** A handset's storage. A write that the host refuses is input: it is logged, and a replay refuses it too. */
export class LoggedStorage implements Storage {
  #writes = 0;
  readonly #refusals = new Map<number, RefusedWrite>();
  /** What the run has left under each key that it changed, by the key's JSON. Null stands for a removal. */
  readonly #changes = new Map<string, Uint8Array | null>();

  static {
    afterRestoring(this, (logged) => {
      for (const [key, data] of logged.#changes) {
        if (data === null) logged.storage.remove(JSON.parse(key));
        else logged.storage.write(JSON.parse(key), data);
      }
    });
  }

  constructor(
    private readonly storage: Storage,
    private readonly log: (refused: RefusedWrite) => void,
  ) {}

  refuse(write: RefusedWrite): void {
    this.#refusals.set(write.number, write);
  }

  list(prefix: StorageKey): StorageKey[] {
    return withoutPaths(() => this.storage.list(prefix));
  }

  read(key: StorageKey): Uint8Array | null {
    return withoutPaths(() => this.storage.read(key));
  }

  write(key: StorageKey, data: Uint8Array): void {
    this.#change(() => this.storage.write(key, data));
    this.#changes.set(JSON.stringify(key), new Uint8Array(data));
  }

  remove(key: StorageKey): void {
    this.#change(() => this.storage.remove(key));
    this.#changes.set(JSON.stringify(key), null);
  }

  #change(change: () => void): void {
    const number = ++this.#writes;
    const refusal = this.#refusals.get(number);
    if (refusal?.full === false) throw new Error('the disk refused a write');
    if (refusal !== undefined) throw new StorageFullError('the disk is full');
    try {
      withoutPaths(change);
    } catch (error) {
      this.log({ number, full: error instanceof StorageFullError });
      throw error;
    }
  }
}
