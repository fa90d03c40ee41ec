import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '#kernel/input-error';
import { readForeignSaves } from '#saves/foreign/import';
import type { ForeignStore, SaveFolder } from '#saves/foreign/store-files';
import type { Suite } from '#suite/suite';
import { readZip } from '#suite/zip';
import { explained, readUserFile } from './files';

/** An emulator's folder has a suite's stores four levels down at most. */
const MAX_DEPTH = 6;
const MAX_FILES = 500_000;

function folderAt(path: string, files: readonly string[] = filesUnder(path)): SaveFolder {
  return { path: path.replace(/[\\/]+$/, ''), files, read: (file) => readUserFile(join(path, file)) };
}

function filesUnder(root: string): string[] {
  const files: string[] = [];
  function search(inner: string, depth: number): void {
    for (const entry of explained(join(root, inner), () =>
      readdirSync(join(root, inner), { withFileTypes: true }),
    )) {
      if (entry.isDirectory() && depth < MAX_DEPTH) search(`${inner}${entry.name}/`, depth + 1);
      else if (entry.isFile() && files.push(inner + entry.name) > MAX_FILES)
        throw new InputError(`${root}: it holds over ${MAX_FILES} files. Name the emulator's folder.`);
    }
  }
  search('', 1);
  return files.sort();
}

function zipAt(path: string): SaveFolder {
  const entries = readZip(readUserFile(path), path);
  const names = [...entries.keys()].filter((name) => !name.startsWith('__MACOSX/'));
  // Zipping a folder puts that folder around its files.
  const [top] = /^[^/]+\/(?!idx$|\d+\.rms$)/.exec(names[0] ?? '') ?? [''];
  const prefix = names.every((name) => name.startsWith(top)) ? top : '';
  return {
    path: join(path, prefix).replace(/[\\/]$/, ''),
    files: names.map((name) => name.slice(prefix.length)),
    read(file) {
      const content = entries.get(prefix + file)!;
      if (typeof content === 'string') throw new InputError(`${path}: ${file} ${content}`);
      return content;
    },
  };
}

/** The stores of another emulator at a path: a folder, a zip of one, or the file that stands for one store. */
export function foreignSavesAt(path: string, suite: Suite): ForeignStore[] {
  const isFolder = explained(path, () => statSync(path)).isDirectory();
  if (!isFolder && /\.zip$/i.test(path)) return readForeignSaves(zipAt(path), suite);
  const [name, parent] = [basename(resolve(path)), dirname(path)];
  if (!isFolder && /(^|\.)idx$/.test(name)) return foreignSavesAt(parent, suite);
  const files = isFolder ? filesUnder(path) : [];
  if (isFolder && !files.some((file) => /^([^/]+\.)?idx$/.test(file)))
    return readForeignSaves(folderAt(path, files), suite);
  // One store of KEmulator is a folder, which the suite's folder lies around.
  if (isFolder)
    return readForeignSaves(
      folderAt(
        join(path, '..'),
        files.map((file) => `${name}/${file}`),
      ),
      suite,
    );
  const stem = name.replace(/\.(rsh|rms)$/, '');
  const isRecord = (file: string): boolean =>
    stem !== name && file.startsWith(`${stem}.`) && /\.(\d+|rsr)$/.test(file);
  return readForeignSaves(folderAt(parent, [name, ...readdirSync(parent).filter(isRecord)]), suite);
}
