import { type FSWatcher, type Stats, existsSync, readdirSync, statSync, watch } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

/** An editor's save is often several writes. */
const SETTLE_MS = 20;
/** A source file may lie in a home folder, which is not watched to its last corner. */
const MAX_FOLDERS = 1000;
/** Any of these counts within a project, because one that a failed build could not find is in no list. */
const SOURCE = /\.([cm]?[jt]s|java|flow\.ya?ml)$|[\\/]midlet\.json$|^[\\/](.*[\\/])?res[\\/]/i;
const FOREIGN = /^(\.|node_modules$)/;

const isInside = (path: string, folder: string): boolean =>
  path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

const stampOf = ({ ino, size, ctimeMs }: Stats): string => `${ino} ${size} ${ctimeMs}`;

/** A file may vanish at any moment, or be somebody else's. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const statsOf = (path: string): Stats | undefined => ifReadable(() => statSync(path));

/** The folder from which `path` is watched. It lies high enough to outlast a checkout or a clean build. */
function anchorOf(path: string): string {
  let anchor =
    path === process.cwd() || isInside(path, process.cwd()) ? process.cwd() : dirname(dirname(path));
  while (!existsSync(anchor) && anchor !== dirname(anchor)) anchor = dirname(anchor);
  return anchor;
}

function projectOf(path: string): string | undefined {
  if (statsOf(path)?.isDirectory()) return path;
  return SOURCE.test(sep + basename(path)) && !path.includes('node_modules') ? dirname(path) : undefined;
}

function outermost(paths: Iterable<string>): string[] {
  const all = [...new Set(paths)];
  return all.filter((path) => !all.some((other) => other !== path && isInside(path, other)));
}

/**
 * Calls back when one of a growing set of files changes, or a source in a project that they belong to.
 *
 * Events alone lose saves, since a watch dies with its folder and a new folder fills before it has one. So an event
 * only prompts a survey, which watches each folder afresh before it reads it, and is compared with the last.
 */
export class FileWatch {
  readonly #paths = new Set<string>();
  /** The paths, and all the folders on the way to them. */
  readonly #ways = new Set<string>();
  #projects: string[] = [];
  #watchers: FSWatcher[] = [];
  /** The stamp of each file at the last callback. */
  #reported = new Map<string, string>();
  #reportedAt = Date.now();
  #isClosed = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: () => void) {}

  /** Watches these too. They may have been read already, so one that was saved since the last callback is a change. */
  add(paths: Iterable<string>): void {
    const fresh = [...paths].map((each) => resolve(each)).filter((path) => !this.#paths.has(path));
    if (fresh.length === 0 || this.#isClosed) return;
    const covered = this.#survey();
    for (const path of fresh) {
      this.#paths.add(path);
      for (let way = path; !this.#ways.has(way); way = dirname(way)) this.#ways.add(way);
    }
    // A file system's clock ticks more coarsely than ours.
    const since = this.#reportedAt - SETTLE_MS;
    for (const [file, stats] of this.#survey())
      if (!covered.has(file) && stats.ctimeMs < since) this.#reported.set(file, stampOf(stats));
    this.#compareSoon();
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#unwatch();
  }

  #unwatch(): void {
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }

  #compareSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const stamps = new Map([...this.#survey()].map(([file, stats]) => [file, stampOf(stats)]));
      if (isDeepStrictEqual(stamps, this.#reported)) return;
      this.#reported = stamps;
      this.#reportedAt = Date.now();
      this.onChange();
    }, SETTLE_MS);
  }

  /** Watches the files that matter, and lists them. */
  #survey(): Map<string, Stats> {
    this.#unwatch();
    this.#projects = outermost([...this.#paths].flatMap((path) => projectOf(path) ?? []));
    const files = new Map<string, Stats>();
    const folders = new Set(outermost([...this.#paths].map(anchorOf)));
    for (const folder of folders) {
      this.#watch(folder, (name) => {
        const path = join(folder, name);
        return files.has(path) || folders.has(path) || this.#statsIfItMatters(path) !== undefined;
      });
      for (const entry of ifReadable(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
        const path = join(folder, entry.name);
        const stats = this.#statsIfItMatters(path);
        if (stats === undefined) continue;
        if (stats.isDirectory()) {
          if (this.#ways.has(path) || folders.size < MAX_FOLDERS) folders.add(path);
        } else if (entry.isSymbolicLink()) {
          // The folder of a link hears nothing of the link's target.
          this.#watch(path, () => true);
          files.set(path, statsOf(path) ?? stats);
        } else files.set(path, stats);
      }
    }
    return files;
  }

  #watch(path: string, matters: (name: string) => boolean): void {
    const watcher = ifReadable(() =>
      watch(path, (_, name) => {
        if (name === null || matters(name)) this.#compareSoon();
      }),
    );
    // Windows reports a deleted folder as an error.
    if (watcher) this.#watchers.push(watcher.on('error', () => this.#compareSoon()));
  }

  #statsIfItMatters(path: string): Stats | undefined {
    if (this.#ways.has(path)) return statsOf(path);
    const project = this.#projects.find((folder) => isInside(path, folder));
    if (project === undefined || FOREIGN.test(basename(path))) return undefined;
    const stats = statsOf(path);
    return stats?.isDirectory() || SOURCE.test(path.slice(project.length)) ? stats : undefined;
  }
}
