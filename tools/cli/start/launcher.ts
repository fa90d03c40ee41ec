// The first code of every Softkey process. Compiling takes most of a short run, so it loads the bundles
// through V8's code cache, which the first run of each kind leaves in `dist/cache`.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';

/** A hash of all the bundles. The build defines it, because V8 checks only the length of a cache's source. */
declare const BUILD_HASH: string;

const CACHE = join(__dirname, 'cache');
const loaded = new Map<string, { exports: unknown }>();
const uncached = new Map<string, Script>();

function readCache(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

/** A cache holds the functions that had run when it was written, so each `kind` of run has its own. */
export function loadBundle(name: string, kind: string): unknown {
  const known = loaded.get(name);
  if (known !== undefined) return known.exports;
  const filename = join(__dirname, 'code', name);
  const cachePath = join(
    CACHE,
    [basename(name), kind, BUILD_HASH, process.versions.v8, process.arch].join('-'),
  );
  const cachedData = readCache(cachePath);
  // The build keeps our own code in ASCII, which is read in half the time as Latin-1.
  const encoding = name.startsWith('./lib/') ? 'utf8' : 'latin1';
  // The build has wrapped the file in a function.
  const script = new Script(readFileSync(filename, encoding), { filename, cachedData });
  if (cachedData === undefined || script.cachedDataRejected) uncached.set(cachePath, script);
  const module = { exports: {} };
  loaded.set(name, module);
  const load = (id: string): unknown => (id.startsWith('./') ? loadBundle(id, kind) : require(id));
  script.runInThisContext()(module, module.exports, load, filename, (id: string) => import(id));
  return module.exports;
}

/** Call it when the run's work is done. Where Softkey is installed read-only, each run compiles afresh. */
export function saveCaches(): void {
  try {
    for (const [path, script] of uncached) {
      mkdirSync(CACHE, { recursive: true });
      const draft = `${path}.${process.pid}-${process.hrtime.bigint()}`;
      writeFileSync(draft, script.createCachedData(), { flush: true });
      renameSync(draft, path);
    }
  } catch {
    // The cache only saves time.
  }
  uncached.clear();
}
