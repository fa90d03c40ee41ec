// Files of the card as wholes, for the makers' APIs that have no streams.
import { IOException } from '#api/java/io/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { BLOCK_BYTES, type Card, type Entry } from './card';

/** Finds a file or a directory, and makes it and the directories above it if they are missing. */
export function ensureEntry(card: Card, path: readonly string[], isDirectory: boolean): Entry {
  if (card.find(path) === undefined)
    card.add(ensureEntry(card, path.slice(0, -1), true), path.at(-1)!, isDirectory);
  const entry = card.find(path)!;
  if (entry.isDirectory !== isDirectory)
    throw new IOException(`${entry.name} is ${isDirectory ? 'not ' : ''}a directory`);
  return entry;
}

/** Fills `target` from a position in a file, as far as the file goes. Returns the number of bytes. */
export function readAt(card: Card, file: Entry, position: number, target: Int8Array): number {
  const count = Math.max(0, Math.min(target.length, file.size - position));
  for (let done = 0; done < count;) {
    const piece = card.read(file, position + done).subarray(0, count - done);
    target.set(piece, done);
    done += piece.length;
  }
  return count;
}

/** `position` is at or before the end of the file. */
export function writeAt(card: Card, { id, name, readOnly }: Entry, position: number, bytes: Int8Array): void {
  if (readOnly) throw new IOException(`${name} is read-only`);
  for (let done = 0; done < bytes.length;) {
    const piece = bytes.subarray(done, done + BLOCK_BYTES - ((position + done) % BLOCK_BYTES));
    card.write(card.get(id)!, position + done, piece);
    done += piece.length;
  }
}

export function readWholeFile(card: Card, path: readonly string[]): Int8Array {
  const file = card.find(path);
  if (file === undefined || file.isDirectory) throw new IOException(`No file ${path.at(-1)}`);
  claimMemory(file.size);
  const bytes = new Int8Array(file.size);
  readAt(card, file, 0, bytes);
  return bytes;
}

export function writeWholeFile(card: Card, path: readonly string[], bytes: Int8Array): void {
  const file = ensureEntry(card, path, false);
  writeAt(card, file, 0, bytes);
  if (file.size > bytes.length) card.truncate(card.get(file.id)!, bytes.length);
}

/** Turns any text into a name that the card accepts. */
export function safeName(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}"*/:<>?\\|.]/gu, '_').slice(0, 100) || '_';
}
