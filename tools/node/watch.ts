import { type FSWatcher, statSync, watch } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Installed } from '#driver/session/program';
import { InputError } from '#kernel/input-error';
import { loadMidletWithSources } from './open-midlet';

/** An editor's save is often several writes. */
const SETTLE_MS = 20;

/** Calls back when one of a changing set of files, or anything directly in one of its folders, changes. */
export class FileWatch {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #paths = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: () => void) {}

  /** Folders are watched, not files, because editors replace a file when they save it. */
  add(paths: Iterable<string>): void {
    for (const each of paths) {
      const path = resolve(each);
      this.#paths.add(path);
      const folder = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? path : dirname(path);
      if (this.#watchers.has(folder) || !statSync(folder, { throwIfNoEntry: false })) continue;
      const watcher = watch(folder, (_, name) => this.#changed(folder, name ?? ''));
      this.#watchers.set(
        folder,
        watcher.on('error', () => this.#watchers.delete(folder)),
      );
    }
  }

  close(): void {
    clearTimeout(this.#timer);
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  #changed(folder: string, name: string): void {
    // Any source file counts, because one that a failed build could not find is in no list.
    const source = /\.(ts|flow\.ya?ml)$|^midlet\.json$|^res$/i.test(name);
    if (
      !source &&
      !this.#paths.has(resolve(folder, name)) &&
      !(this.#paths.has(folder) && /[\\/]res\b/.test(folder))
    )
      return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.onChange, SETTLE_MS);
  }
}

export type Build = { readonly suite: Installed } | { readonly error: string };

/** Builds a MIDLET now and again after each save. It returns a function that stops watching. */
export function watchMidlet(spec: string, onBuild: (build: Build) => void): () => void {
  let queue = Promise.resolve();
  const rebuild = async (): Promise<void> => {
    try {
      const { suite, sources } = await loadMidletWithSources(spec);
      if (!stopped) files.add(sources);
      onBuild({ suite });
    } catch (error) {
      onBuild({ error: error instanceof InputError ? error.message : String(error) });
    }
  };
  const files = new FileWatch(() => void (queue = queue.then(rebuild)));
  let stopped = false;
  if (statSync(spec, { throwIfNoEntry: false })) files.add([spec]);
  queue = rebuild();
  return () => {
    stopped = true;
    files.close();
  };
}
