import { IOException } from '#api/java/io/exceptions';
import { checkRange } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { CARD_BYTES, Card, ROOT } from '#api/optional/file/card';
import { writeWholeFile } from '#api/optional/file/card-files';
import { isValidName } from '#api/optional/file/paths';
import { currentPhone } from '#kernel';

const MELODIES = [ROOT, 'Melodies'];
const WALLPAPERS = [ROOT, 'Wallpapers'];

function store(folder: string[], name: string, contents: Int8Array, offset: number, length: number): number {
  if (name == null || contents == null || !isValidName(name))
    throw new IllegalArgumentException('A name and contents are needed');
  checkRange(contents, offset, length, IllegalArgumentException);
  const card = currentPhone().service(Card);
  if (card.used + length > CARD_BYTES) return ContentsManager.CONTENTS_FULL;
  try {
    writeWholeFile(card, [...folder, name], contents.subarray(offset, offset + length));
    return ContentsManager.SUCCESS;
  } catch (error) {
    if (error instanceof IOException) return ContentsManager.FAILURE;
    throw error;
  }
}

function namesIn(folder: string[]): string[] {
  const card = currentPhone().service(Card);
  const directory = card.find(folder);
  return directory ? card.childrenOf(directory).map(({ name }) => name) : [];
}

/** Stores ringing tones and wallpapers, in two folders of the memory card. */
export class ContentsManager {
  static readonly SUCCESS = 0;
  static readonly CONTENTS_FULL = 1;
  static readonly FAILURE = 2;

  static setCurrentMelody(name: string, contents: Int8Array, offset: number, len: number): number {
    return store(MELODIES, name, contents, offset | 0, len | 0);
  }

  static setCurrentDesktop(name: string, contents: Int8Array, offset: number, len: number): number {
    return store(WALLPAPERS, name, contents, offset | 0, len | 0);
  }

  static getListOfMelody(): string[] {
    return namesIn(MELODIES);
  }

  static getListOfDesktop(): string[] {
    return namesIn(WALLPAPERS);
  }

  static getNumberOfMelody(): number {
    return namesIn(MELODIES).length;
  }

  static getNumberOfDesktop(): number {
    return namesIn(WALLPAPERS).length;
  }
}
