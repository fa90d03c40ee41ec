import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '#kernel/input-error';
import { readUserFile } from '#tools/node/files';

/** What file managers and version control leave in folders. */
const STRAY = /^(\..*|Thumbs\.db|desktop\.ini)$/i;
const MAX_DEPTH = 32;

export interface Search {
  /** Whether to leave out a file, or a folder with all that is in it. */
  readonly skips?: (name: string, isFolder: boolean) => boolean;
  /** Receives the full path of each file and folder that was taken. */
  readonly visited?: string[];
}

/** The names of the files under a folder, with slashes, in order. A folder that does not exist has none. */
export function namesUnder(root: string, { skips, visited }: Search = {}): string[] {
  function visit(inner: readonly string[]): string[] {
    const path = join(root, ...inner);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats === undefined) return [];
    if (inner.length === 0 ? !stats.isDirectory() : skips?.(inner.join('/'), stats.isDirectory())) return [];
    if (inner.length > MAX_DEPTH) throw new InputError(`${root}: its folders nest over ${MAX_DEPTH} deep`);
    visited?.push(resolve(path));
    if (!stats.isDirectory()) return stats.isFile() ? [inner.join('/')] : [];
    const names = readdirSync(path).filter((name) => !STRAY.test(name));
    return names.sort().flatMap((name) => visit([...inner, name]));
  }
  return visit([]);
}

/** The files under a folder, by their names in a JAR. */
export function filesUnder(root: string, search?: Search): Map<string, Uint8Array> {
  return new Map(namesUnder(root, search).map((name) => [name.normalize(), readUserFile(join(root, name))]));
}
