import * as fs from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { lock } from 'proper-lockfile';
import { InputError, type Storage, StorageFullError, type StorageKey } from '#kernel';
import { ENDING, keyOf, pathOf } from './storage-paths';

/** A lock that has not been renewed for this long is a killed run's. Another run waits a little longer. */
const STALE_MS = 5000;
const RETRIES = { retries: 130, factor: 1, minTimeout: 50 };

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
      makeFolder(dirname(file));
      // Not write-file-atomic: it takes a short write on a full disk for a whole one.
      fs.writeFileSync(draft, data, { flush: true });
      fs.renameSync(draft, file);
      syncFolder(dirname(file));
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
    syncFolder(folder);
    if (folder !== this.root && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  }

  #file(key: StorageKey): string {
    return join(this.root, pathOf(key) + ENDING);
  }
}

/** Leaves one empty file in `folder`, under a new name. */
function markHolder(folder: string): string {
  fs.mkdirSync(folder, { recursive: true });
  for (const earlier of fs.readdirSync(folder)) fs.rmSync(join(folder, earlier));
  const mark = join(folder, `${process.pid}-${process.hrtime.bigint()}`);
  fs.writeFileSync(mark, '');
  return mark;
}

/** The storage in a data folder, which is this run's alone until it is closed. */
export async function openDiskStorage(folder: string): Promise<Storage & { close(): Promise<void> }> {
  const root = resolve(folder, 'saves');
  let lost = false;
  let mark: string;
  let release: () => Promise<void>;
  try {
    makeFolder(root);
    fs.accessSync(dirname(root), fs.constants.W_OK);
    release = await lock(root, {
      realpath: false,
      stale: STALE_MS,
      retries: RETRIES,
      onCompromised: () => (lost = true),
    });
    mark = markHolder(join(root, 'holder.tmp'));
  } catch (error) {
    throw new InputError(
      codeOf(error) === 'ELOCKED'
        ? `${folder}: another run of Softkey is using this data folder. End it, or give --data another folder.`
        : `${folder}: this cannot be a data folder (${(error as Error).message})`,
    );
  }
  // A run that was suspended wakes before its lock's timer does, so each change looks who came last.
  const isHeld = (): boolean => !lost && fs.existsSync(mark);
  const checkLock = (): void => {
    if (!isHeld()) throw new Error(`${folder}: another run has taken over this data folder`);
  };
  const close = async (): Promise<void> => {
    const held = isHeld();
    lost = true;
    if (held) await release();
  };
  return Object.assign(new DiskStorage(root, checkLock), { close });
}
