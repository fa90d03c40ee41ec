import * as fs from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { InputError, type Storage, StorageFullError, type StorageKey } from '#kernel';
import { explained, noteInput } from './files';
import { type FolderLock, lockFolder } from './folder-lock';
import { whileWaiting } from './scripts/watchdog';
import { ENDING, keyOf, pathOf } from './storage-paths';

const PEEK_ATTEMPTS = 10;

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** Makes a folder's entries durable. Windows cannot open a folder, and journals them itself. */
function syncFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const handle = fs.openSync(folder, 'r');
  try {
    fs.fsyncSync(handle);
  } finally {
    fs.closeSync(handle);
  }
}

function makeFolder(folder: string): void {
  const first = fs.mkdirSync(folder, { recursive: true });
  if (first === undefined) return;
  for (let made = folder; made.length >= first.length; made = dirname(made)) syncFolder(dirname(made));
}

/** One file for each key, under `root`. `checkLock` throws if another run has taken the folder over. */
export class DiskStorage implements Storage {
  constructor(
    readonly root: string,
    readonly checkLock: () => void,
  ) {}

  list(prefix: StorageKey): StorageKey[] {
    const start = pathOf(prefix);
    const folder = join(this.root, start);
    const files = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
    const keys = files.sort().flatMap((file) => {
      const key = file.endsWith(ENDING) ? keyOf(join(start, file).replaceAll(sep, '/')) : null;
      return key === null ? [] : [key];
    });
    return prefix.length > 0 && fs.existsSync(this.#file(prefix)) ? [prefix, ...keys] : keys;
  }

  read(key: StorageKey): Uint8Array | null {
    const file = this.#file(key);
    return fs.existsSync(file) ? new Uint8Array(fs.readFileSync(file)) : null;
  }

  write(key: StorageKey, data: Uint8Array): void {
    this.checkLock();
    const file = this.#file(key);
    const draft = join(this.root, 'draft.tmp');
    try {
      whileWaiting(() => {
        makeFolder(dirname(file));
        // Not write-file-atomic: it takes a short write on a full disk for a whole one.
        fs.writeFileSync(draft, data, { flush: true });
        fs.renameSync(draft, file);
        syncFolder(dirname(file));
      });
    } catch (error) {
      fs.rmSync(draft, { force: true });
      if (!['ENOSPC', 'EDQUOT', 'EFBIG'].includes(codeOf(error) ?? '')) throw error;
      throw new StorageFullError(`${this.root}: the disk is full`);
    }
  }

  remove(key: StorageKey): void {
    this.checkLock();
    const file = this.#file(key);
    if (!fs.existsSync(file)) return;
    fs.unlinkSync(file);
    const folder = dirname(file);
    whileWaiting(() => syncFolder(folder));
    if (folder !== this.root && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  }

  #file(key: StorageKey): string {
    return join(this.root, pathOf(key) + ENDING);
  }
}

/** Reads only files that it has listed, so one that is missing has just been removed by another run. */
class UnlockedStorage extends DiskStorage {
  override read(key: StorageKey): Uint8Array {
    return new Uint8Array(fs.readFileSync(join(this.root, pathOf(key) + ENDING)));
  }
}

/** Looks at the record stores in a data folder, which another run may be using. It writes nothing there. */
export function peekAtStores<T>(folder: string, look: (storage: Storage) => T): T {
  const storage = new UnlockedStorage(resolve(folder, 'saves'), () => {});
  noteInput(storage.root);
  return explained(folder, () => {
    for (let attempt = 1; ; attempt++) {
      try {
        return look(storage);
      } catch (error) {
        if (codeOf(error) !== 'ENOENT' || attempt === PEEK_ATTEMPTS) throw error;
      }
    }
  });
}

/** The storage in a data folder, which is this run's alone until it is closed. */
export async function openDiskStorage(folder: string): Promise<Storage & { close(): Promise<void> }> {
  const root = resolve(folder, 'saves');
  let lock: FolderLock;
  try {
    makeFolder(root);
    fs.accessSync(dirname(root), fs.constants.W_OK);
    lock = await lockFolder(root);
  } catch (error) {
    throw new InputError(
      codeOf(error) === 'ELOCKED'
        ? `${folder}: another run of Softkey is using this data folder. End it, or give --data another folder.`
        : `${folder}: this cannot be a data folder (${(error as Error).message})`,
    );
  }
  noteInput(root);
  const checkLock = (): void => {
    if (!lock.isHeld()) throw new Error('another run has taken over the data folder');
  };
  return Object.assign(new DiskStorage(root, checkLock), { close: () => lock.release() });
}
