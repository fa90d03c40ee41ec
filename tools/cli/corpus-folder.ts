import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Picture } from '#driver/session/report';
import { isOwnPicture } from '#tools/flows/evidence';
import { type Output, checkOutputs, explained, writeUserFiles } from '#tools/node/files';
import { encodePng, markPng } from '#tools/node/png';

export const PER_SHEET = 16;
const REMEDY = { remedy: 'Give --out another folder.' };

const isTable = (file: Buffer): boolean => /^JAR +HANDSET +RESULT +/.test(file.toString('latin1', 0, 200));

/** The folder that `softkey corpus` writes to. It replaces only the table and the sheets of an earlier run. */
export class CorpusFolder {
  readonly #table: string;
  /** How many sheets the table that was there accounts for. */
  readonly #earlierSheets: number;
  #sheets = 0;

  constructor(
    private readonly folder: string,
    sheets: number,
  ) {
    this.#table = join(folder, 'table.txt');
    checkOutputs([{ path: this.#table, isOwn: isTable }], REMEDY);
    const rows = existsSync(this.#table)
      ? readFileSync(this.#table, 'utf8').trimEnd().split('\n').length - 1
      : 0;
    this.#earlierSheets = Math.ceil(rows / PER_SHEET);
    checkOutputs(
      Array.from({ length: sheets }, (_, at) => this.#sheet(at + 1)),
      REMEDY,
    );
  }

  /** Writes the table so far, with its newest sheet. The first call removes the sheets of the earlier run. */
  write(table: string, picture: Picture | null): void {
    const isFirst = this.#sheets === 0;
    const sheet = picture && { ...this.#sheet(++this.#sheets), data: markPng(encodePng(picture)) };
    writeUserFiles([{ path: this.#table, data: table, isOwn: isTable }, ...(sheet ? [sheet] : [])], REMEDY);
    for (let number = this.#sheets + 1; isFirst && number <= this.#earlierSheets; number++) {
      const { path } = this.#sheet(number);
      if (existsSync(path) && isOwnPicture(path)) explained(path, () => rmSync(path));
    }
  }

  #sheet(number: number): Omit<Output, 'data'> {
    const path = join(this.folder, `sheet-${number}.png`);
    return { path, isOwn: () => number <= this.#earlierSheets || isOwnPicture(path) };
  }
}
