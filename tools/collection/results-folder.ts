import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isOwnPicture } from '#tools/flows/evidence';
import { type Output, checkOutputs, explained, writeUserFiles } from '#tools/node/files';
import { isMarkedPng, markPng } from '#tools/node/png';
import { type Game, PICTURES, type Played } from './game';
import { Journal, isJournal } from './journal';
import { isPage, pageOf } from './page';

export const PER_SHEET = 16;
const REMEDY = { remedy: 'Give --out another folder.' };
const INDEX_HEAD = { format: 1, generator: 'softkey corpus' };

const isTable = (file: Buffer): boolean => /^JAR +HANDSET +RESULT +/.test(file.toString('latin1', 0, 200));
const isIndex = (file: Buffer): boolean =>
  file.subarray(0, 200).includes(JSON.stringify(INDEX_HEAD.generator));
const OWN = { 'table.txt': isTable, 'games.json': isIndex, 'index.html': isPage, 'progress.txt': isJournal };

/** A name that is safe in a path and a URL, whatever the JAR is called. */
function stemOf(file: string): string {
  const readable = basename(file)
    .replace(/\.ja[rd]$/i, '')
    .replace(/\W+/g, '-')
    .slice(0, 40);
  return `${readable}-${createHash('sha256').update(file).digest('hex').slice(0, 12)}`;
}

const picturesOf = ({ icon, pictures }: Game): string[] => [
  ...(icon ? [icon] : []),
  ...Object.values(pictures ?? {}),
];

/** The folder that `softkey corpus` writes to. It replaces only what an earlier run wrote. */
export class ResultsFolder {
  readonly journal: Journal;
  /** How many sheets the table that was there accounts for. */
  readonly #earlierSheets: number;

  /** `run` names the collection and the settings, so that only the same run is resumed. */
  constructor(
    private readonly folder: string,
    games: number,
    run: string,
  ) {
    checkOutputs(
      Object.entries(OWN).map(([name, isOwn]) => ({ path: join(folder, name), isOwn })),
      REMEDY,
    );
    const table = join(folder, 'table.txt');
    const rows = existsSync(table) ? readFileSync(table, 'utf8').trimEnd().split('\n').length - 1 : 0;
    this.#earlierSheets = Math.ceil(rows / PER_SHEET);
    checkOutputs(
      Array.from({ length: Math.ceil(games / PER_SHEET) }, (_, at) => this.#sheet(at + 1)),
      REMEDY,
    );
    this.journal = new Journal(join(folder, 'progress.txt'), run);
  }

  /** Writes a game's pictures, and gives the game with their paths. */
  store({ game, pngs }: Played): Game {
    const pathOf = (kind: string): string => `pictures/${stemOf(game.file)}-${kind}.png`;
    const outputs = PICTURES.flatMap((kind) =>
      pngs[kind]
        ? [{ path: join(this.folder, pathOf(kind)), data: markPng(pngs[kind]), isOwn: isMarkedPng }]
        : [],
    );
    writeUserFiles(outputs, REMEDY);
    const pictures = pngs.play ? { opening: pathOf('opening'), play: pathOf('play') } : null;
    return { ...game, icon: pngs.icon ? pathOf('icon') : null, pictures };
  }

  hasPicturesOf(game: Game): boolean {
    return picturesOf(game).every((path) => existsSync(join(this.folder, path)));
  }

  /** The opening and the picture of play, as PNGs. */
  screensOf({ pictures }: Game): Uint8Array[] {
    const paths = Object.values(pictures ?? {}).map((path) => join(this.folder, path));
    return paths.map((path) => explained(path, () => readFileSync(path)));
  }

  writeSheet(number: number, png: Uint8Array): void {
    writeUserFiles([{ ...this.#sheet(number), data: markPng(png) }], REMEDY);
  }

  /** Writes the three lists of the games, and removes the sheets that they do not account for. */
  writeLists(games: readonly Game[], table: string): void {
    const index = `${JSON.stringify({ ...INDEX_HEAD, games }, null, 2)}\n`;
    const texts = [
      ['table.txt', table],
      ['games.json', index],
      ['index.html', pageOf(games)],
    ] as const;
    writeUserFiles(
      texts.map(([name, data]) => ({ path: join(this.folder, name), data, isOwn: OWN[name] })),
      REMEDY,
    );
    for (let number = Math.ceil(games.length / PER_SHEET) + 1; number <= this.#earlierSheets; number++)
      removeIfOwn(this.#sheet(number).path);
  }

  /** Ends a run that has played every game: the pictures of other games go, and nothing is left to resume. */
  finish(games: readonly Game[]): void {
    const kept = new Set(games.flatMap(picturesOf));
    const folder = join(this.folder, 'pictures');
    const names = existsSync(folder) ? explained(folder, () => readdirSync(folder)) : [];
    for (const name of names)
      if (/-[\da-f]{12}-\w+\.png$/.test(name) && !kept.has(`pictures/${name}`))
        removeIfOwn(join(folder, name));
    this.journal.remove();
  }

  #sheet(number: number): Omit<Output, 'data'> {
    const path = join(this.folder, `sheet-${number}.png`);
    return { path, isOwn: () => number <= this.#earlierSheets || isOwnPicture(path) };
  }
}

function removeIfOwn(path: string): void {
  if (existsSync(path) && isOwnPicture(path)) explained(path, () => rmSync(path));
}
