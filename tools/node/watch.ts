import { once } from 'node:events';
import { type Stats, statSync } from 'node:fs';
import { basename, dirname, resolve, sep } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import type { Installed } from '#driver/session/program';
import { InputError } from '#kernel/input-error';
import { loadMidletWithSources } from './open-midlet';

/** An editor's save is often several writes. */
const SETTLE_MS = 20;
/** A source file may lie in a home folder, which is not watched to its last corner. */
const MAX_FOLDERS = 1000;
/** Any of these counts within a project, because one that a failed build could not find is in no list. */
const SOURCE = /\.([cm]?[jt]s|java|flow\.ya?ml)$|[\\/]midlet\.json$|^[\\/](.*[\\/])?res[\\/]/i;
const FOREIGN = /^(\.|node_modules$)/;

const isInside = (path: string, folder: string): boolean =>
  path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

/** The folder from which `path` is watched. It lies high enough to outlast a checkout or a clean build. */
function anchorOf(path: string): string {
  if (path === process.cwd() || isInside(path, process.cwd())) return process.cwd();
  let anchor = dirname(dirname(path));
  while (!statSync(anchor, { throwIfNoEntry: false })) anchor = dirname(anchor);
  return anchor;
}

function outermost(paths: Iterable<string>): string[] {
  const all = [...new Set(paths)];
  return all.filter((path) => !all.some((other) => other !== path && isInside(path, other)));
}

/** Calls back when one of a growing set of files changes, or a source in a project that they belong to. */
export class FileWatch {
  readonly #paths = new Set<string>();
  /** The paths, and all the folders on the way to them. */
  readonly #ways = new Set<string>();
  #projects: string[] = [];
  #watcher: FSWatcher | undefined;
  #isClosed = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: () => void) {}

  /**
   * Resolves once the paths are watched. Call it after each change too: it watches everything afresh, and so
   * follows a folder that has been replaced by another of the same name.
   */
  async add(paths: Iterable<string>): Promise<void> {
    for (const path of [...paths].map((each) => resolve(each))) {
      this.#paths.add(path);
      for (let way = path; !this.#ways.has(way); way = dirname(way)) this.#ways.add(way);
      if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) this.#projects.push(path);
      else if (SOURCE.test(sep + basename(path)) && !path.includes('node_modules'))
        this.#projects.push(dirname(path));
    }
    this.#projects = outermost(this.#projects);
    const folders = new Set<string>();
    const watcher = watch(outermost([...this.#paths].map(anchorOf)), {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      atomic: false,
      ignored: (path, stats) => !this.#matters(resolve(path), stats, folders),
    });
    watcher.on('error', () => undefined);
    watcher.on('all', (event) => {
      if (event.endsWith('Dir')) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(this.onChange, SETTLE_MS);
    });
    await once(watcher, 'ready').catch(() => undefined);
    await (this.#isClosed ? watcher : this.#watcher)?.close();
    this.#watcher = watcher;
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    void this.#watcher?.close();
  }

  /** Without `stats`, it says whether the path may matter. */
  #matters(path: string, stats: Stats | undefined, folders: Set<string>): boolean {
    if (this.#ways.has(path)) return true;
    const project = this.#projects.find((folder) => isInside(path, folder));
    if (project === undefined || FOREIGN.test(basename(path))) return false;
    if (!stats?.isDirectory()) return stats === undefined || SOURCE.test(path.slice(project.length));
    return folders.has(path) || (folders.size < MAX_FOLDERS && folders.add(path).has(path));
  }
}

export type Build = { readonly suite: Installed } | { readonly error: string };

/** The file that a compiler's message starts with. */
export function fileOfError(message: string): string | undefined {
  return /^(.+?):\d+[:\s]/.exec(message)?.[1];
}

/** Builds a MIDLET now and again after each save. It resolves to a function that stops watching. */
export async function watchMidlet(
  spec: string,
  onBuild: (build: Build) => Promise<void>,
): Promise<() => void> {
  const rebuild = async (): Promise<void> => {
    const built = await loadMidletWithSources(spec).catch((failure: unknown) => {
      const error = failure instanceof InputError ? failure.message : String(failure);
      return { error, sources: [fileOfError(error) ?? spec] };
    });
    await Promise.all([onBuild(built), files.add(built.sources)]);
  };
  const files = new FileWatch(() => void (queue = queue.then(rebuild)));
  // The first build comes after this, so that no save falls between the two.
  const ready = files.add([spec]);
  let queue = ready.then(rebuild);
  await ready;
  return () => files.close();
}
