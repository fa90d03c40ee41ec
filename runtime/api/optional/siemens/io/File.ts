import { IOException } from '#api/java/io/exceptions';
import { checkRange, notNull } from '#api/java/lang/checks';
import { ArrayIndexOutOfBoundsException } from '#api/java/lang/exceptions';
import { CARD_BYTES, Card, type Entry } from '#api/optional/file/card';
import { ensureEntry, readAt, readWholeFile, writeAt, writeWholeFile } from '#api/optional/file/card-files';
import { charge, currentPhone } from '#kernel';
import { cardPathOf, isAbsolute, storageFolder } from './paths';

const MAX_OPEN_FILES = 64;
const SUCCESS = 1;
const FAILURE = -1;

/** By descriptor, the id of each open file on the card, and the place of its next read or write. */
class OpenFiles {
  readonly byDescriptor = new Map<number, { readonly id: number; position: number }>();
  lastDescriptor = 0;
}

const card = (): Card => currentPhone().service(Card);

function opened(descriptor: number): { file: Entry; cursor: { position: number } } {
  const cursor = currentPhone()
    .service(OpenFiles)
    .byDescriptor.get(descriptor | 0);
  const file = cursor && card().get(cursor.id);
  if (!cursor || !file) throw new IOException(`No file is open as ${descriptor}`);
  cursor.position = Math.min(cursor.position, file.size);
  return { file, cursor };
}

/** The storage folder is there as soon as it is looked for. */
function find(name: string): Entry | undefined {
  const path = cardPathOf(name);
  return path.join() === storageFolder().join() ? ensureEntry(card(), path, true) : card().find(path);
}

function partOf(buffer: Int8Array, offset: number, length: number): Int8Array {
  checkRange(buffer, offset, length, ArrayIndexOutOfBoundsException);
  charge(length);
  return buffer.subarray(offset, offset + length);
}

/** Files on the memory card. A name with no drive is in the suite's own storage folder. */
export class File {
  static readonly OUTSIDE_STORAGE_PATH = 0;
  static readonly INSIDE_STORAGE_PATH = 1;
  static readonly STORAGE_DRIVE = 'a:';

  static checkFileName(fileName: string): number {
    cardPathOf(fileName);
    return isAbsolute(fileName) ? File.OUTSIDE_STORAGE_PATH : File.INSIDE_STORAGE_PATH;
  }

  /** The full name, from the drive on. */
  static buildPath(fileName: string): string {
    return [File.STORAGE_DRIVE, ...cardPathOf(fileName).slice(1)].join('\\');
  }

  /** Appends a text to a file. */
  static debugWrite(fileName: string, infoString: string): number {
    const file = ensureEntry(card(), cardPathOf(fileName), false);
    writeAt(
      card(),
      file,
      file.size,
      Int8Array.from(notNull(infoString), (c) => c.charCodeAt(0)),
    );
    return SUCCESS;
  }

  /** Above 0 if there is such a file, and below 0 if not. */
  static exists(fileName: string): number {
    return find(fileName) ? SUCCESS : FAILURE;
  }

  static delete(fileName: string): number {
    const entry = find(fileName);
    if (!entry || entry.id === 0 || entry.readOnly || card().childrenOf(entry).length > 0) return FAILURE;
    card().remove(entry);
    return SUCCESS;
  }

  static spaceAvailable(): number {
    return CARD_BYTES - card().used;
  }

  static rename(source: string, dest: string): number {
    const [entry, from, to] = [find(source), cardPathOf(source), cardPathOf(dest)];
    const isInsideItself = from.every((name, at) => name.toLowerCase() === to[at]?.toLowerCase());
    if (!entry || isInsideItself || card().find(to)) return FAILURE;
    card().change(entry, { parent: ensureEntry(card(), to.slice(0, -1), true).id, name: to.at(-1) });
    return SUCCESS;
  }

  static copy(source: string, dest: string): number {
    writeWholeFile(card(), cardPathOf(dest), readWholeFile(card(), cardPathOf(source)));
    return SUCCESS;
  }

  static isDirectory(pathName: string): boolean {
    return find(pathName)?.isDirectory ?? false;
  }

  static list(pathName: string): string[] {
    const directory = find(pathName);
    if (!directory?.isDirectory) throw new IOException(`No directory ${pathName}`);
    return card()
      .childrenOf(directory)
      .map(({ name }) => name);
  }

  static truncate(fileDescriptor: number, size: number): void {
    const { file } = opened(fileDescriptor);
    if ((size | 0) < 0 || file.readOnly) throw new IOException(`${file.name} cannot be cut to ${size} bytes`);
    if ((size | 0) < file.size) card().truncate(file, size | 0);
  }

  /** Makes the file if there is none, and gives its descriptor. */
  open(fileName: string): number {
    const files = currentPhone().service(OpenFiles);
    if (files.byDescriptor.size >= MAX_OPEN_FILES)
      throw new IOException(`At most ${MAX_OPEN_FILES} files can be open`);
    const { id } = ensureEntry(card(), cardPathOf(fileName), false);
    files.byDescriptor.set(++files.lastDescriptor, { id, position: 0 });
    return files.lastDescriptor;
  }

  close(fileDescriptor: number): number {
    return currentPhone()
      .service(OpenFiles)
      .byDescriptor.delete(fileDescriptor | 0)
      ? SUCCESS
      : FAILURE;
  }

  /** Gives the new position, which is within the file. */
  seek(fileDescriptor: number, seekpos: number): number {
    const { file, cursor } = opened(fileDescriptor);
    return (cursor.position = Math.max(0, Math.min(file.size, seekpos | 0)));
  }

  length(fileDescriptor: number): number {
    return opened(fileDescriptor).file.size;
  }

  /** Gives the number of bytes, which is 0 at the end of the file. */
  read(fileDescriptor: number, buf: Int8Array, offset: number, numBytes: number): number {
    const { file, cursor } = opened(fileDescriptor);
    const count = readAt(card(), file, cursor.position, partOf(buf, offset | 0, numBytes | 0));
    cursor.position += count;
    return count;
  }

  write(fileDescriptor: number, buf: Int8Array, offset: number, numBytes: number): number {
    const { file, cursor } = opened(fileDescriptor);
    writeAt(card(), file, cursor.position, partOf(buf, offset | 0, numBytes | 0));
    cursor.position += numBytes | 0;
    return numBytes | 0;
  }
}
