// Reading and writing users' files. Each failure is one message with the path and the cause.
import * as fs from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { threadId } from 'node:worker_threads';
import { InputError } from '#kernel/input-error';
import { LIMITS, checkSize } from '#suite/limits';
import { decodeTextStrictly } from '#suite/text';

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file',
  EISDIR: 'it is a folder, not a file',
  ENOTDIR: 'part of the path is a file, not a folder',
  EEXIST: 'part of the path is a file, not a folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk is full',
  EFBIG: 'the disk is full, or takes no file this large',
  ELOOP: 'its links lead in a circle',
  ENAMETOOLONG: 'the name is too long',
};
/** These stand for a file that the shell has already opened. */
const OPEN_STREAM = /^\/(dev\/(std(out|err)$|fd\/)|proc\/[^/]+\/fd\/)/;
const READ_CHUNK_BYTES = 1 << 16;

/** The real paths of the files and folders that this command has read, and of the files that it has written. */
const inputs = new Set<string>();
const written = new Set<string>();
let drafts = 0;

/** Does something to `path`, and words the system's refusal for the user. */
export function explained<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code === undefined ? error : new InputError(`${path}: ${CAUSES[code] ?? message}`);
  }
}

/** Where a path leads once its links are followed. It need not exist yet. */
function realPath(path: string): string {
  if (fs.statSync(path, { throwIfNoEntry: false })) return fs.realpathSync.native(path);
  if (dirname(path) === path) return path;
  const folder = realPath(dirname(path));
  // Another worker may have made a folder here since the first look.
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPath(resolve(folder, fs.readlinkSync(path))) : join(folder, basename(path));
}

/** Keeps outputs off a file, or off the files in a folder, that is read in some other way than `readUserFile`. */
export function noteInput(path: string): void {
  if (!fs.existsSync(path) || OPEN_STREAM.test(path)) return;
  const real = fs.realpathSync.native(path);
  if (!written.has(real)) inputs.add(real);
}

/** For a process that takes over the rest of this command. */
export function notedInputs(): string[] {
  return [...inputs];
}

/** For a process that does one job after another, such as the worker of `softkey/test`. */
export function forgetInputs(): void {
  inputs.clear();
  written.clear();
}

/** Whether the command has read the file at this path. */
export function isInput(path: string): boolean {
  const real = realPath(path);
  return inputs.has(real) || [...inputs].some((input) => real.startsWith(input + sep));
}

/** A pipe or a device states no size, so its bytes are counted as they come. */
function readStream(path: string, check: (size: number) => void): Buffer {
  const handle = fs.openSync(path, 'r');
  try {
    const chunks: Buffer[] = [];
    for (let size = 0; ;) {
      const chunk = Buffer.allocUnsafe(READ_CHUNK_BYTES);
      const length = fs.readSync(handle, chunk);
      if (length === 0) return Buffer.concat(chunks);
      check((size += length));
      chunks.push(chunk.subarray(0, length));
    }
  } finally {
    fs.closeSync(handle);
  }
}

/** Reads a file of at most `limit` bytes, and notes it as an input. `what` names it in the refusal. */
export function readUserFile(path: string, limit: number = LIMITS.jarBytes, what = 'the file'): Uint8Array {
  return explained(path, () => {
    const check = (size: number): void => checkSize(path, what, size, limit);
    const stats = fs.statSync(path);
    check(stats.size);
    const bytes = stats.isFile() ? fs.readFileSync(path) : readStream(path, check);
    if (stats.isFile()) noteInput(path);
    // Node cuts small buffers from a pool, which holds other data of the process.
    const ownsBuffer = bytes.length === bytes.buffer.byteLength;
    return ownsBuffer ? new Uint8Array(bytes.buffer) : new Uint8Array(bytes);
  });
}

/** Reads a text in UTF-8, or in the UTF-16 that a byte order mark announces. Any other encoding is refused. */
export function readUserText(path: string, limit: number = LIMITS.descriptorBytes): string {
  return decodeTextStrictly(readUserFile(path, limit), path);
}

export interface Output {
  readonly path: string;
  /** A long file can be given in pieces, which are written as they come. */
  readonly data: string | Uint8Array | Iterable<Uint8Array>;
  /**
   * Whether the command made the file that is at `path` now. Give it when the user has named only the folder.
   * Leave it out when the user has named this very file, which is asking to replace it.
   */
  readonly isOwn?: (existing: Buffer) => boolean;
}

export interface WriteOptions {
  /** Whether the user has asked to replace anything, an input too. */
  readonly force?: boolean;
  /** What the user can do about a file that is in the way. */
  readonly remedy?: string;
}

type Planned = Omit<Output, 'data'> & Partial<Output>;

/** The real path to write to, 'stream' for a pipe or a device, or 'same' if the file already holds the data. */
function targetOf({ path, data, isOwn }: Planned, { force, remedy }: WriteOptions): string {
  if (path === '') throw new InputError('the name of a file to write is empty');
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory() || /[\\/]$/.test(path)) throw new InputError(`${path}: ${CAUSES.EISDIR}`);
  if (stats !== undefined && (!stats.isFile() || OPEN_STREAM.test(path))) return 'stream';
  const real = realPath(path);
  if (stats === undefined) {
    let folder = dirname(real);
    while (!fs.existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
    fs.accessSync(folder, fs.constants.W_OK);
    return real;
  }
  const refusal = (cause: string): Error =>
    new InputError(`${path}: ${cause}, so it is not replaced. ${remedy ?? 'Write to another place.'}`);
  const existing = isOwn && stats.size <= LIMITS.inflatedBytes ? fs.readFileSync(path) : null;
  const whole = typeof data === 'string' ? Buffer.from(data) : data;
  if (ArrayBuffer.isView(whole) && existing?.equals(whole as Uint8Array)) return 'same';
  if (!force && isInput(path)) throw refusal('it is an input of this command');
  if (!force && isOwn && !(existing && isOwn(existing))) throw refusal('this command did not make it');
  fs.accessSync(path, fs.constants.W_OK);
  return real;
}

/** Refuses what `writeUserFiles` would refuse, so that a command can do so before its work. */
export function checkOutputs(outputs: readonly Planned[], options: WriteOptions = {}): string[] {
  const taken = new Set<string>();
  return outputs.map((output) => {
    const target = explained(output.path, () => targetOf(output, options));
    if (taken.has(target)) throw new InputError(`${output.path}: two outputs have this name`);
    if (target !== 'stream' && target !== 'same') taken.add(target);
    return target;
  });
}

/** Not write-file-atomic, which takes a short write on a full disk for a whole one. */
function writePieces(path: string, flags: string, data: Output['data'], replaced?: fs.Stats): void {
  const handle = fs.openSync(path, flags, replaced?.mode);
  try {
    const pieces = typeof data === 'string' || ArrayBuffer.isView(data) ? [data] : data;
    for (const piece of pieces) fs.writeFileSync(handle, piece as string | Uint8Array);
    if (replaced === undefined) return;
    fs.fchmodSync(handle, replaced.mode);
    fs.fsyncSync(handle);
  } finally {
    fs.closeSync(handle);
  }
}

/**
 * The one way in which a command writes users' files. Each is written whole beside its place and then renamed,
 * and none is renamed unless all could be written. It never replaces an input or a file that is not the
 * command's own, unless asked. It makes the folders on the way.
 */
export function writeUserFiles(outputs: readonly Output[], options: WriteOptions = {}): void {
  const targets = checkOutputs(outputs, options);
  const pending: { path: string; draft: string; target: string }[] = [];
  try {
    outputs.forEach(({ path, data }, at) =>
      explained(path, () => {
        const target = targets[at];
        if (target === 'same') return;
        if (target === 'stream') return writePieces(path, 'a', data);
        fs.mkdirSync(dirname(target), { recursive: true });
        const unique = `${process.pid}-${threadId}-${Date.now()}-${++drafts}`;
        const draft = join(dirname(target), `.softkey-${unique}.tmp`);
        pending.push({ path, draft, target });
        writePieces(draft, 'wx', data, fs.statSync(target, { throwIfNoEntry: false }));
      }),
    );
    for (const { path, draft, target } of pending) {
      explained(path, () => fs.renameSync(draft, target));
      written.add(target);
    }
  } catch (error) {
    for (const { draft } of pending) fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Writes one file that the user has named. */
export function writeUserFile(path: string, data: Output['data']): void {
  writeUserFiles([{ path, data }]);
}
