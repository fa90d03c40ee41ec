// Applies instrument.ts to the runtime's files, for the build, for jest and for run.js. They load it before any
// TypeScript can run, so it is JavaScript. Results are cached by content.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { buildSync } from 'esbuild';

const load = createRequire(import.meta.url);
/** Found by the package's name, because run.js bundles this file into another folder. */
const ROOT = dirname(load.resolve('softkey/package.json'));
const HERE = join(ROOT, 'tools/dev/instrument');
const CACHE = join(ROOT, '.cache/instrumented');
/** The code whose objects a running Java midlet can hold. */
const INCLUDED =
  /^runtime\/(kernel|api|gfx|gfx3d(?!\/code)|audio(?!\/(synth|effects|wav-file))|saves(?!\/foreign)|jvm(?!\/(classfile|ir|passes))|driver\/(session|checkpoints))\/.*(?<!\.d)\.ts$|^runtime\/checkpoint\/routine\.ts$/;

const hash = (...parts) => createHash('sha256').update(parts.join('\0')).digest('hex');

/** Changes whenever the instrumenter does. */
export const VERSION = hash(...readdirSync(HERE).map((name) => readFileSync(join(HERE, name), 'utf8')));

/** Gives the path of a file in the cache, which `make` gives the text of if it is missing. */
function cached(name, make) {
  const path = join(CACHE, name);
  if (existsSync(path)) return path;
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(`${path}.${process.pid}`, make());
  renameSync(`${path}.${process.pid}`, path);
  return path;
}

function loadInstrumenter() {
  const options = { bundle: true, platform: 'node', packages: 'external', write: false };
  const bundle = () =>
    buildSync({ ...options, entryPoints: [join(HERE, 'instrument.ts')] }).outputFiles[0].text;
  return load(cached(`${VERSION}.cjs`, bundle));
}

/** The TypeScript to compile in place of a file's own. */
export function instrumented(source, path) {
  const name = relative(ROOT, path).replaceAll('\\', '/');
  if (!INCLUDED.test(name)) return source;
  const make = () => loadInstrumenter().instrument(source, hash(name).slice(0, 8));
  return readFileSync(cached(hash(VERSION, name, source), make), 'utf8');
}

/** The same as a plugin of esbuild's. */
export const instrumenting = {
  name: 'instrumenting',
  setup: (bundler) =>
    bundler.onLoad({ filter: /runtime.*\.ts$/ }, ({ path }) => ({
      contents: instrumented(readFileSync(path, 'utf8'), path),
      loader: 'ts',
    })),
};
