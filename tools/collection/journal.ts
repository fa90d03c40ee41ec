import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { explained, writeUserFiles } from '#tools/node/files';
import type { Game } from './game';

const MARK = 'softkey corpus progress';

export const isJournal = (file: Buffer): boolean => file.toString('latin1', 0, MARK.length) === MARK;

interface Entry {
  /** Tells whether the game's files have changed since it was played. */
  readonly stamp: string;
  readonly game: Game;
}

/** The games that an unfinished run has played: a heading, and then a line of JSON for each. */
export class Journal {
  readonly #entries = new Map<string, Entry>();

  /** It takes over the entries in the file only if that was written for the same `run`. */
  constructor(
    private readonly path: string,
    run: string,
  ) {
    const heading = `${MARK}, format 1: ${run}`;
    const [first, ...lines] = existsSync(path)
      ? explained(path, () => readFileSync(path, 'utf8')).split('\n')
      : [];
    const kept = first === heading ? lines.filter((line) => this.#read(line)) : [];
    writeUserFiles([{ path, data: [heading, ...kept, ''].join('\n'), isOwn: isJournal }]);
  }

  find(file: string, stamp: string): Game | undefined {
    const entry = this.#entries.get(file);
    return entry?.stamp === stamp ? entry.game : undefined;
  }

  add(entry: Entry): void {
    explained(this.path, () => appendFileSync(this.path, `${JSON.stringify(entry)}\n`));
  }

  remove(): void {
    explained(this.path, () => rmSync(this.path, { force: true }));
  }

  /** A run that was killed may have left half a line. */
  #read(line: string): boolean {
    try {
      const entry = JSON.parse(line) as Entry;
      this.#entries.set(entry.game.file, entry);
      return true;
    } catch {
      return false;
    }
  }
}
