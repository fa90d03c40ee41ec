import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve, sep } from 'node:path';
import type { Settings } from '#driver/session/settings';
import { InputError } from '#kernel/input-error';
import { printable } from '#suite/text';
import { type Game, type PlaySettings, captionOf } from '#tools/collection/game';
import { GameWorker, shareOut } from '#tools/collection/game-pool';
import { hashOfJar, withDuplicates } from '#tools/collection/identity';
import { PER_SHEET, ResultsFolder } from '#tools/collection/results-folder';
import { bundlesIn } from '#tools/node/bundles-in';
import { explained } from '#tools/node/files';
import { loadDevice } from '#tools/node/open-device';
import { say } from '#tools/node/terminal';
import manifest from '../../package.json' with { type: 'json' };
import { columns } from './columns';

export interface CorpusOptions extends Settings {
  readonly out: string;
  readonly device?: string;
  readonly for?: number;
  readonly seed?: number;
  readonly shard?: { index: number; count: number };
  readonly workers?: number;
  readonly timeout?: number;
}

const DEFAULT_SPAN_MS = 60_000;
/** A game may take this much real time, and as much again as its phone time. */
const DEFAULT_TIMEOUT_MS = 60_000;
const HEADING = [
  'JAR',
  'HANDSET',
  'RESULT',
  'REACHED',
  'SCREENS',
  'FRAMES',
  'FIRST SCREEN MS',
  'TIMES REAL TIME',
  'FIRST ERROR',
];

function gamesIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${folder}: no such folder`);
  const names = explained(folder, () => bundlesIn(folder));
  if (names.length === 0) throw new InputError(`${folder}: it holds no JAR`);
  return [...new Set(names)].map((name) => name.replaceAll(sep, '/'));
}

/** Changes when a game's JAR or JAD does. */
function stampOf(path: string): string {
  const paths = [path, path.replace(/d$/i, (last) => (last === 'd' ? 'r' : 'R'))];
  const stamps = paths.map((each) => {
    try {
      const { size, mtimeMs } = statSync(each);
      return `${size} ${mtimeMs}`;
    } catch {
      return 'unreadable';
    }
  });
  return stamps.join(' ');
}

function tableOf(games: readonly Game[]): string {
  const rows = games.map((game) => {
    const { file, handset, result, reached, screens, frames, firstScreenMs, timesRealTime, error } = game;
    const figures = [reached, screens, frames, firstScreenMs, timesRealTime].map((each) => handset && each);
    const cells = [file, handset, result, ...figures, error?.split('\n', 2).join(' ') ?? ''];
    return cells.map((cell) => printable(String(cell ?? '-').replace(/\s+/g, ' ')).slice(0, 200));
  });
  return columns([HEADING, ...rows]);
}

function writeSheets(games: readonly Game[], out: ResultsFolder, workers: GameWorker[]): Promise<void> {
  const indices = Array.from({ length: Math.ceil(games.length / PER_SHEET) }, (_, index) => index);
  return shareOut(indices, workers, async (index, worker) => {
    const entries = games
      .slice(index * PER_SHEET, (index + 1) * PER_SHEET)
      .map((game) => ({ caption: captionOf(game), failed: game.result !== 'ok', pngs: out.screensOf(game) }));
    out.writeSheet(index + 1, await worker.run(0, 'sheet', entries));
  });
}

/** `softkey corpus`. */
export async function corpus(folder: string, options: CorpusOptions): Promise<number> {
  const { device, seed, screen, heap, properties, attributes, shard, for: span = DEFAULT_SPAN_MS } = options;
  const settings: PlaySettings = { device, span, seed, screen, heap, properties, attributes };
  const all = gamesIn(folder);
  const isOurs = (_: string, index: number): boolean => !shard || index % shard.count === shard.index - 1;
  const files = all.filter(isOurs);
  const profile = device === undefined ? null : await loadDevice(device);
  const run = JSON.stringify([manifest.version, resolve(folder), settings, profile]);
  const out = new ResultsFolder(options.out, files.length, run);

  const played = new Map<string, Game>();
  for (const file of files) {
    const game = out.journal.find(file, stampOf(join(folder, file)));
    if (game !== undefined && out.hasPicturesOf(game)) played.set(file, game);
  }
  if (played.size > 0) say(`Going on with an interrupted run: ${played.size} of ${files.length} are done.`);

  const count = Math.max(1, Math.min(options.workers ?? availableParallelism(), files.length - played.size));
  const workers = Array.from({ length: count }, () => new GameWorker());
  const closeAll = (): Promise<unknown> => Promise.all(workers.map((worker) => worker.close()));
  let isStopped = false;
  const stop = (): void => {
    isStopped = true;
    void closeAll();
  };
  process.once('SIGINT', stop).once('SIGTERM', stop);
  try {
    await shareOut(files, workers, async (file, worker) => {
      if (isStopped || played.has(file)) return;
      const stamp = stampOf(join(folder, file));
      const outcome = await worker.play(folder, file, settings, options.timeout ?? DEFAULT_TIMEOUT_MS + span);
      if (isStopped) return;
      const game = out.store(outcome);
      out.journal.add({ stamp, game });
      say(`${played.set(file, game).size}/${files.length} ${captionOf(game)}`);
    });
    process.off('SIGINT', stop).off('SIGTERM', stop);
    const others = all.filter((file, index) => !isStopped && !isOurs(file, index));
    const games = withDuplicates(
      files.flatMap((file) => played.get(file) ?? []),
      others.map((file) => ({ file, hash: hashOfJar(join(folder, file)) })),
    );
    const table = tableOf(games);
    out.writeLists(games, table);
    await writeSheets(games, out, workers);
    if (games.length === files.length) out.finish(games);
    const sound = games.filter(({ result }) => result === 'ok').length;
    const playing = games.filter(({ reached }) => reached === 'play').length;
    const summary = `${sound} of ${games.length} are ok, and ${playing} reached play. Browse them in ${join(options.out, 'index.html')}.`;
    process.stdout.write(`${table}\n${summary}\n`);
    if (games.length < files.length)
      say(`The same command goes on with the other ${files.length - games.length}.`);
    return sound === files.length ? 0 : 1;
  } finally {
    isStopped = true;
    await closeAll();
  }
}
