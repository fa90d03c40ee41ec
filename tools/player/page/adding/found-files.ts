// Finds the JARs and JADs in what a user drops: files, folders and zips of them.
import { unzipSync } from 'fflate';
import { LIMITS, checkSize } from '#suite/limits';
import { bytesOf } from '../user-files';

const MAX_ZIP_BYTES = 2 ** 30;
const MAX_ENTRIES = 100_000;

/** A file that is read only when its turn comes, so that a collection is never in memory all at once. */
export interface Found {
  readonly name: string;
  /** The folder or zip that it lies in, or '' if it was dropped by itself. */
  readonly folder: string;
  readonly size: number;
  read(): Promise<Uint8Array>;
}

/** macOS leaves a hidden twin beside each file. */
const isWanted = (path: string): boolean => /\.(ja[dr]|zip)$/i.test(path) && !/(^|\/)\._/.test(path);

function foundAt(path: string, size: number, read: Found['read']): Found {
  const cut = path.lastIndexOf('/') + 1;
  return { name: path.slice(cut), folder: path.slice(0, cut), size, read };
}

/** A zip with a manifest and no JAR is a JAR under another name. */
async function unpacked(zip: Found): Promise<Found[]> {
  checkSize(zip.name, 'the zip', zip.size, MAX_ZIP_BYTES);
  const bytes = await zip.read();
  const inner: Found[] = [];
  let isJar = false;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      const read = async (): Promise<Uint8Array> =>
        unzipSync(bytes, { filter: (other) => other.name === name && other.originalSize <= LIMITS.jarBytes })[
          name
        ];
      const path = `${zip.folder}${zip.name}/${name.replaceAll('\\', '/')}`;
      isJar ||= /meta-inf\/manifest\.mf$/i.test(name);
      if (isWanted(path)) inner.push(foundAt(path, originalSize, read));
      return false;
    },
  });
  if (inner.length === 0 && !isJar) throw new Error(`${zip.name} holds no JAR.`);
  return inner.some(({ name }) => !/\.jad$/i.test(name)) || !isJar ? inner : [zip];
}

async function* filesUnder(entry: FileSystemEntry): AsyncGenerator<Found> {
  if (entry.isFile) {
    if (!isWanted(entry.name)) return;
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return yield foundAt(entry.fullPath, file.size, () => bytesOf(file));
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A reader gives a folder's entries in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    for (const each of batch) yield* filesUnder(each);
  }
}

/** Every file that was dropped by itself, and the games in folders and zips. `onProblem` hears of a bad zip. */
export async function findFiles(
  dropped: readonly (File | FileSystemEntry)[],
  onProblem: (error: unknown) => void,
): Promise<Found[]> {
  const found: Found[] = [];
  const add = async (file: Found, depth: number): Promise<void> => {
    if (found.length >= MAX_ENTRIES)
      throw new Error(`The player takes ${MAX_ENTRIES} files at most at once.`);
    // A collection is often a zip that holds a zip for each game.
    if (depth === 2 || !/\.zip$/i.test(file.name)) return void found.push(file);
    const inner = await unpacked(file).catch((error: Error) => {
      onProblem(
        error.message.startsWith(file.name)
          ? error
          : `${file.name} is not a zip that can be read (${error.message}).`,
      );
      return [];
    });
    for (const each of inner) await add(each, each === file ? 2 : depth + 1);
  };
  for (const item of dropped) {
    if (!(item instanceof File)) for await (const file of filesUnder(item)) await add(file, 0);
    else if (!item.webkitRelativePath || isWanted(item.name)) {
      await add(
        foundAt(item.webkitRelativePath || item.name, item.size, () => bytesOf(item)),
        0,
      );
    }
  }
  return found;
}
