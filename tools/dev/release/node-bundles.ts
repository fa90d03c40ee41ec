import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { type BuildOptions, type Metafile, type Plugin, build, transform } from 'esbuild';
import { keptTogether } from '#tools/player/site/browser-code';
import { instrumenting } from '../instrument/loader.js';
import { linkChunk } from './chunks';

/** These find a program, a codec or a script beside their own files, so they are loaded from where npm put them. */
const INSTALLED = /^(esbuild|oxfmt|open|ws|istanbul-.*|mpg123-decoder|@audio\/.*)$/;
/** These are small or needed by most runs, so they are part of the main file. */
const INLINED = /^(commander|env-paths|crc-32|pixelmatch|fastest-levenshtein|@noble\/hashes\/.*)$/;

/** What every run of a midlet needs. It is one file, and the rest is read only by the runs that import it. */
const CORE = ['tools/cli/run-headless.ts', 'runtime/api/catalog.ts'];

const CODE = 'dist/code';

const COMMON = {
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  metafile: true,
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  define: { 'import.meta.url': 'importMetaUrl' },
  banner: { js: '"use strict";var importMetaUrl=require("node:url").pathToFileURL(__filename).href;' },
  logLevel: 'warning',
} satisfies BuildOptions;

/** Code from V8's cache cannot use `import()`, so each becomes a `require`. */
const LAUNCHED = { ...COMMON, write: false, supported: { 'dynamic-import': false } } satisfies BuildOptions;

interface Bundle {
  readonly outputFiles: readonly { readonly path: string; readonly text: string }[];
  readonly metafile: Metafile;
}

function fileOf(library: string): string {
  return `lib/${library.replace(/^\W/, '').replace(/\W+/g, '-')}`;
}

/** Sends each library to a file of its own under `dist/code/lib`, which is read only when it is first needed. */
function separately(libraries: Set<string>): Plugin {
  return {
    name: 'libraries',
    setup(bundler) {
      bundler.onResolve({ filter: /^[@a-z]/ }, ({ kind, path, importer }) => {
        // It would load five of Node's modules in every run, for commands that are programs of their own.
        if (path === 'node:child_process' && /node_modules.commander/.test(importer))
          return { path, namespace: 'unused' };
        const ours = kind === 'entry-point' || path.startsWith('softkey/');
        if (ours || isBuiltin(path) || INLINED.test(path) || importer.includes('node_modules')) return null;
        if (INSTALLED.test(path))
          return kind === 'dynamic-import' ? { path, namespace: 'imported' } : { external: true };
        libraries.add(path);
        return { path: `./${fileOf(path)}.cjs`, external: true };
      });
      bundler.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: '' }));
      // A module that exports `then` stands for the promise of another.
      bundler.onLoad({ filter: /./, namespace: 'imported' }, ({ path }) => ({
        contents: `export const then = (...handlers) => importModule(${JSON.stringify(path)}).then(...handlers);`,
      }));
    },
  };
}

/** The form that the launcher loads. It lends its own `import()`, for the libraries that are ES modules. */
function asFunction(bundle: string): string {
  return `(function (module, exports, require, __filename, importModule) {${bundle}\n})`;
}

/** V8 keeps a text in two bytes a character if one needs them, and esbuild escapes none in a regular expression. */
function inAscii(bundle: string): string {
  return bundle.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const isChunk = (path: string): boolean => /^\.\/(?!lib\/)/.test(path);

/** Our own code, as one chunk for each set of `import()`s that reach it. */
async function ourChunks(libraries: Set<string>): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    ...COMMON,
    write: false,
    format: 'esm',
    splitting: true,
    banner: {},
    outdir: CODE,
    entryPoints: { main: 'tools/cli/entries.ts' },
    plugins: [keptTogether(CORE), separately(libraries), instrumenting],
  });
  const files = outputFiles.map(async ({ path, text }) => {
    const { code } = await transform(linkChunk(text, isChunk), {
      // As in Node, the default import of a CommonJS library is then all of its exports.
      sourcefile: 'chunk.mjs',
      format: 'cjs',
      platform: 'node',
      target: COMMON.target,
      supported: LAUNCHED.supported,
      minifyWhitespace: true,
      banner: text.includes('importMetaUrl') ? COMMON.banner.js : '"use strict";',
    });
    return { path, text: inAscii(code) };
  });
  return { outputFiles: await Promise.all(files), metafile };
}

/** Writes the command, its workers, `softkey/test` and `softkey/jest`. Returns the path of every file that went in. */
export async function bundleForNode(): Promise<string[]> {
  const wanted = new Set<string>();
  const main = await ourChunks(wanted);
  const entryPoints = Object.fromEntries([...wanted].map((library) => [fileOf(library), library]));
  const libraries = await build({ ...LAUNCHED, outdir: CODE, entryPoints, minifyWhitespace: true });

  const hash = createHash('sha256');
  mkdirSync(`${CODE}/lib`, { recursive: true });
  for (const file of [...main.outputFiles, ...libraries.outputFiles]) {
    const text = asFunction(file.text);
    hash.update(text);
    writeFileSync(file.path, text);
  }

  const id = hash.digest('hex').slice(0, 16);
  // Checkpoints and the results of trials hold only for the build that made them.
  writeFileSync('dist/build-id.txt', id);
  const starters = { ...COMMON, define: { BUILD_HASH: JSON.stringify(id) } };
  await Promise.all([
    build({
      ...starters,
      entryPoints: { softkey: 'tools/cli/start/start-command.ts' },
      banner: { js: '#!/usr/bin/env node' },
    }),
    build({
      ...starters,
      entryPoints: {
        worker: 'tools/cli/start/start-worker.ts',
        'script-process': 'tools/cli/start/start-script-process.ts',
      },
      banner: {},
    }),
    build({ ...COMMON, entryPoints: { test: 'tools/library/launch.ts', jest: 'tools/library/jest.ts' } }),
  ]);
  chmodSync('dist/softkey.cjs', 0o755);
  return [main, libraries].flatMap(({ metafile }) => Object.keys(metafile.inputs));
}
