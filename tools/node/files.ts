// Reading and writing the files that a user names. Each failure is one message with the path and the cause.
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '#kernel/input-error';

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file',
  EISDIR: 'it is a folder, not a file',
  ENOTDIR: 'part of the path is a file, not a folder',
  EEXIST: 'part of the path is a file, not a folder',
  EACCES: 'permission denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

/** Does something to `path`, and words the system's refusal for the user. */
export function explained<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code === undefined ? error : new InputError(`${path}: ${CAUSES[code] ?? message}`);
  }
}

export function readUserFile(path: string, maxMegabytes = 64): Uint8Array {
  return explained(path, () => {
    if (statSync(path).size > maxMegabytes * 2 ** 20)
      throw new InputError(`${path}: larger than ${maxMegabytes} MB`);
    const bytes = readFileSync(path);
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  });
}

/** Makes the folders on the way. */
export function writeUserFile(path: string, data: string | Uint8Array): void {
  explained(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, data);
  });
}
